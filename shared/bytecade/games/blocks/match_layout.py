"""Where the fields of a match go. People have a column beside theirs if it costs them no size."""

from __future__ import annotations

from bytecade.games.blocks.layout import (
    COLUMN,
    COLUMN_WIDTH,
    HEADER,
    HEADER_HEIGHT,
    HEADER_WIDTH,
    NAME_HEIGHT,
    NAMED,
    NUMBERED,
    SMALLEST_CELL,
)
from bytecade.screen import CORNER_HEIGHT, scale_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs
    from bytecade.games.blocks.layout import Place

# The seats whose keys are on a keyboard, from its left to its right.
_KEYBOARD_ORDER = (1, 2, 0, 3)


class MatchLayout:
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
