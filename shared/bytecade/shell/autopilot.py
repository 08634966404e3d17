"""The computer player of a game that has only `autoplay`."""

from __future__ import annotations

from bytecade.game import Pilot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game


class Autopilot(Pilot):
    def __init__(self, game: Game) -> None:
        self._game = game

    def read(self, held: int) -> int:
        return self._game.autoplay()
