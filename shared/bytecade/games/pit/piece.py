"""The falling piece.

Its cubes are offsets from one of them, the pivot, kept in six lists: x, -x, y, -y, z and -z. An
orientation only says which list serves for each of the pit's axes, so a turn moves no cube.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.constants import AXIS_BITS, AXIS_MASK, MOST_CUBES, NEGATED, UPRIGHT

belongs_to("game")


def turned(orientation: int, turn: int) -> int:
    """`turn` counts from 0 in the order of the actions: x, y, z, then back about each."""
    # It carries the first of the other two axes onto the second.
    first = (turn + 1) % 3 * AXIS_BITS
    second = (turn + 2) % 3 * AXIS_BITS
    if turn >= 3:
        first, second = second, first
    kept = orientation & AXIS_MASK << turn % 3 * AXIS_BITS
    along_first = orientation >> first & AXIS_MASK
    along_second = orientation >> second & AXIS_MASK
    return kept | (along_second ^ NEGATED) << first | along_first << second


class Piece:
    def __init__(self) -> None:
        # A small piece repeats its first cube, so that the lists never change length.
        self.offsets = [[0] * MOST_CUBES for _ in range(6)]
        self.size = 0
        self.orientation = UPRIGHT
        self.x = self.y = self.z = 0

    def shape(self, pieces: bytes, start: int) -> None:
        """Become one of `sets.pieces`. The pivot is the cube nearest all the others."""
        self.size = size = pieces[start]
        xs, minus_xs, ys, minus_ys, zs, minus_zs = self.offsets
        for cube in range(MOST_CUBES):
            place = pieces[start + 1 + cube % size]
            xs[cube] = place % MOST_CUBES
            ys[cube] = place // MOST_CUBES % MOST_CUBES
            zs[cube] = place // (MOST_CUBES * MOST_CUBES)
        least = -1
        for one in range(size):
            x, y, z = xs[one], ys[one], zs[one]
            spread = 0
            for cube in range(size):
                spread += abs(xs[cube] - x) + abs(ys[cube] - y) + abs(zs[cube] - z)
            if least < 0 or spread < least:
                least = spread
                self.x, self.y, self.z = x, y, z
        for cube in range(MOST_CUBES):
            minus_xs[cube] = x = self.x - xs[cube]
            minus_ys[cube] = y = self.y - ys[cube]
            minus_zs[cube] = z = self.z - zs[cube]
            xs[cube], ys[cube], zs[cube] = -x, -y, -z
        self.orientation = UPRIGHT
