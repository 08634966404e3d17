"""A computer player. It weighs one placement a tick, and presses buttons as a person would.

A fast piece lands long before its placements are all weighed. So once a piece is over its place,
the next is planned on a copy of the field as it will be, and only then is this one dropped.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buffers import ALL
from bytecade.game import Pilot
from bytecade.games.blocks.constants import (
    BOX_LEFT,
    BOX_WIDTH,
    CCW,
    CW,
    DROP,
    LEFT,
    PIECE_MASK,
    PIECE_SHIFT,
    QUARTER_TURN,
    RIGHT,
    ROW,
    TURNS_MASK,
    TURNS_SHIFT,
)

belongs_to("versus")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.chance import Chance
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.placement import PlacementCosts
    from bytecade.games.blocks.player import Player

# How many turns of each piece look different.
TURNS = (2, 1, 4, 2, 2, 4, 4, 1, 2, 2, 4)
_THINKING_TICKS = 36
# The piece will lock soon, so the best so far must do.
_HURRY_LOCK_TICKS = 24
_NO_COST = 1 << 29

_SURVEY = 0
_SURVEY_SKYLINE = 1
_WEIGH = 2
_DECIDED = 3


class Bot(Pilot):
    """`setup.make_bot` gives it these. A constructor would stay in memory for the whole game."""

    player: Player
    # A spare field, to plan on.
    field: Field
    costs: PlacementCosts
    chance: Chance
    # Ticks of rest between presses, and how far its judgement may be off.
    press_ticks: int
    doubt: int
    sees_next: bool
    # The piece being planned, the height from which it can be steered, and whether it is the one
    # after the piece in play.
    piece: int
    start: int
    ahead: bool
    entered: int
    phase: int
    presses: int
    rest_ticks: int
    # The sweep: along the field from the middle, as the piece would have to travel.
    turns: int
    x: int
    direction: int
    ceiling: int
    air: int
    best: int
    best_shape: int
    best_x: int

    def read(self, held: int) -> int:
        player = self.player
        if player.entered != self.entered and player.falling:
            self._meet_piece()
        if self.phase < _DECIDED:
            self._think()
        elif self.rest_ticks:
            self.rest_ticks -= 1
        elif player.falling:
            self.rest_ticks = self.press_ticks
            return DROP if self.ahead else self._steer()
        return 0

    def _meet_piece(self) -> None:
        player = self.player
        self.entered = player.entered
        self.presses = 0
        foreseen = self.ahead and self.piece == player.shape >> PIECE_SHIFT
        self.ahead = False
        if not (foreseen and self.field.rows == player.field.rows):
            self._plan(
                player.shape >> PIECE_SHIFT, player.y * ROW - _THINKING_TICKS * player.gravity
            )

    def _plan(self, piece: int, start: int) -> None:
        self.field.rows[ALL] = self.player.field.rows
        self.field.heights[ALL] = self.player.field.heights
        self.piece = piece
        self.start = start
        self.phase = _SURVEY

    def _think(self) -> None:
        if self.phase == _WEIGH:
            self._weigh()
        elif self.phase == _SURVEY:
            self.costs.survey()
            self.phase = _SURVEY_SKYLINE
        else:
            self.costs.survey_skyline()
            self.phase = _WEIGH
            self.best = _NO_COST
            self.turns = 0
            self._begin_sweep(-1)

    def _begin_sweep(self, direction: int) -> None:
        field = self.field
        shape = self.piece << PIECE_SHIFT | self.turns << TURNS_SHIFT
        last = field.width - field.box[shape + BOX_WIDTH]
        square = field.entries[self.piece] - field.box[(shape & ~TURNS_MASK) + BOX_LEFT]
        x = min(square + field.box[shape + BOX_LEFT], last)
        self.direction = direction
        self.x = x if direction < 0 else x + 1
        self.ceiling = field.landing(shape, x, field.depth)
        self.air = self.start
        if self.x > last:
            self._next_sweep()

    def _next_sweep(self) -> None:
        if self.direction < 0:
            self._begin_sweep(1)
        elif self.turns + 1 < TURNS[self.piece]:
            self.turns += 1
            self._begin_sweep(-1)
        else:
            self.phase = _DECIDED

    def _weigh(self) -> None:
        player = self.player
        field = self.field
        shape = self.piece << PIECE_SHIFT | self.turns << TURNS_SHIFT
        x = self.x
        cost = self.costs.cost(shape, x)
        y = self.costs.y
        # A piece can get there through the air, or by sliding downhill.
        self.air -= player.gravity * (self.press_ticks + 1)
        blocked = y > self.ceiling and y * ROW > self.air
        if not blocked:
            self.ceiling = y
            if self.doubt:
                cost += self.chance.below(self.doubt)
            if cost < self.best:
                self.best = cost
                self.best_shape = shape
                self.best_x = x
        self.x = x = x + self.direction
        if player.lock_ticks >= _HURRY_LOCK_TICKS and not self.ahead:
            self.phase = _DECIDED
        elif blocked or x < 0 or x + field.box[shape + BOX_WIDTH] > field.width:
            self._next_sweep()

    def _steer(self) -> int:
        player = self.player
        box = self.field.box
        turns = (self.best_shape - player.shape) & TURNS_MASK
        # Turning shifts the cells within their square, so it is the square that is steered.
        right = (
            self.best_x - box[self.best_shape + BOX_LEFT] - player.x + box[player.shape + BOX_LEFT]
        )
        self.presses += 1
        if (turns or right) and self.presses <= self.field.width:
            turn = CCW if turns == 3 * QUARTER_TURN else CW if turns else 0
            return turn | (RIGHT if right > 0 else LEFT if right else 0)
        if player.blind_seconds or not self.sees_next:
            return DROP
        self.ahead = True
        self.rest_ticks = 0
        self._plan(player.queue[0] & PIECE_MASK, (self.field.height - 1) * ROW)
        self.field.place(player.shape, player.x, player.rest, 1)
        return 0
