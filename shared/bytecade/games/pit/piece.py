"""The falling piece.

Its cubes are offsets from one of them, the pivot, kept in six lists: x, -x, y, -y, z and -z. An
orientation only says which list serves for each of the pit's axes, so a turn moves no cube.
"""

from __future__ import annotations

from bytecade.games.pit.constants import MOST_CUBES

# Three bits for each of the pit's axes, x lowest.
UPRIGHT = 0 | 2 << 3 | 4 << 6


def turned(orientation: int, turn: int) -> int:
    """`turn` counts from 0 in the order of the actions: x, y, z, then back about each."""
    first = (turn + 1) % 3 * 3
    second = (turn + 2) % 3 * 3
    if turn > 2:
        first, second = second, first
    kept = orientation & 7 << turn % 3 * 3
    return kept | (orientation >> second & 7 ^ 1) << first | (orientation >> first & 7) << second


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
        first = start + 1
        least = pivot = -1
        for one in range(first, first + 3 * size, 3):
            spread = 0
            for at in range(3 * size):
                spread += abs(pieces[first + at] - pieces[one + at % 3])
            if least < 0 or spread < least:
                least = spread
                pivot = one
        for cube in range(MOST_CUBES):
            for axis in range(3):
                offset = pieces[first + cube % size * 3 + axis] - pieces[pivot + axis]
                self.offsets[2 * axis][cube] = offset
                self.offsets[2 * axis + 1][cube] = -offset
        self.orientation = UPRIGHT
        self.x = pieces[pivot]
        self.y = pieces[pivot + 1]
        self.z = pieces[pivot + 2]
