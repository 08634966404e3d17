"""Presses that the player did not mean: a worn switch, and tapping on after the end."""

import pytest

from bytecade_tools import scenario
from bytecade_tools.recording import Recording
from support import DESKTOP


def pieces(game):
    return game.players[0].pieces if hasattr(game, "players") else game.pieces


@pytest.mark.parametrize(("game", "place"), [("blocks", "up"), ("pit", "a")])
@pytest.mark.parametrize(
    ("ticks", "dropped"),
    [((1, 1, 1), 1), ((1, 3, 6), 1), ((2, 2, 2), 1), ((8, 2, 2), 1), ((3, 30, 3), 2)],
)
def test_a_worn_switch_drops_one_piece(handheld, tmp_path, game, place, ticks, dropped):
    """`ticks` are for how long it is closed, open, and closed again."""
    device = handheld("pybadge", game)
    recording = Recording(device.scene)
    for down, frames in zip((True, False, True, False), (*ticks, 30)):
        device.hardware.set_button(device.button(place), down)
        device.run(frames)
    assert pieces(device.scene.game) == dropped
    (tmp_path / "game.toml").write_text(recording.text())
    replayed = scenario.Run(scenario.play_file(tmp_path / "game.toml", DESKTOP)[0])
    replayed.finish()
    assert pieces(replayed.game) == dropped


def test_two_quick_taps_that_are_meant_both_drop(handheld):
    device = handheld("pybadge", "blocks")
    for _ in range(2):
        device.hold("up", 3)
        device.run(1)
    assert pieces(device.scene.game) == 2


@pytest.mark.parametrize(
    ("game", "place", "options", "screen"),
    [
        ("blocks", "drop", {}, "Initials"),
        ("blocks", "drop", {"width": 8}, "GAME OVER"),
        ("pit", "a", {"level": 5}, "Initials"),
    ],
)
def test_tapping_through_a_game_over_skips_nothing(handheld, game, place, options, screen):
    device = handheld("desktop", game, **options)
    while device.showing == "Session":
        device.hold(place, 3)
        device.run(10)
    for _ in range(12):
        device.hold(place, 3)
        device.run(15)
    assert device.showing == screen
    device.run(40)
    device.press("a a a")
    assert device.showing != screen
