"""Random options and random presses, to find what no planned walk visits."""

from random import Random

import pytest

from bytecade import GAMES
from bytecade.options import is_subset, resolve
from bytecade.shell import settings
from bytecade_tools import boards, choices
from support import LAUNCHER_ROWS, SIZES, Handheld

PLACES = ("left", "right", "up", "down", "down", "a", "a", "b", "a+b")


def random_options(game, specs, random):
    declared = (*choices.declared(game), *settings.DEVICE_OPTIONS)
    given = {}
    for option in declared:
        allowed = option.allowed(resolve(declared, given, specs), specs)
        if is_subset(allowed):
            given[option.name] = ",".join(random.sample(allowed.names, random.randint(1, 11)))
        elif option.name not in ("link", "meter"):
            given[option.name] = random.choice([allowed[0], allowed[-1], random.choice(allowed)])
    return given


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize("game", GAMES)
def test_any_options_that_are_offered_can_be_played_and_drawn(board, game):
    random = Random(board + game)
    for seed in range(8):
        options = random_options(game, boards.profile(board), random)
        print(options)
        with Handheld(board, game, True, seed, **options) as device:
            device.mash(200, seed, ("left",))
            device.assert_picture_is_a_full_repaint()
            device.scene.game.over = True
            device.run(95)


@pytest.mark.parametrize("board", [*SIZES, "meowbit_v121"])
def test_random_presses_never_stop_the_firmware(handheld, board):
    random = Random(board)
    device = handheld(board)
    seen = set()
    for row in LAUNCHER_ROWS:
        device.open_launcher(row)
        for places in ["a", "a", *random.choices(PLACES, k=140)]:
            device.hold(places, 32 if places == "a+b" else 1)
            seen.add(type(device.scene).__name__)
    assert {"Launcher", "Session", "Pause", "Modes", "Editor", "Pages", "Tables"} <= seen
