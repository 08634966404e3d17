"""The mazes as levels: each once with mice that sit still, and then again with mice that run."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import attribute_names, cold
from bytecade.games.snake.field import MAZE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake

LEVELS = 10
# A level takes this many mice more than its number, and then pays as much as this many.
_LEAST_MICE = 5
_LEVEL_WORTH = 10


@cold("tour")
class Tour:
    SAVE = attribute_names("level to_go")

    def __init__(self, game: Snake) -> None:
        self._game = game
        # From 1.
        self.level = max(1, min(int(game.kept["level"]), LEVELS))
        self.to_go = _LEAST_MICE + self.level
        # Taken now, since taking a method in play would allocate.
        self.go_on = self._next_level

    def maze(self) -> str:
        return MAZE_NAMES[(self.level - 1) % len(MAZE_NAMES)]

    def has_running_mice(self) -> bool:
        return self.level > len(MAZE_NAMES)

    def count_mouse(self) -> None:
        game = self._game
        self.to_go -= 1
        if self.to_go:
            return
        game.add_extra(_LEVEL_WORTH * game.pay)
        game.due_effect = sound.LEVEL
        if self.level == LEVELS:
            game.kept["level"] = 1
            game.win()
        else:
            # A game that was suspended long ago must not take progress back.
            game.kept["level"] = max(game.kept["level"], self.level + 1)
            game.hold()

    def _next_level(self) -> None:
        self.level += 1
        self.to_go = _LEAST_MICE + self.level
        self._game.lay_field()
        self._game.begin()
