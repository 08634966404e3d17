"""How bad a placement is, from the few rows and columns that it touches.

The features are Dellacherie's and Thiery and Scherrer's, as changes rather than totals. The weights
came from a cross-entropy search over games on a 10 x 10 field with uniform pieces.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buffers import SLICE
from bytecade.games.blocks.constants import BOX_HEIGHT, BOX_WIDTH

belongs_to("versus")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.field import Field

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
