"""Owners' games that freeze or fill the heap, on an emulated board. None may need a reset."""

from dataclasses import dataclass
from textwrap import indent

from bytecade import GAMES
from bytecade.storage.saves import Saves
from bytecade_tools.bench.emulator import BoardError, ResetError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.full_save import save_of
from bytecade_tools.bench.player import LAUNCHER, Conditions, Player

_FILE = "wild.py"
_PATIENCE_MS = 30_000
_RECORDS = {"initials": b"BOB", "scores snake pocket": b"BOB\x07\0\0\0"}
_GAME = """\
from bytecade.game import Game
{top}
class Wild(Game):
    COUNTDOWN = False
    chain = None
    def tick(self, pads):
        if self.ticks == 5:
{tick}
"""
_FREEZE = "while True:\n    pass"
_FILL = "while True:\n    {0}.chain = ({0}.chain, 1)"
_GAMES = {
    "a loop in play": ("", _FREEZE),
    "a loop at import": (_FREEZE, "pass"),
    "a heap filled in play": ("", _FILL.format("self")),
    "a heap filled for good": ("Game.chain = None", _FILL.format("Game")),
}
NAMES = tuple(_GAMES)
# Says the words of each notice.
_PROBE = """
    def tell_more():
        tell()
        print("TEXT", getattr(arcade.scene, "text", ""))

    arcade.on_scene = tell_more
"""


@dataclass(frozen=True)
class Outcome:
    seconds: float
    """From choosing the game to the message."""
    message: str
    names_the_game: bool
    saves_are_whole: bool


def run(firmware: Firmware, name: str) -> Outcome:
    """Raises BoardError unless a message comes, and then the launcher and one of our games."""
    top, tick = _GAMES[name]
    files = {f"games/{_FILE}": _GAME.format(top=top, tick=indent(tick, 12 * " ")).encode()}
    player = Player(firmware, Conditions(nvm=save_of(_RECORDS), files=files, probe=_PROBE))
    player.first_scene()
    player.tap("left")
    player.wait(300)
    player.emulator.expects_faults = True
    passed_ms = -player.emulator.ms
    player.emulator.press("a", 0, 40)
    while player.scenes[-1].kind != "Dialog":
        try:
            if not player.wait(_PATIENCE_MS):
                raise BoardError(f"after {name}, no message ever came")
        except ResetError:
            passed_ms += player.emulator.ms
            player.follow_reset()
            passed_ms -= player.emulator.ms
    passed_ms += player.emulator.ms
    player.wait(200)
    message = [line.text for line in player.emulator.lines if line.text.startswith("TEXT")][-1]
    player.emulator.expects_faults = False
    player.reach(LAUNCHER, "a")
    # The owner's card is the last, and the next is our first.
    player.start_game(1, GAMES[0])
    saves = Saves(bytearray(player.emulator.nvm), {})
    is_whole = all(saves.get(record) == value for record, value in _RECORDS.items())
    return Outcome(passed_ms / 1000, message.removeprefix("TEXT "), _FILE in message, is_whole)
