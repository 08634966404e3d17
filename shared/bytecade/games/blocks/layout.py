"""Where the fields go, and how large their cells can be."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.screen import CORNER_HEIGHT, scale_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

    Place = tuple[int, int, int, int]
    """The top left of a field's highest row of cells, their size, and its style."""

# A person's field has panels at both sides, a column at its right, or a header. A rival's has its
# name above it, or where there is no room for that, a number in its wall.
PANELS = 0
COLUMN = 1
HEADER = 2
NAMED = 3
NUMBERED = 4

SMALLEST_CELL = 3
# In units of the screen's scale.
_PANEL_WIDTH = 32
COLUMN_WIDTH = 27
HEADER_WIDTH = 36
HEADER_HEIGHT = 18
NAME_HEIGHT = 7
# The seats whose keys are on a keyboard, from its left to its right.
_KEYBOARD_ORDER = (1, 2, 0, 3)


def largest_cell(values: Options, specs: Specs) -> int:
    """Below SMALLEST_CELL if these fields cannot be shown."""
    if values["players"] > 1:
        match = MatchLayout(values, specs)
        return max(match.largest_cell(COLUMN), match.largest_cell(HEADER))
    unit = scale_for(specs.width, specs.height)
    across: int = (specs.width - 2 * _PANEL_WIDTH * unit) // values["width"]
    # The row above the field is shown too, because a piece enters through it.
    down: int = (specs.height - 2 * unit) // (values["height"] + 1)
    return min(across, down)


def seats(values: Options, specs: Specs) -> list[Place]:
    """By seat, except that a lone person's comes first whichever seat they have."""
    cell = largest_cell(values, specs) if values["cell"] == "auto" else values["cell"]
    if values["players"] > 1:
        return MatchLayout(values, specs).seats(cell)
    unit = scale_for(specs.width, specs.height)
    y = (specs.height - unit - (values["height"] + 1) * cell) // 2
    return [((specs.width - values["width"] * cell) // 2, y, cell, PANELS)]


@cold("match_layout")
class MatchLayout:
    """People have a column beside their fields if it costs them no size."""

    def __init__(self, values: Options, specs: Specs) -> None:
        self._specs = specs
        self._unit = scale_for(specs.width, specs.height)
        self._players: int = values["players"]
        self._people: int = 1 if values["link"] else values["players"] - values["cpu"]
        self._columns: int = values["width"]
        self._rows: int = values["height"]
        # What a field takes beyond its cells: two walls, and a gauge for incoming lines.
        self._trim = 3 * self._unit + 1

    def seats(self, cell: int) -> list[Place]:
        style = COLUMN if cell <= self.largest_cell(COLUMN) else HEADER
        width, height = self._specs.width, self._specs.height
        unit = self._unit
        above = HEADER_HEIGHT * unit if style == HEADER else 0
        y = above + (height - above - unit - (self._rows + 1) * cell) // 2
        own = self._width(cell, style)
        # From the left of a person's place to their cells.
        inset = 2 * unit + 1 if style == COLUMN else (own - self._columns * cell + unit + 1) // 2
        if self._people > 1:
            order = [seat for seat in _KEYBOARD_ORDER if seat < self._people]
            order += range(self._people, self._players)
            pitch = width // self._players
            x = (pitch - own) // 2 + inset
            y -= CORNER_HEIGHT // 2 if style == HEADER else 0
            return [(x + order.index(seat) * pitch, y, cell, style) for seat in range(len(order))]
        small, across = self._rivals(cell, own)
        pitch = self._columns * small + self._trim + unit
        margin = (width - own - across * pitch) // 3
        down = (self._players - 2) // across + 1
        floor = height - (CORNER_HEIGHT if down * across == self._players - 1 else 0)
        drop = self._rows * small + 2 * unit + 1
        name = NAME_HEIGHT * unit if down * (drop + NAME_HEIGHT * unit) <= floor else 0
        drop += name
        top = max(0, min(y + (self._rows + 1) * cell + unit, floor) - drop * down) + name + unit + 1
        left = width - margin - across * pitch + self._trim
        places = [
            (
                left + n % across * pitch,
                top + n // across * drop,
                small,
                NAMED if name else NUMBERED,
            )
            for n in range(self._players - 1)
        ]
        return [(margin + inset, y, cell, style)] + places

    def _width(self, cell: int, style: int) -> int:
        """Of a person's field and what goes with it."""
        width = self._columns * cell + self._trim
        if style == COLUMN:
            return width + COLUMN_WIDTH * self._unit
        return max(width, HEADER_WIDTH * self._unit)

    def largest_cell(self, style: int) -> int:
        width = self._specs.width
        unit = self._unit
        height = self._specs.height - (HEADER_HEIGHT + 1 if style == HEADER else 2) * unit
        if self._people > 1:
            room = width // self._players - self._trim - unit
            if style == COLUMN:
                room -= COLUMN_WIDTH * unit
            else:
                height -= CORNER_HEIGHT
            return min(height // (self._rows + 1), room // self._columns)
        cell = min(height // (self._rows + 1), width // 2 // self._columns)
        # Rivals should be readable, and at least half the size.
        while cell >= SMALLEST_CELL:
            if self._rivals(cell, self._width(cell, style))[0] >= max(SMALLEST_CELL, cell // 2):
                break
            cell -= 1
        return cell

    def _rivals(self, cell: int, taken: int) -> tuple[int, int]:
        """The cell size of the fields beside a lone person's, and how many go side by side."""
        unit = self._unit
        count = self._players - 1
        room = self._specs.width - taken - unit
        best = (0, 1)
        for across in range(1, count + 1):
            down = (count + across - 1) // across
            # The meter's corner must stay free, and an empty place among the fields serves.
            height = self._specs.height - (CORNER_HEIGHT if down * across == count else 0)
            if down == 1:
                height -= NAME_HEIGHT * unit
            wide = (room // across - self._trim - unit) // self._columns
            high = (height // down - 2 * unit - 1) // self._rows
            best = max(best, (min(wide, high, cell), across))
        return best
