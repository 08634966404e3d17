"""Scrolling that leaves out open sky: tile 0, if it is one flat colour, looks the same anywhere.

Most of a platform game's picture is sky, and on a large display that halves what is sent.
"""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to
from bytecade.stage.canvas import BITS, PRIME

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.stage.canvas import Canvas

# Three words make a number that is not allocated. Wherever in the first it starts, it has room for
# this many rows in sight, and one more at each end.
_WORD_BITS = 10
MOST_ROWS = 19
# In microseconds.
_COLUMN_COST = 150


class Sky:
    def __init__(self, canvas: Canvas) -> None:
        grid = canvas.grid
        self._canvas = canvas
        self._stride = (grid.rows + 1) // _WORD_BITS + 1
        # A bit for each cell that has ever been more than sky, column by column, with a border.
        self._words = array("H", bytes(2 * (self._stride * (grid.columns + 2) + 2)))
        index = 0
        for tile in grid.cells:
            if tile:
                self.note(index)
            index += 1

    def note(self, index: int) -> None:
        """That cell is more than sky."""
        columns = self._canvas.grid.columns
        row = index // columns + 1
        self._words[(index % columns + 1) * self._stride + row // _WORD_BITS] |= (
            1 << row % _WORD_BITS
        )

    def can_follow(self, across: int, down: int) -> bool:
        tiles = self._canvas.grid.tiles
        return abs(across) <= tiles.width and abs(down) <= tiles.height

    def mark(self, across: int, down: int) -> None:
        """Wherever the screen has more than sky, or is to have, now that the camera has moved."""
        canvas = self._canvas
        wide = canvas.grid.tiles.width
        high = canvas.grid.tiles.height
        words = self._words
        stride = self._stride
        first = canvas.left // wide
        count = (canvas.left + canvas.width - 1) // wide + 1 - first
        row = canvas.top // high
        in_sight = (1 << (canvas.top + canvas.height - 1) // high + 1 - row) - 1
        at = (first + 1) * stride + row // _WORD_BITS
        # To the column that the screen had in each one's place.
        step = stride if across < 0 else -stride if across else 0
        stripe = canvas.stripe
        # From the first stripe in sight, to the first row and to the window's bottom.
        above = row * high - canvas.top // stripe * stripe
        lowest = canvas.top % stripe + canvas.height
        stripes = before = 0
        for column in range(count):
            rows = (words[at + 2] | words[at + step + 2]) << _WORD_BITS
            rows = (rows | words[at + 1] | words[at + step + 1]) << _WORD_BITS
            rows = (rows | words[at] | words[at + step]) >> row % _WORD_BITS
            rows = (rows >> 1 | (rows if down > 0 else rows >> 2 if down else 0)) & in_sight
            if rows != before:
                before = rows
                stripes = 0
                while rows:
                    bit = rows & -rows
                    top = above + high * BITS[bit % PRIME]
                    rows += bit
                    bit = rows & -rows
                    rows ^= bit
                    bottom = above + high * BITS[bit % PRIME]
                    stripes |= (2 << ((bottom if bottom < lowest else lowest) - 1) // stripe) - (
                        1 << top // stripe if top > 0 else 1
                    )
            canvas.marks[column] |= stripes
            at += stride
        canvas.has_marks = True
        canvas.cost += count * _COLUMN_COST
