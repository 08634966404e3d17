"""One player's stack. Row 0 is the floor.

The cells are kept three ways, because no frame has time to scan them: colours for the view, a bit
mask a row for collisions, and a height a column for drops.
"""

from __future__ import annotations

from bytecade.buffers import FRONT, SLICE
from bytecade.games.blocks.constants import BOX_HEIGHT, BOX_WIDTH, CELLS, HOLED

HIDDEN_ROWS = 20


class Field:
    def __init__(self, width: int, height: int, twin: Field | None = None) -> None:
        """A `twin` of the same size shares its tables."""
        self.width = width
        self.height = height
        self.depth = depth = height + HIDDEN_ROWS
        self.full = (1 << width) - 1
        self.cells = bytearray(width * depth)
        # Three more rows, so that a fit test need not know how tall its piece is.
        self.rows = [0] * (depth + 3)
        self.heights = bytearray(width)
        # How many rows at the bottom are holed lines.
        self.holed = 0
        # The rows from `low` up to `high` have changed since the view last looked.
        self.low = 0
        self.high = depth
        if twin is None:
            from bytecade.games.blocks import shapes

            self.tables: list[bytearray] = shapes.tables(width)
            self.slices: list[slice] = [SLICE[y * width : (y + 1) * width] for y in range(depth)]
        else:
            self.tables = twin.tables
            self.slices = twin.slices
        # For each shape: left and bottom within its square, then width and height; each row's
        # cells; each column's lowest cell and top; each cell's place. For each piece: where it
        # enters.
        self.box, self.masks, self.lows, self.tops, self.offsets, self.entries = self.tables
        self._empty_row = bytes(width)
        self._holed_row = bytes((HOLED,)) * width

    def fits(self, shape: int, x: int, y: int) -> bool:
        box = self.box
        if (
            x < 0
            or y < 0
            or x + box[shape + BOX_WIDTH] > self.width
            or y + box[shape + BOX_HEIGHT] > self.depth
        ):
            return False
        rows = self.rows
        masks = self.masks
        return not (
            rows[y] >> x & masks[shape]
            or rows[y + 1] >> x & masks[shape + 1]
            or rows[y + 2] >> x & masks[shape + 2]
            or rows[y + 3] >> x & masks[shape + 3]
        )

    def landing(self, shape: int, x: int, start: int) -> int:
        """Where a shape that falls from row `start` comes to rest."""
        heights = self.heights
        lows = self.lows
        y = 0
        for column in range(self.box[shape + BOX_WIDTH]):
            level = heights[x + column] - lows[shape + column]
            if level > y:
                y = level
        if y > start:
            # It is under an overhang, where heights say nothing.
            y = start
            while self.fits(shape, x, y - 1):
                y -= 1
        return y

    def place(self, shape: int, x: int, y: int, colour: int) -> int:
        """Add a piece and take full rows away. Returns those rows as bits, counted from `y`."""
        cells = self.cells
        rows = self.rows
        heights = self.heights
        corner = y * self.width + x
        for at in range(shape, shape + CELLS):
            cells[corner + self.offsets[at]] = colour
        for column in range(self.box[shape + BOX_WIDTH]):
            top = y + self.tops[shape + column]
            if top > heights[x + column]:
                heights[x + column] = top
        row = self.box[shape + BOX_HEIGHT]
        self.touch(y, y + row)
        cleared = 0
        while row:
            row -= 1
            rows[y + row] |= self.masks[shape + row] << x
            if rows[y + row] == self.full:
                cleared |= 1 << row
                self.remove_row(y + row)
        if cleared:
            self.measure(0)
        return cleared

    def remove_row(self, y: int) -> None:
        """Call `measure` after the last."""
        self.cells[self.slices[y]] = b""
        self.cells += self._empty_row
        self.rows.pop(y)
        self.rows.append(0)
        if y < self.holed:
            self.holed -= 1
        self.touch(y, max(self.heights))

    def raise_row(self, hole: int) -> bool:
        """Add a holed line below, if there is room. Call `measure` after the last."""
        if self.rows[self.depth - 1]:
            return False
        cells = self.cells
        cells[self.slices[-1]] = b""
        cells[FRONT] = self._holed_row
        cells[hole] = 0
        self.rows.pop()
        self.rows.insert(0, self.full ^ 1 << hole)
        self.holed += 1
        return True

    def measure(self, risen: int) -> None:
        """Find the columns' heights, none of which has grown by more than `risen`."""
        heights = self.heights
        rows = self.rows
        for x in range(self.width):
            height = heights[x] + risen
            if height > self.depth:
                height = self.depth
            while height and not rows[height - 1] >> x & 1:
                height -= 1
            heights[x] = height
        if risen:
            self.touch(0, max(heights))

    def empty(self) -> None:
        top = max(self.heights)
        for y in range(top):
            self.cells[self.slices[y]] = self._empty_row
            self.rows[y] = 0
        for x in range(self.width):
            self.heights[x] = 0
        self.holed = 0
        self.touch(0, top)

    def touch(self, low: int, high: int) -> None:
        if low < self.low:
            self.low = low
        if high > self.high:
            self.high = high
