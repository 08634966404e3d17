"""Pit's and Snake's modes and effects, on MicroPython with the heap locked."""

import pytest

from bytecade.games.snake import field
from bytecade_tools import build
from bytecade_tools.wasm import runner
from support import DRIVER

BOARD = "pimoroni_picosystem"


def locked(name, demo, frames, calm, said, **options):
    """The driver's report of a game, and the value of `said` at its end."""
    steps = [
        "from driver import *; rig = Rig()",
        f"rig.start({name!r}, {demo}, {options!r}, {{'calm': {calm}}})",
        f"game = rig.arcade.scene.game; play([rig], {frames}, {not demo})",
        f"print(json.dumps({said}))",
    ]
    return runner.run(build.drive(BOARD), BOARD, steps, DRIVER)


@pytest.mark.parametrize("calm", [False, True])
def test_a_pit_is_filled_and_its_grate_closes(calm):
    said = "[game.over, game.changed]"
    report, (over, changed) = locked("pit", False, 4000, calm, said, set="extended", depth=8)
    assert (report["grown"], over, changed) == (0, True, 0)


@pytest.mark.parametrize("demo", [False, True])
def test_a_pocket_snake_plays_and_is_wrecked(demo):
    said = "[game.over, max(game.grid)]"
    options = {"mode": "pocket", "speed": 5, "maze": "rooms", "width": 16, "height": 13}
    report, end = locked("snake", demo, 9000, False, said, **options)
    assert report["grown"] == 0 and end[0] and field.CRASHED <= end[1] < field.TAIL
    assert report["scores"][0] >= 25 * demo


def test_a_classic_snake_is_swept_away_and_starts_again():
    report, crashes = locked("snake", False, 1500, False, "game.crashes", mice=0, step_ms=50)
    assert report["grown"] == 0 and crashes > 2


@pytest.mark.parametrize(("rival", "demo"), [("computer", True), ("shared", False)])
def test_two_snakes_play_a_whole_match(rival, demo):
    report, over = locked("snake", demo, 9000, False, "game.over", mode="pocket", rival=rival)
    assert report["grown"] == 0 and over


@pytest.mark.parametrize("demo", [False, True])
def test_pits_lessons_are_passed_and_failed(demo):
    report, score = locked("pit", demo, 1500, False, "game.score", mode="learn")
    assert report["grown"] == 0 and score > 1000 * demo


def test_a_tour_is_played_up_to_the_end_of_a_level():
    """What comes next is between levels, and may allocate."""
    steps = [
        "from driver import *; rig = Rig()",
        "rig.start('snake', True, {'mode': 'tour', 'speed': 5}, {})",
        "game = rig.arcade.scene.game",
        "while game.kept['level'] == 1: play([rig], 20, False)",
    ]
    reports = runner.run(build.drive(BOARD), BOARD, steps, DRIVER)
    assert len(reports) > 5 and not any(report["grown"] for report in reports)
