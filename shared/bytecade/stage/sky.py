"""Scrolling that leaves out open sky: tile 0, if it is one flat colour, looks the same anywhere.

Most of a platform game's picture is sky, and on a large display that halves what is sent.
"""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to
from bytecade.stage.canvas import NOTHING

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.stage.layer import Layer

# Three words make a number that is not allocated. Wherever in the first it starts, it has room for
# this many rows in sight, and one more at each end.
_BITS = 10
MOST_ROWS = 19
# In microseconds.
_COLUMN_COST = 120
_COVER_COST = 55


class Sky:
    def __init__(self, layer: Layer) -> None:
        grid = layer.grid
        self._layer = layer
        self._canvas = layer.canvas
        self._stride = (grid.rows + 1) // _BITS + 1
        # A bit for each cell that has ever been more than sky, column by column, with a border.
        self._words = array("H", bytes(2 * (self._stride * (grid.columns + 2) + 2)))
        # For each column in sight, a bit for each row that is to be painted.
        self._wanted = [0] * ((layer.canvas.width - 2) // grid.tiles.width + 3)
        index = 0
        for tile in grid.cells:
            if tile:
                self.note(index)
            index += 1

    def note(self, index: int) -> None:
        """That cell is more than sky."""
        columns = self._layer.grid.columns
        row = index // columns + 1
        self._words[(index % columns + 1) * self._stride + row // _BITS] |= 1 << row % _BITS

    def can_follow(self, across: int, down: int) -> bool:
        tiles = self._layer.grid.tiles
        return abs(across) <= tiles.width and abs(down) <= tiles.height

    def before_the_sprites_move(self, across: int, down: int) -> None:
        """The camera has moved so far, and the screen still has the last picture."""
        self._want_tiles(across, down)
        self._want_sprites(across, down)

    def paint(self) -> None:
        """Wherever the screen had more than sky, or is to have."""
        self._want_sprites(0, 0)
        self._paint_wanted()

    def _want_sprites(self, across: int, down: int) -> None:
        for shown in self._layer.shown:
            if shown.look != NOTHING:
                right = shown.right + across
                self._want(shown.x + across, shown.y + down, right, shown.bottom + down)

    def _want_tiles(self, across: int, down: int) -> None:
        canvas = self._canvas
        tiles = canvas.grid.tiles
        words = self._words
        stride = self._stride
        first = canvas.left // tiles.width
        count = (canvas.left + canvas.width - 1) // tiles.width + 1 - first
        row = canvas.top // tiles.height
        in_sight = (1 << (canvas.top + canvas.height - 1) // tiles.height + 1 - row) - 1
        at = (first + 1) * stride + row // _BITS
        # To the column that the screen had in each one's place.
        step = stride if across < 0 else -stride if across else 0
        for column in range(count):
            rows = words[at] | words[at + step] | (words[at + 1] | words[at + step + 1]) << _BITS
            rows = (rows | (words[at + 2] | words[at + step + 2]) << 2 * _BITS) >> row % _BITS
            rows = rows >> 1 | (rows if down > 0 else rows >> 2 if down else 0)
            self._wanted[column] = rows & in_sight
            at += stride
        self._wanted[count] = 0
        canvas.cost += count * _COLUMN_COST

    def _want(self, left: int, top: int, right: int, bottom: int) -> None:
        canvas = self._canvas
        least = canvas.left
        highest = canvas.top
        most = least + canvas.width
        lowest = highest + canvas.height
        if left < most and right > least and top < lowest and bottom > highest:
            wide = canvas.grid.tiles.width
            high = canvas.grid.tiles.height
            top = (top // high - highest // high) if top > highest else 0
            bottom = ((bottom if bottom < lowest else lowest) - 1) // high - highest // high
            rows = (2 << bottom) - (1 << top)
            right = ((right if right < most else most) - 1) // wide - least // wide
            for column in range(left // wide - least // wide if left > least else 0, right + 1):
                self._wanted[column] |= rows
            canvas.cost += _COVER_COST

    def _paint_wanted(self) -> None:
        canvas = self._canvas
        wide = canvas.grid.tiles.width
        high = canvas.grid.tiles.height
        left = right = canvas.left - canvas.left % wide
        most = canvas.left + canvas.width
        # Columns side by side that want the same rows go together.
        rows = 0
        for wanted in self._wanted:
            # A gap of one cell takes longer to skip than to send.
            wanted |= wanted << 1 & wanted >> 1
            if wanted != rows:
                top = bottom = canvas.top - canvas.top % high
                while rows:
                    bottom += high
                    if not rows & 1:
                        top = bottom
                    elif not rows & 2:
                        canvas.paint(left, top, right, bottom)
                    rows >>= 1
                rows = wanted
                left = right
            if right >= most:
                return
            right += wide
