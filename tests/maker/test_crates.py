"""The puzzle among the examples."""

import json
from collections import deque
from pathlib import Path

import pytest

from bytecade import tiled
from bytecade_tools import scenario
from bytecade_tools.cli import main
from bytecade_tools.games import Shelf
from bytecade_tools.maker import check
from support import DESKTOP

CRATES = Path(__file__).parents[2] / "examples/crates"
SHELF = Shelf([CRATES])
SHEDS = range(12)
WATER, FLOOR, MARK, ICE = range(9, 13)
WORDS = {"l": "left", "r": "right", "u": "up", "d": "down"}


def shed(number):
    SHELF.kind("crates.py")
    name = f"maps/shed{number + 1}.tmx"
    return (
        tiled.grid(name, "ground").cells,
        tiled.grid(name, "crates").cells,
        tiled.objects(name)[0],
    )


def route(number):
    return " ".join(WORDS[letter] for letter in shed(number)[2]["route"])


def fewest_steps(ground, crates, porter):
    """By rules written apart from the game's."""
    marks = {at for at, tile in enumerate(ground) if tile == MARK}
    room = {at for at, tile in enumerate(ground) if tile >= WATER}
    start = (
        porter["y"] // 10 * 12 + porter["x"] // 10,
        frozenset(at for at, tile in enumerate(crates) if tile),
        frozenset(at for at in room if ground[at] == WATER),
    )
    steps, waiting = {start: 0}, deque([start])
    while waiting:
        at, boxes, wet = state = waiting.popleft()
        if marks <= boxes:
            return steps[state]
        free = room - boxes
        for stride in (-1, 1, -12, 12):
            to, rest = at + stride, at + 2 * stride
            after = (to, boxes, wet) if to in free - wet else None
            if to in boxes and rest in free:
                while ground[rest] == ICE and rest + stride in free:
                    rest += stride
                after = to, (boxes | {rest}) - {to} - wet, wet - {rest}
            if after and after not in steps:
                steps[after] = steps[state] + 1
                waiting.append(after)
    return None


def begin(words="", **kept):
    table = {"game": "crates.py", "input": words, "kept": {"tidied": 0, "starred": 0} | kept}
    run = scenario.Run(scenario.from_table(table, DESKTOP, SHELF))
    run.finish()
    return run.game


@pytest.mark.parametrize("number", SHEDS)
def test_every_shed_can_be_tidied_and_its_par_is_the_least(number):
    assert fewest_steps(*shed(number)) == len(shed(number)[2]["route"])


def greeting(number):
    return "a a " * (2 if number == 0 else 1)


def test_the_whole_game_can_be_won_with_every_star():
    sheds = [f"{greeting(n)} {route(n)} wait*90 a" for n in SHEDS]
    game = begin(f"a*6 up {' '.join(sheds)} a a")
    assert game.kept == {"tidied": 4095, "starred": 4095}
    assert (game.over, game.winner, game.score) == (True, 0, 1800)


@pytest.mark.parametrize("number", [6, 11])
def test_undoing_every_step_puts_back_every_crate_and_raft(number):
    opening = f"up {greeting(number)}"
    steps = route(number).split()[:-1]
    before = begin(opening, tidied=(1 << number) - 1)
    after = begin(f"{opening} {' '.join(steps)} b*{len(steps) + 3}", tidied=(1 << number) - 1)
    assert after.level == number and after.shed.steps == 0 and after.shed.at == before.shed.at
    assert (after.shed.ground, after.shed.crates) == (before.shed.ground, before.shed.crates)


@pytest.mark.parametrize(
    "words",
    [
        "up down " + "{route}",
        # "Show me half", and then the rest.
        "a a down down a wait*70 down right up",
    ],
)
def test_a_longer_way_or_a_hint_earns_no_star(words):
    game = begin(f"a*6 up {greeting(0)} {words.format(route=route(0))} wait*40")
    assert game.kept == {"tidied": 1, "starred": 0}


def test_a_door_is_locked_until_enough_sheds_are_tidy():
    to_the_third = "right*5 up"
    assert "locked" in begin(f"a*6 {to_the_third}").talk.words
    assert begin("right*3 up", tidied=1).level == 2


def test_check_finds_nothing():
    assert not check.examine(CRATES, 15).findings


def test_progress_outlives_the_power(handheld, tmp_path):
    device = handheld("pybadge", "crates.py", games=[CRATES], save=tmp_path / "save")
    device.press(f"a a a a a a up {greeting(0)} {route(0)}")
    device.run(40)
    device.press("a a")
    device.close()
    game = handheld("pybadge", "crates.py", games=[CRATES], save=tmp_path / "save").scene.game
    assert game.kept == {"tidied": 1, "starred": 1} and not game.talk.is_open
    assert game.score == 0


def test_scripted_input_and_its_recording_end_on_one_picture(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = f"a*6 up {greeting(0)} {route(0)} wait*40 a a a a down right"
    flags = ["--headless", "--shot", "a.png", "--record", "r.toml", "--input", words]
    assert not main(["play", str(CRATES), *flags])
    assert not main(["run", "r.toml", "--game", str(CRATES), "--shot", "b.png"])
    assert json.loads(capsys.readouterr().out)["score"] == 150
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
