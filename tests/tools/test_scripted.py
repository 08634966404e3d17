"""`play --input` and `run --shot`."""

import json

import pytest
from PIL import Image

from bytecade_tools.cli import main
from owners import marked, write

BODY = """
OPTIONS = (Option("step", "STEP", range(1, 4), 1),)
def start(self, options):
    self.field = Grid(15, 13)
def build(self, screen, theme):
    self.field.show(screen, art.tiles(screen, theme, *[[mark * 8] * 8 for mark in ".r"],
                                      colours={"r": 0xFF0000}))
def tick(self, pads):
    if self.pressed & RIGHT:
        for _ in range(self.options["step"]):
            self.field.set(self.score, 0, 1)
            self.score += 1
    if self.held & A:
        self.field.fill(1)
    self.over = bool(self.held & B)
    if self.held & UP:
        1 // 0  # here
"""


def red_cells(path="s.png"):
    counts = {colour: count for count, colour in Image.open(path).getcolors()}
    return counts.get((255, 0, 0), 0) / 16**2


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path, BODY)


@pytest.mark.parametrize(
    ("words", "more", "cells"),
    [
        ("", "", 0),
        ("right*3", "--set step=2", 6),
        ("right*3", "--ticks 3", 2),
        ("right", "--ticks 50", 1),
        ("right b right wait*999", "", 1),
        # More than one frame can send.
        (">a wait", "", 15 * 13),
    ],
)
def test_the_picture_is_that_of_the_inputs_end(words, more, cells):
    assert not main([*f"play mine.py --headless --shot s.png {more} --input".split(), words])
    assert red_cells() == cells


@pytest.mark.parametrize(
    ("name", "words"), [("mine.py", "right*2 >a wait"), ("blocks", "cw drop settle left*3 drop")]
)
def test_a_recording_of_the_input_gives_the_same_picture(tmp_path, capsys, name, words):
    assert not main(
        [*f"play {name} --headless --shot s.png --record r.toml --input".split(), words]
    )
    assert not main("run r.toml --game mine.py --shot t.png".split())
    assert json.loads(capsys.readouterr().out)["score"] > 0
    assert (tmp_path / "s.png").read_bytes() == (tmp_path / "t.png").read_bytes()


def test_mistakes_are_explained(game, tmp_path, capsys):
    (tmp_path / "r.toml").write_text('game = "snake"')
    for command, says in {
        "play mine.py --headless --input rihgt": "did you mean 'right'",
        "play mine.py --headless --input up": f"line {marked(game)[0]}: ZeroDivisionError",
        "play --input left": "needs a game",
        "play snake --demo --input left": "--demo",
        "run r.toml r.toml --shot s.png": "just one",
        "run r.toml --shot mine.py": "not a PNG",
    }.items():
        assert main(command.split()) == 1 and says in capsys.readouterr().err, command
