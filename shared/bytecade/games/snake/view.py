"""The figures above Snake's field. The field itself is a grid, which keeps itself up to date."""

from __future__ import annotations

from bytecade.games.snake.game import READY_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake
    from bytecade.text import Label


class View:
    def __init__(self, game: Snake, score: Label, best: Label, call: Label) -> None:
        self._game = game
        self._score = score
        self._best = best
        self._call = call

    def draw(self) -> bool:
        game = self._game
        # Words can wait a frame, so that a step's frame has only the step.
        if game.field.stale:
            return True
        pause = game.pause_ticks
        self._score.number(game.score)
        self._best.number(game.best)
        self._call.text(
            b"WON!"
            if game.over
            else b"CRASH"
            if pause > READY_TICKS
            else b"READY"
            if pause
            else b""
        )
        return False
