"""Lines sorted by the tiles that they may cross, so that a tile draws only its own."""

from __future__ import annotations

from array import array

from bytecade.buffers import ALL, roomy
from bytecade.pit.words import TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.ports import Pixels


class Sketch:
    def __init__(self, pixels: Pixels, side: int, capacity: int) -> None:
        self._line = pixels.line
        self._side = side
        self._x0, self._y0, self._x1, self._y1 = (bytearray(capacity) for _ in range(4))
        self._inks = array("H", bytes(2 * capacity))
        self._count = 0
        self.buckets = [roomy(capacity) for _ in range(TILES * TILES)]
        # A bit for each tile that has a line.
        self.tiles = 0

    def clear(self) -> None:
        tiles = self.tiles
        for bucket in self.buckets:
            if tiles & 1:
                bucket[ALL] = b""
            tiles >>= 1
        self.tiles = self._count = 0

    def add(self, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        number = self._count
        if number == len(self._inks):
            return
        self._count = number + 1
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
        for row in range(y0 // side, y1 // side + 1):
            for tile in range(row * TILES + x0, row * TILES + x1 + 1):
                self.buckets[tile].append(number)
                self.tiles |= 1 << tile

    def draw(self, picture: Any, tile: int) -> None:
        line = self._line
        left = tile % TILES * self._side
        top = tile // TILES * self._side
        x0 = self._x0
        y0 = self._y0
        x1 = self._x1
        y1 = self._y1
        inks = self._inks
        for n in self.buckets[tile]:
            line(picture, x0[n] - left, y0[n] - top, x1[n] - left, y1[n] - top, inks[n])
