"""A computer player. It weighs one placement a tick, then presses buttons as a person would."""

from __future__ import annotations

from bytecade.blocks.judge import Judge
from bytecade.blocks.words import CCW, CW, DROP, LEFT, RIGHT, ROW
from bytecade.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.blocks.game import Game
    from bytecade.session import Setup

# Ticks between presses, and how far its judgement may be off.
_SKILLS = {"easy": (22, 420), "normal": (9, 130), "hard": (1, 0)}
# How many turns of each piece look different.
TURNS = (2, 1, 4, 2, 2, 4, 4, 1, 2, 2, 4)
# The piece will lock soon, so the best so far must do.
_HURRY_LOCK_TICKS = 24
# A piece that falls this fast is on the stack before it has been steered anywhere.
_SLIDING_GRAVITY = ROW // 4
_NO_COST = 1 << 29

_SURVEYING = 0
_WEIGHING = 1
_STEERING = 2


class Bot:
    def __init__(self, game: Game, seat: int, setup: Setup) -> None:
        self.player = game.players[seat]
        self.judge = Judge(self.player.field)
        self.chance = Chance(setup.seed, 3 + seat)
        skill = "hard" if seat < game.people else setup.options["skill"]
        self._press_ticks, self._doubt = _SKILLS[skill]
        self.entered = self.phase = self.turns = self.x = self.direction = self.ceiling = 0
        self.best = self.best_shape = self.best_x = self.rest_ticks = self.presses = 0

    def read(self, held: int) -> int:
        player = self.player
        if not player.falling:
            return 0
        if player.entered != self.entered:
            self.entered = player.entered
            self.phase = _SURVEYING
            self.judge.survey()
        elif self.phase == _STEERING:
            if not self.rest_ticks:
                self.rest_ticks = self._press_ticks
                return self._steer()
            self.rest_ticks -= 1
        elif self.phase == _WEIGHING:
            self._weigh()
        else:
            self.judge.survey_skyline()
            self.phase = _WEIGHING
            self.best = _NO_COST
            self.best_shape = player.shape
            self.best_x = player.x
            self.presses = self.rest_ticks = self.turns = 0
            self._begin_sweep(-1)
        return 0

    def _begin_sweep(self, direction: int) -> None:
        """Placements are tried outward from where the piece is, as it would have to travel."""
        player = self.player
        field = player.field
        shape = player.shape & ~15 | self.turns << 2
        x = player.x - field.box[player.shape] + field.box[shape]
        x = max(0, min(x, field.width - field.box[shape + 2]))
        self.direction = direction
        self.x = x if direction < 0 else x + 1
        self.ceiling = field.landing(shape, x, field.depth)
        if self.x + field.box[shape + 2] > field.width:
            self._next_sweep()

    def _next_sweep(self) -> None:
        if self.direction < 0:
            self._begin_sweep(1)
        elif self.turns + 1 < TURNS[self.player.shape >> 4]:
            self.turns += 1
            self._begin_sweep(-1)
        else:
            self.phase = _STEERING

    def _weigh(self) -> None:
        player = self.player
        field = player.field
        shape = player.shape & ~15 | self.turns << 2
        x = self.x
        cost = self.judge.cost(shape, x)
        y = self.judge.y
        blocked = y > self.ceiling and (player.gravity >= _SLIDING_GRAVITY or y >= player.y)
        if not blocked:
            self.ceiling = y
            if self._doubt:
                cost += self.chance.below(self._doubt)
            if cost < self.best:
                self.best = cost
                self.best_shape = shape
                self.best_x = x
        self.x = x = x + self.direction
        if player.lock_ticks >= _HURRY_LOCK_TICKS:
            self.phase = _STEERING
        elif blocked or x < 0 or x + field.box[shape + 2] > field.width:
            self._next_sweep()

    def _steer(self) -> int:
        player = self.player
        self.presses += 1
        if self.presses > player.field.width + 2:
            # Something is in the way.
            return DROP
        turns = self.best_shape - player.shape & 12
        if turns:
            return CCW if turns == 12 else CW
        if self.best_x != player.x:
            return LEFT if self.best_x < player.x else RIGHT
        return DROP
