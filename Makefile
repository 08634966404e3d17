ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
# With the Node that is on PATH, or else the one that the tests fetch.
NODE = $$($(BIN)/python -c 'from bytecade_tools.wasm import runner; print(runner.set_up()[0])')
# `pwd` spells the folder with no colon, which a Windows drive has.
NPM = PATH="$$(cd "$$(dirname "$(NODE)")" && pwd):$$PATH" npm

.PHONY: play test lint flash web pictures

play: .venv/play
	$(BIN)/bytecade play $(ARGS)

flash: .venv/play
	$(BIN)/bytecade flash $(ARGS)

web: .venv/play
	$(BIN)/bytecade web --out dist/web --serve 8000 $(ARGS)

# Many tests start Python, which would otherwise compile the tools each time. Each worker has its
# own Node to warm up, so more than four gain little.
test: .venv/dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 $(ARGS)

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@$(NPM) run lint

pictures: .venv/play
	$(BIN)/python docs/pictures/make.py

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Bytecade needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/play: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch .venv/play $@

node_modules/.package-lock.json: package-lock.json | .venv/dev
	@$(NPM) ci --no-audit --no-fund --loglevel=error
