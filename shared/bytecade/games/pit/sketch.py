"""Lines sorted by the tiles that they may cross, so that a tile draws only its own."""

from __future__ import annotations

from array import array

from bytecade.games.pit.constants import TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Picture, Pixels

# The most tiles that the box round one line can touch.
_MOST_TILES = 9


class Sketch:
    """Each tile has a chain of links, and each link names a line. Earlier lines end up on top."""

    def __init__(self, pixels: Pixels, side: int, lines: int, links: int) -> None:
        self._line = pixels.line
        self._side = side
        self._x0, self._y0, self._x1, self._y1 = (bytearray(lines) for _ in range(4))
        self._inks = array("H", bytes(2 * lines))
        # Link 0 ends a chain.
        self._first = array("H", bytes(2 * TILES * TILES))
        self._next = array("H", bytes(2 * links + 2))
        self._numbers = bytearray(links + 1)
        # `tiles` has a bit for each tile with a chain.
        self.tiles = self.lines = self.links = 0

    def clear(self) -> None:
        self.tiles = self.lines = self.links = 0

    def add(self, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        """A line for which there is no room is left out."""
        number = self.lines
        link = self.links
        if number == len(self._inks) or link + _MOST_TILES >= len(self._numbers):
            return
        self.lines = number + 1
        self._x0[number] = x0
        self._y0[number] = y0
        self._x1[number] = x1
        self._y1[number] = y1
        self._inks[number] = ink
        side = self._side
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        x0 //= side
        x1 //= side
        tiles = self.tiles
        first = self._first
        for row in range(y0 // side, y1 // side + 1):
            for tile in range(row * TILES + x0, row * TILES + x1 + 1):
                link += 1
                self._numbers[link] = number
                self._next[link] = first[tile] if tiles >> tile & 1 else 0
                first[tile] = link
                tiles |= 1 << tile
        self.tiles = tiles
        self.links = link

    def draw(self, picture: Picture, tile: int) -> None:
        line = self._line
        left = tile % TILES * self._side
        top = tile // TILES * self._side
        x0 = self._x0
        y0 = self._y0
        x1 = self._x1
        y1 = self._y1
        inks = self._inks
        numbers = self._numbers
        following = self._next
        link = self._first[tile] if self.tiles >> tile & 1 else 0
        while link:
            n = numbers[link]
            line(picture, x0[n] - left, y0[n] - top, x1[n] - left, y1[n] - top, inks[n])
            link = following[link]
