"""Lines sorted by the tiles that they may cross, so that a tile draws only its own.

Each line has a bit. Each column and row of tiles has a set of those bits, so a tile's lines are one
`&` away. An int with more than 30 bits is allocated, so the lines are kept in pages of that many.
"""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to, cold
from bytecade.buffers import ALL, roomy

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Picture, Pixels

# The picture is kept as this many tiles each way.
TILES = 5
# A set of lines is an int, in which the first line has the highest bit.
PAGE_LINES = 30
FIRST_LINE = 1 << PAGE_LINES - 1
_PAGE_ENDS = 2 * PAGE_LINES
_NO_LINES = (0, 0, 0, 0, 0)
_NO_CROSSES = 256
# The 30 bits all leave different remainders by this. For each remainder, that line's first end.
_PRIME = 37
_PLACES = bytes((
    0, 58, 56, 6, 54, 12, 4, 0, 52, 26, 10, 0, 2, 36, 0, 32, 50, 44, 24,
    0, 8, 14, 0, 28, 0, 38, 34, 46, 0, 16, 30, 40, 48, 18, 42, 20, 22,
))  # fmt: skip


def _spread(sets: list[int]) -> None:
    """A line that reaches tiles on both sides of one must cross that one too."""
    a, b, c, d, e = sets
    sets[1] = b | a & (c | d | e)
    sets[2] = c | (a | b) & (d | e)
    sets[3] = d | (a | b | c) & e


class Sketch:
    """Earlier lines end up on top."""

    @cold("scenery")
    def __init__(self, pixels: Pixels, side: int, corners: int, edges: int, loose: int) -> None:
        """With room for a shape, whose corners are the first points and are for the owner to
        place; and for so many loose lines, each with two points of its own."""
        points = corners + 2 * loose
        lines = edges + loose
        self.xs = bytearray(points)
        self.ys = bytearray(points)
        # One for each pair of points.
        self.inks = array("H", bytes(points))
        # Two points for each line.
        self.ends = roomy(2 * lines)
        self._pages = [([0] * TILES, [0] * TILES) for _ in range(0, lines, PAGE_LINES)]
        self._side = side
        self._corners = corners
        # What `draw` needs, which it can unpack far sooner than it could look up each.
        self._tools = (pixels.line, side, self.xs, self.ys, self.inks, self.ends, _PLACES)
        # A bit for each tile that has lines, as of the last `sort`.
        self.tiles = 0
        self.clear()

    def clear(self) -> None:
        for first in range(0, len(self.ends), _PAGE_ENDS):
            columns, rows = self._pages[first // _PAGE_ENDS]
            columns[ALL] = rows[ALL] = _NO_LINES
        self.ends[ALL] = b""
        self._points = self._corners
        self._first_cross = _NO_CROSSES
        # To the end of the last page in use.
        self._sorted_ends = 0
        self._sorted = False

    def begin_shape(self, edges: bytearray, meeting: list[int], corners: int) -> None:
        """Start again with these, given the first page's lines that meet at each corner."""
        self.clear()
        _, side, xs, ys, _, ends, _ = self._tools
        ends[ALL] = edges
        columns, rows = self._pages[0]
        for corner in range(corners):
            lines = meeting[corner]
            columns[xs[corner] // side] |= lines
            rows[ys[corner] // side] |= lines
        for at in range(_PAGE_ENDS, len(ends), 2):
            self._mark(at // 2, xs[ends[at]], ys[ends[at]], xs[ends[at + 1]], ys[ends[at + 1]])

    def rub_out(self, number: int) -> None:
        """One of the shape's edges."""
        rows = self._pages[number // PAGE_LINES][1]
        others = ~(FIRST_LINE >> number % PAGE_LINES)
        rows[self.ys[self.ends[2 * number]] // self._side] &= others
        rows[self.ys[self.ends[2 * number + 1]] // self._side] &= others

    def add(self, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        """A loose line. One for which there is no room is left out."""
        _, _, xs, ys, inks, ends, _ = self._tools
        point = self._points
        if point < len(xs):
            self._mark(len(ends) // 2, x0, y0, x1, y1)
            self._points = point + 2
            self._sorted = False
            inks[point // 2] = ink
            xs[point] = x0
            ys[point] = y0
            ends.append(point)
            point += 1
            xs[point] = x1
            ys[point] = y1
            ends.append(point)

    def _mark(self, number: int, x0: int, y0: int, x1: int, y1: int) -> None:
        """Put a line in the sets where it ends. `sort` fills in between."""
        columns, rows = self._pages[number // PAGE_LINES]
        bit = FIRST_LINE >> number % PAGE_LINES
        side = self._side
        columns[x0 // side] |= bit
        columns[x1 // side] |= bit
        rows[y0 // side] |= bit
        rows[y1 // side] |= bit

    def begin_crosses(self) -> None:
        """Each line added from now on is crossed by the other diagonal of its box."""
        self._first_cross = self._points

    def sort(self) -> int:
        """If the lines have changed, returns a bit for each tile that had some or now has."""
        if self._sorted:
            return 0
        self._sorted = True
        before = self.tiles
        tiles = 0
        self._sorted_ends = 0
        for columns, rows in self._pages:
            if self._sorted_ends >= len(self.ends):
                break
            self._sorted_ends += _PAGE_ENDS
            _spread(columns)
            _spread(rows)
            tile = 1
            for lines in rows:
                if not lines:
                    tile <<= TILES
                    continue
                for others in columns:
                    if lines & others:
                        tiles |= tile
                    tile <<= 1
        self.tiles = tiles
        return tiles | before

    def draw(self, onto: Picture, tile: int) -> int:
        """Onto a picture of that tile. Returns how many lines that was."""
        line, side, xs, ys, inks, ends, places = self._tools
        column = tile % TILES
        row = tile // TILES
        left = column * side
        top = row * side
        first_cross = self._first_cross
        count = 0
        first = self._sorted_ends
        while first:
            first -= _PAGE_ENDS
            columns, rows = self._pages[first // _PAGE_ENDS]
            lines = columns[column] & rows[row]
            while lines:
                count += 1
                lowest = lines & -lines
                lines ^= lowest
                at = first + places[lowest % _PRIME]
                a = ends[at]
                b = ends[at + 1]
                line(onto, xs[a] - left, ys[a] - top, xs[b] - left, ys[b] - top, inks[a >> 1])
                if a >= first_cross:
                    line(onto, xs[a] - left, ys[b] - top, xs[b] - left, ys[a] - top, inks[a >> 1])
        return count
