"""One player's stack. Row 0 is the floor.

The cells are kept three ways, because no frame has time to scan them: colours for the view, a bit
mask a row for collisions, and a height a column for drops.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.games.blocks.constants import BOX_HEIGHT, BOX_WIDTH, CELLS

belongs_to("pieces")


class Field:
    """`setup.make_field` gives it these. A constructor would stay in memory for the whole game."""

    width: int
    height: int
    # With the hidden rows.
    depth: int
    # The mask of a full row.
    full: int
    # A row's colours begin at its entry in `starts`. To move rows is to move only those entries.
    cells: bytearray
    starts: list[int]
    # For `pack_into`, which writes a whole row at C speed, and pads what it is given with zeros.
    row_format: str
    # Three more than `depth`, so that a fit test need not know how tall its piece is.
    rows: list[int]
    heights: bytearray
    # How many rows at the bottom are holed lines.
    holed: int
    # The rows from `low` up to `high` have changed since the view last looked.
    low: int
    high: int
    # From `tables`. For each shape, too, its cells' places in a grid of this width; and for each
    # piece, where it enters.
    box: bytes
    masks: bytes
    lows: bytes
    tops: bytes
    offsets: bytes
    entries: bytes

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
        rows = self.rows
        heights = self.heights
        width = self.width
        for at in range(shape, shape + CELLS):
            offset = self.offsets[at]
            self.cells[self.starts[y + offset // width] + x + offset % width] = colour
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
        start = self.starts.pop(y)
        self.starts.append(start)
        pack_into(self.row_format, self.cells, start, b"")
        self.rows.pop(y)
        self.rows.append(0)
        if y < self.holed:
            self.holed -= 1
        self.touch(y, max(self.heights))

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

    def touch(self, low: int, high: int) -> None:
        if low < self.low:
            self.low = low
        if high > self.high:
            self.high = high
