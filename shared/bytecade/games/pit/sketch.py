"""Lines sorted by the tiles that they may cross, so that a tile draws only its own."""

from __future__ import annotations

from array import array

from bytecade.buffers import ALL, roomy
from bytecade.games.pit.constants import TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Picture, Pixels

# Points and ends are counted in bytes.
_MOST_ENDS = 256
_NO_CROSSES = 256


class Sketch:
    """Each tile has a chain of links, and each link names a line. Earlier lines end up on top."""

    def __init__(self, pixels: Pixels, side: int, shared: int, lines: int, links: int) -> None:
        """The first `shared` points are for the owner to place, and to join through `ends`."""
        points = shared + 2 * lines
        self.xs = bytearray(points)
        self.ys = bytearray(points)
        # A line has the ink of its first point.
        self.inks = array("H", bytes(2 * points))
        # Two points for each line. At most six lines meet at a shared point.
        self.ends = roomy(min(_MOST_ENDS, 2 * lines + 6 * shared))
        self._line = pixels.line
        self._side = side
        self._shared = shared
        # Link 0 ends a chain.
        self._no_links = array("H", bytes(2 * TILES * TILES))
        self._first = array("H", self._no_links)
        self._next = array("H", bytes(2 * (links + TILES * TILES)))
        self._places = bytearray(links + TILES * TILES)
        self._most_links = links
        self.clear()

    def clear(self) -> None:
        self.ends[ALL] = b""
        self._first[ALL] = self._no_links
        self._points = self._shared
        self._first_cross = _NO_CROSSES
        # `tiles` has a bit for each tile with a chain.
        self.tiles = self._links = self._sorted = 0

    def add(self, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        """A line with points of its own. One for which there is no room is left out."""
        point = self._points
        xs = self.xs
        if point < len(xs):
            self._points = point + 2
            xs[point] = x0
            xs[point + 1] = x1
            self.ys[point] = y0
            self.ys[point + 1] = y1
            self.inks[point] = ink
            self.ends.append(point)
            self.ends.append(point + 1)

    def begin_crosses(self) -> None:
        """Each line added from now on is crossed by the other diagonal of its box."""
        self._first_cross = self._points

    def sort(self) -> int:
        """Chain the lines that are new. Returns a bit for each of their tiles."""
        xs = self.xs
        ys = self.ys
        ends = self.ends
        side = self._side
        first = self._first
        following = self._next
        places = self._places
        most = self._most_links
        link = self._links
        tiles = 0
        for at in range(self._sorted, len(ends), 2):
            if link >= most:
                break
            a = ends[at]
            b = ends[at + 1]
            left = xs[a] // side
            right = xs[b] // side
            if left > right:
                left, right = right, left
            top = ys[a] // side
            bottom = ys[b] // side
            if top > bottom:
                top, bottom = bottom, top
            tile = top * TILES + left
            last = bottom * TILES + right
            while tile <= last:
                link += 1
                places[link] = at
                following[link] = first[tile]
                first[tile] = link
                tiles |= 1 << tile
                # Along the box, and from its right side round to the left of its next row.
                tile += TILES - right + left if tile % TILES == right else 1
        self._sorted = len(ends)
        self._links = link
        self.tiles |= tiles
        return tiles

    def draw(self, picture: Picture, tile: int) -> int:
        """Returns how many lines that was."""
        line = self._line
        left = tile % TILES * self._side
        top = tile // TILES * self._side
        xs = self.xs
        ys = self.ys
        ends = self.ends
        inks = self.inks
        places = self._places
        following = self._next
        first_cross = self._first_cross
        link = self._first[tile]
        count = 0
        while link:
            count += 1
            at = places[link]
            a = ends[at]
            b = ends[at + 1]
            line(picture, xs[a] - left, ys[a] - top, xs[b] - left, ys[b] - top, inks[a])
            if a >= first_cross:
                line(picture, xs[a] - left, ys[b] - top, xs[b] - left, ys[a] - top, inks[a])
            link = following[link]
        return count
