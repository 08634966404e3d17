"""The falling piece.

Its cubes are offsets from one of them, the pivot, kept in six lists: x, -x, y, -y, z and -z. An
orientation only says which list serves for each of the pit's axes, so a turn moves no cube.
"""

from __future__ import annotations

from bytecade.games.pit.constants import AXIS_BITS, AXIS_MASK, MOST_CUBES, NEGATED, UPRIGHT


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
                self.offsets[2 * axis + NEGATED][cube] = -offset
        self.orientation = UPRIGHT
        self.x = pieces[pivot]
        self.y = pieces[pivot + 1]
        self.z = pieces[pivot + 2]
