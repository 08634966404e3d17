"""One player's stack. Row 0 is the floor.

The cells are kept three ways, because no frame has time to scan them: colours for the view, a bit
mask a row for collisions, and a height a column for drops.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.buffers import ALL
from bytecade.games.blocks import pieces
from bytecade.games.blocks.constants import BOX_HEIGHT, BOX_LEFT, BOX_WIDTH, CELLS, PIECE_SHIFT

belongs_to("players")

FIELD_SAVED = attribute_names("cells holed")

_HIDDEN_ROWS = 20


class Field:
    @cold("setup")
    def __init__(self, width: int, height: int, twin: Field | None = None) -> None:
        """A `twin` of the same size shares its tables."""
        self.width = width
        self.height = height
        self.depth = depth = height + _HIDDEN_ROWS
        # The mask of a full row.
        self.full = (1 << width) - 1
        # A row's colours begin at its entry in `starts`. To move rows is to move only those.
        self.cells = bytearray(width * depth)
        self.starts = list(range(0, width * depth, width))
        # Three more than `depth`, so that a fit test need not know how tall its piece is.
        self.rows = [0] * (depth + CELLS - 1)
        self.heights = bytearray(width)
        # How many rows at the bottom are holed lines.
        self.holed = 0
        # The rows from `low` up to `high` have changed since the view last looked.
        self.low, self.high = 0, depth
        self.box, self.masks = pieces.BOX, pieces.MASKS
        self.lows, self.tops = pieces.LOWS, pieces.TOPS
        # For `pack_into`, which writes a whole row at C speed, and pads it with zeros.
        self.row_format: str = twin.row_format if twin else f"{width}s"
        self.offsets: bytes = twin.offsets if twin else self._find_offsets()
        self.entries: bytes = twin.entries if twin else self._find_entries()

    def _find_offsets(self) -> bytes:
        """For each shape, its cells' places in a grid of this width."""
        offsets = [spot // CELLS * self.width + spot % CELLS for spot in range(CELLS * CELLS)]
        return bytes([offsets[spot] for spot in pieces.SPOTS])

    def _find_entries(self) -> bytes:
        """For each piece, the column where it enters, with its square centred."""
        lefts = [(self.width - side) // 2 for side in pieces.SIDES]
        return bytes([x + self.box[(n << PIECE_SHIFT) + BOX_LEFT] for n, x in enumerate(lefts)])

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

    @cold("save")
    def put_rows_in_order(self) -> None:
        """Then `cells` has one row after another, from the floor up."""
        width = self.width
        in_order = list(range(0, len(self.cells), width))
        if self.starts != in_order:
            cells = bytes(self.cells)
            for start, old in zip(in_order, self.starts):
                self.cells[start : start + width] = cells[old : old + width]
            self.starts[ALL] = in_order

    @cold("save")
    def index_cells(self) -> None:
        """Make the rows and heights agree with the cells, whose rows must be in order."""
        cells = self.cells
        width = self.width
        top = -(-len(bytes(cells).rstrip(b"\0")) // width)
        self.rows[ALL] = [0] * len(self.rows)
        for y in range(top):
            self.rows[y] = sum([1 << x for x in range(width) if cells[y * width + x]])
        self.measure(top)
