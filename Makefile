PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint flash pictures

play: .venv/play
	$(BIN)/bytecade play $(ARGS)

flash: .venv/play
	$(BIN)/bytecade flash $(ARGS)

test: .venv/dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pictures: .venv/play
	$(BIN)/python docs/pictures/make.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Bytecade needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/play: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch .venv/play $@
