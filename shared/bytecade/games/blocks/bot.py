"""A computer player. It weighs one placement a tick, and presses buttons as a person would.

A fast piece lands long before its placements are all weighed. So once a piece is over its place,
the next is planned on a copy of the field as it will be, and only then is this one dropped.
"""

from __future__ import annotations

from bytecade._marks import attribute_names, belongs_to
from bytecade.buffers import ALL, SLICE
from bytecade.chance import Chance
from bytecade.game import Pilot
from bytecade.games.blocks.constants import (
    BOX_HEIGHT,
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
from bytecade.games.blocks.field import Field

belongs_to("versus")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks

# The order is part of the save format.
BOT_SAVED = attribute_names(
    "piece start ahead entered phase presses rest_ticks "
    "turns x direction ceiling air best best_shape best_x"
)
PLAN_SAVED = attribute_names("rows heights")
COSTS_SAVED = attribute_names("before buried clean")

# How many turns of each piece look different.
TURNS = (2, 1, 4, 2, 2, 4, 4, 1, 2, 2, 4)
_THINKING_TICKS = 36
# The piece will lock soon, so the best so far must do.
_HURRY_LOCK_TICKS = 24
_FIRST_BOT_STREAM = 3
# By skill: `press_ticks` and `doubt`.
_SKILLS = {"easy": (24, 750), "normal": (10, 130), "hard": (1, 0)}
_INDIVIDUALITY = 16
_LINK_PRESS_TICKS = 4
_STAGGER_TICKS = 7
_NO_COST = 1 << 29

_SURVEY = 0
_SURVEY_SKYLINE = 1
_WEIGH = 2
_DECIDED = 3


class Bot(Pilot):
    def __init__(self, game: Blocks, seat: int) -> None:
        options = game.options
        self.player = player = game.players[seat]
        # A spare field, to plan on. That writes colours but never reads them, so all the rows share
        # one place.
        self.field = field = Field(player.field.width, player.field.height, player.field)
        field.cells = bytearray(field.width)
        field.starts = [0] * field.depth
        self.costs = PlacementCosts(field)
        self.chance = Chance(game.seed, _FIRST_BOT_STREAM + seat)
        # Ticks of rest between presses, and how far its judgement may be off.
        self.press_ticks, self.doubt = _SKILLS["hard" if seat < game.people else options["skill"]]
        if options["link"]:
            # A press takes effect late there, and must be seen before the next is chosen.
            self.press_ticks = _LINK_PRESS_TICKS
        elif seat < game.people:
            # In the options too, so that a recording of a demo says so.
            player.assists = options["assists"] = False
        if game.seats > 1:
            # Or equals, dealt the same pieces, would mirror each other to the tick.
            self.doubt += _INDIVIDUALITY
        self.sees_next = options["previews"] > 0
        self.rest_ticks = _STAGGER_TICKS * seat
        # The piece being planned, the height from which it can be steered, and whether it is the
        # one after the piece in play.
        self.piece = self.start = 0
        self.ahead = False
        self.entered = self.phase = self.presses = 0
        # The sweep: along the field from the middle, as the piece would have to travel.
        self.turns = self.x = self.direction = self.ceiling = self.air = 0
        self.best = self.best_shape = self.best_x = 0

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


_HALF_ROW_UP = 10
_ROW_EDGE = 25
_NEW_COVER = 71
_NEW_HOLE = 89
_NEWLY_HOLED_ROW = 79
_CELL_OVER_HOLE = 16
_OWN_CELL_CLEARED = -36
_ROW_CLEARED = -12
_WELLS = (0, 32, 61, 145)
_DEEPER_WELL = 95
_STEPS = (0, -12, 2, 6)
_ABOVE_THE_FIELD = 100_000

_WALL = 99
# The widest piece, and a cell on each side of it.
_SIX_CELLS = 0b111111
# How many of five bits are set.
_ONES = bytes((
    0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5,
))  # fmt: skip
# How often six neighbouring cells change between full and empty.
_EDGES = bytes([_ONES[(bits ^ bits >> 1) & 31] for bits in range(64)])


class PlacementCosts:
    """How bad a placement is, from the few rows and columns that it touches.

    The features are Dellacherie's and Thiery and Scherrer's, as changes rather than totals. The
    weights came from a cross-entropy search over games on a 10 x 10 field with uniform pieces.
    """

    def __init__(self, field: Field) -> None:
        self.y = 0
        self._field = field
        self._walls = 1 | 2 << field.width
        # The columns' heights between two walls.
        self._skyline = bytearray(bytes((_WALL,)) * (field.width + 2))
        self._inside = SLICE[1 : field.width + 1]
        # What the skyline costs as it is, up to each column.
        self.before = [0] * (field.width + 1)
        # Columns with a hole, as bits; and the first row above every hole.
        self.buried = self.clean = 0

    def survey(self) -> None:
        """Look the field over. Needed once for each piece."""
        rows = self._field.rows
        cover = buried = clean = 0
        y = max(self._field.heights)
        while y:
            y -= 1
            if cover & ~rows[y]:
                buried |= cover & ~rows[y]
                clean = clean or y + 1
            cover |= rows[y]
        self.buried = buried
        self.clean = clean

    def survey_skyline(self) -> None:
        """The second half of `survey`."""
        before = self.before
        self._skyline[self._inside] = self._field.heights
        for column in range(1, len(before)):
            before[column] = before[column - 1] + self._roughness(column, column)

    def cost(self, shape: int, x: int) -> int:
        """For a straight drop. `y` is left at the row where it lands."""
        field = self._field
        self.y = y = field.landing(shape, x, _WALL)
        wide = field.box[shape + BOX_WIDTH]
        high = field.box[shape + BOX_HEIGHT]
        if y + high > field.height:
            return _ABOVE_THE_FIELD + y + high
        cleared = own = edges = 0
        for row in range(high):
            mask = field.masks[shape + row]
            cells = field.rows[y + row]
            if cells | mask << x == field.full:
                cleared += 1
                own += _ONES[mask]
            near = (cells << 1 | self._walls) >> x & _SIX_CELLS
            edges += _EDGES[near | mask << 1] - _EDGES[near]
        cost = _HALF_ROW_UP * (2 * y + high) + _ROW_EDGE * edges
        cost += cleared * (_ROW_CLEARED + _OWN_CELL_CLEARED * own)

        skyline = self._skyline
        skyline[self._inside] = field.heights
        for column in range(wide):
            height = skyline[x + column + 1]
            low = y + field.lows[shape + column]
            skyline[x + column + 1] = top = y + field.tops[shape + column]
            if low > height:
                cost += _NEW_COVER + _NEW_HOLE * (low - height)
                if low > self.clean:
                    cost += _NEWLY_HOLED_ROW * (low - max(height, self.clean))
            if self.buried >> x + column & 1:
                cost += _CELL_OVER_HOLE * (top - low)
        first = x or 1
        last = min(x + wide + 1, field.width)
        return cost + self._roughness(first, last) - self.before[last] + self.before[first - 1]

    def _roughness(self, first: int, last: int) -> int:
        skyline = self._skyline
        left = skyline[first - 1]
        height = skyline[first]
        cost = 0
        for column in range(first + 1, last + 2):
            right = skyline[column]
            step = right - height if right > height else height - right
            cost += _STEPS[step if step < 3 else 3]
            if left > height < right:
                well = (left if left < right else right) - height
                cost += _WELLS[well] if well < 3 else _WELLS[3] + _DEEPER_WELL * (well - 3)
            left = height
            height = right
        return cost
