"""The figures above Snake's field. The field itself is a grid, which keeps itself up to date."""

from __future__ import annotations

from bytecade.games.snake.constants import CRASH_TICKS, READY_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake
    from bytecade.text import Label

_MOUSE_CELLS_A_FRAME = 6


class View:
    def __init__(self, game: Snake, score: Label, other: Label, call: Label) -> None:
        self._game = game
        self._score = score
        self._other = other
        self._call = call
        self._wreck_frames = 0

    def draw(self) -> bool:
        game = self._game
        # Mice and words can wait, so that a step's frame has only the snake's step.
        if game.field.stale and not (game.pause_ticks > READY_TICKS or game.over):
            return True
        if game.unshown:
            game.show_mice(_MOUSE_CELLS_A_FRAME)
            return True
        self._score.number(game.score)
        self._other.number(game.score // game.pay if game.is_pocket else game.best)
        if game.length == game.room:
            self._call.text(b"WON!")
        elif game.over or game.pause_ticks > READY_TICKS:
            self._call.text(b"CRASH")
            # The rules have stopped, so the view carries the wreck on.
            if game.over and self._wreck_frames < CRASH_TICKS and not game.options["calm"]:
                self._wreck_frames += 1
                game.show_wreck(self._wreck_frames)
                return True
        else:
            self._call.text(b"READY" if game.pause_ticks else b"")
        return False
