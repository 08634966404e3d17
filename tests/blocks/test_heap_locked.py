"""The frames that random play seldom reaches, on MicroPython with the heap locked."""

import pytest

from bytecade.games.blocks import bonus, constants
from bytecade_tools import build
from bytecade_tools.wasm import runner
from support import DRIVER

BOARD = "pimoroni_picosystem"
EVERY_CALL = (1 << constants.CALL_BONUS + len(bonus.NAMES)) - 1
# Presses come from a list, so that none has to be made while the heap is locked.
TOOLS = """
from driver import *
rig = Rig()
class Script:
    def __init__(self, actions):
        self.actions = actions
        self.at = 0
    def read(self, held):
        self.at += 1
        return self.actions[self.at % len(self.actions)]
def take_over(actions):
    global game, player
    rig.arcade.scene.pilots[0] = Script(actions)
    game = rig.arcade.scene.game
    player = game.players[0]
"""


def run(steps):
    return runner.run(build.drive(BOARD), BOARD, [TOOLS, *steps], DRIVER)


@pytest.mark.parametrize("calm", [False, True])
def test_handling_effects_and_endings_allocate_nothing(calm):
    c = constants
    handling = [c.FLIP, 0, c.DOWN, c.DOWN, 0, c.CW | c.HOLD] + [0] * 35 + [c.DROP, 0]
    quads = [0, c.CW, 0] + [c.LEFT] * 20
    quads = [a for n in range(4) for a in quads + [c.RIGHT, 0] * n + [c.DROP] + [c.FLIP] * 20]
    narrow = {"pieces": "I", "width": 4, "arr": 0}
    games = [
        ({"soft_drop": "instant"}, handling, ""),
        (narrow | {"mode": "lines", "goal": 12, "bonus": True}, quads, ""),
        (narrow | {"rules": "ladder", "mode": "dig", "holed": 2}, quads, "player.score = 999"),
        (narrow | {"players": 2, "cpu": 1, "skill": "easy"}, quads, ""),
        (
            {},
            [0] * 200 + [c.DROP, 0] * 40,
            f"player.calls |= {EVERY_CALL}; player.announce(8, 0, 12345)",
        ),
        ({"players": 4, "cpu": 3, "mode": "timed", "goal": 3}, [0], "game.players[1].attack += 19"),
    ]
    steps = []
    for options, actions, then in games:
        steps += [
            f"rig.start('blocks', False, {options}, {{'calm': {calm}}})",
            f"take_over({actions})",
            then or "pass",
            "play([rig], 3000, False)",
        ]
        steps.append("print(json.dumps([game.over, player.place, player.lines]))")
    results = run(steps)
    assert [report["grown"] for report in results[::2]] == [0] * len(games)
    endings = results[1::2]
    assert endings[0] == [True, 2, 0] and endings[1][:2] == [True, 1]
    assert endings[2][2] and endings[3][2] and endings[4][0] and endings[5][0]
