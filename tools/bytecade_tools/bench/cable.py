"""A whole match between two emulated chips joined by their UARTs, with the cable pulled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from bytecade_tools.bench.emulator import BoardError, Emulator
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.player import Conditions, Overrides, Player

_LINKED: Overrides = {"blocks": {"players": 2, "link": True}}
_MATCH, _WAITING, _RESULTS = "LinkedSession", "Waiting", "Results"
# Neither chip gets further ahead of the other than this.
_STEP_MS = 2
_PRESS_MS, _HOLD_MS = 140, 40
_PLAY_MS, _PULLED_MS, _PATIENCE_MS, _LONGEST_MATCH_MS = 4000, 2000, 10_000, 120_000
_PLACES = ("left", "right", "left", "right", "a", "down", "up")
_PROBE = """
    def tell_more():
        tell()
        game = arcade.session and arcade.session.game
        if game and game.over:
            print("ENDED", game.ticks, game.checksum(), game.winner)

    arcade.on_scene = tell_more
    arcade.start("blocks")
"""


@dataclass(frozen=True)
class Match:
    noticed_ms: float
    """From pulling the cable until both said so."""
    recovered_ms: float
    """From plugging it in until both had the game on the screen again."""
    stalls: int
    """How often either gave up waiting while the cable was in."""
    endings: list[str]
    """Each side's ticks, checksum and winner."""


class _Pair:
    def __init__(self, firmwares: tuple[Firmware, Firmware], seed: int) -> None:
        self.is_plugged = True
        self.ms = 0.0
        self._random = Random(seed)
        self.players = [
            Player(firmware, Conditions(seed + side, overrides=_LINKED, probe=_PROBE))
            for side, firmware in enumerate(firmwares)
        ]
        # Each has its own clock, which has run for as long as it took to boot.
        self._began = [player.emulator.ms for player in self.players]
        for side, player in enumerate(self.players):
            other = self.players[1 - side].emulator
            lead_ms = self._began[1 - side] - self._began[side]
            player.emulator.on_byte_sent = partial(self._carry, other, lead_ms)

    def _carry(self, to: Emulator, lead_ms: float, byte: int, ms: float) -> None:
        if self.is_plugged:
            to.receive(byte, ms + lead_ms)

    def showing(self, kind: str) -> bool:
        return all(player.scenes and player.scenes[-1].kind == kind for player in self.players)

    def run(self, for_ms: float, done: Callable[[], bool] = bool) -> bool:
        end = self.ms + for_ms
        while self.ms < end and not done():
            self.ms += _STEP_MS
            for player, began in zip(self.players, self._began):
                emulator = player.emulator
                if self.ms % _PRESS_MS == 0 and self.showing(_MATCH):
                    emulator.press(self._random.choice(_PLACES), 0, _HOLD_MS)
                player.wait(began + self.ms - emulator.ms)
        return done()

    def reach(self, kind: str, limit_ms: float = _PATIENCE_MS) -> float:
        began = self.ms
        if not self.run(limit_ms, partial(self.showing, kind)):
            shown = " and ".join(player.scenes[-1].name for player in self.players)
            raise BoardError(f"the two boards show {shown}, and never both {kind}")
        return self.ms - began


def play(firmwares: tuple[Firmware, Firmware], seed: int) -> Match:
    pair = _Pair(firmwares, seed)
    pair.reach(_MATCH)
    pair.run(_PLAY_MS)
    pair.is_plugged = False
    noticed_ms = pair.reach(_WAITING)
    pair.run(_PULLED_MS)
    pair.is_plugged = True
    recovered_ms = pair.reach(_MATCH)
    pair.reach(_RESULTS, _LONGEST_MATCH_MS)
    pair.run(_PRESS_MS)
    endings = [
        next(line.text[len("ENDED ") :] for line in lines if line.text.startswith("ENDED "))
        for lines in (player.emulator.lines for player in pair.players)
    ]
    # Each begins with the match and goes back to it once.
    visits = [sum(scene.kind == _MATCH for scene in player.scenes) for player in pair.players]
    return Match(noticed_ms, recovered_ms, sum(visits) - 4, endings)
