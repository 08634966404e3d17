"""The cheese that follows every few mice. It is worth less with each step, and then it is gone."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.games.snake.field import CHEESE, EMPTY, NOWHERE

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake

_MICE_A_CHEESE = 5
# In mice, when it is fresh.
_MOST_WORTH = 5


class Bonus:
    SAVE = attribute_names("cell steps_left caught")

    @cold("setup")
    def __init__(self, game: Snake) -> None:
        self._game = game
        # Enough steps to cross the field.
        self.life: int = game.width + game.height
        self.cell = NOWHERE
        self.steps_left = 0
        # Mice since the last one went.
        self.caught = 0

    def worth(self) -> int:
        return self._game.pay * ((_MOST_WORTH * self.steps_left + self.life - 1) // self.life)

    def step(self, ate_a_mouse: bool) -> None:
        """After the snake has moved."""
        game = self._game
        if self.cell == game.body.head:
            game.add_extra(self.worth())
            game.due_effect = sound.BONUS
            self.forget()
        elif self.steps_left > 1:
            self.steps_left -= 1
        elif self.steps_left:
            game.field.set_cell(self.cell, EMPTY)
            self.forget()
        elif ate_a_mouse:
            self.caught += 1
            # It must never hold the last cell that a mouse could have.
            has_room = game.room - game.body.length > len(game.mice) + self.life
            if self.caught >= _MICE_A_CHEESE and has_room:
                self.cell = game.free_cell()
                self.steps_left = self.life
                game.field.set_cell(self.cell, CHEESE)

    def forget(self) -> None:
        self.cell = NOWHERE
        self.steps_left = self.caught = 0
