"""The falling piece, and the three sets that it comes from.

Its cubes are offsets from one of them, the pivot, kept in six lists: x, -x, y, -y, z and -z. An
orientation only says which list serves for each of the pit's axes, so a turn moves no cube.
"""

from __future__ import annotations

from bytecade._marks import belongs_to, cold

belongs_to("game")

# Places in `Piece.offsets`. Each of these is followed by its negation.
PLUS_X = 0
PLUS_Y = 2
PLUS_Z = 4
NEGATED = 1
# An orientation names one of those lists for each of the pit's axes, in a field of its own.
AXIS_BITS = 3
AXIS_MASK = 7
Y_SHIFT = 3
Z_SHIFT = 6
UPRIGHT = PLUS_X | PLUS_Y << Y_SHIFT | PLUS_Z << Z_SHIFT

MOST_CUBES = 5
# A shape is a count, then a byte for each cube, with its x, y and z as digits in base MOST_CUBES.
PIECE_BYTES = 1 + MOST_CUBES

# Each piece lies as it enters the pit.
# Rows run from y = 0 upward. `#` is a cube in the lower layer, `^` one in the upper, `8` both.
# They are bytes, because a board searches all its names for each string that it makes.
SETS = {
    "flat": b"# ## ##/#. ### ##/## ###/#.. ###/.#. ##./.##",
    "basic": b"##/#. ###/#.. ###/.#. ##./.## 8#/#. 8#/.# #8/#.",
    "extended": (
        b"# ## ##/#. ### ##/## ###/#.. ###/.#. ##./.## #### 8#/#. 8#/.# #8/#. ###/#../#.. "
        b"###/##. ###/#.# ####/#... #../###/..# ###/.#./.#. ##./.##/.#. ####/.#.. ##./.##/..# "
        b"###./..## ##### .#./###/.#. 8#/## 8##/#.. 8^/## 8##/.#. 8#./.## 8##/..# ###/8.. "
        b"#8#/#.. ##8/#.. #8#/.#. #8./.## ###/.8. ###/..8 ^8./.## .8#/##. .8^/##. .#8/##. "
    ),
}
_LAYERS = {ord("."): (), ord("#"): (0,), ord("^"): (1,), ord("8"): (0, 1)}


def packed(x: int, y: int, z: int) -> int:
    return x + MOST_CUBES * (y + MOST_CUBES * z)


@cold("setup")
def pieces(pictures: bytes, narrowest: int) -> bytes:
    """PIECE_BYTES for each. A piece longer than the pit's narrower side is left out."""
    found = bytearray()
    blank = bytes(PIECE_BYTES)
    for picture in pictures.split():
        rows = picture.split(b"/")
        if max(len(rows), len(rows[0])) <= narrowest:
            start = len(found)
            found += blank
            for y, row in enumerate(rows):
                for x in range(len(row)):
                    for z in _LAYERS[row[x]]:
                        found[start] += 1
                        found[start + found[start]] = packed(x, y, z)
    return bytes(found)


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
    @cold("setup")
    def __init__(self) -> None:
        # A small piece repeats its first cube, so that the lists never change length.
        self.offsets = [[0] * MOST_CUBES for _ in range(6)]
        self.xs, _, self.ys, _, self.zs, _ = self.offsets
        self.size = 0
        self.orientation = UPRIGHT
        self.x = self.y = self.z = 0

    def shape(self, pieces: bytes, start: int) -> None:
        """Become one of `pieces`. The pivot is the cube nearest all the others."""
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
