"""The three sets of pieces, each lying as it enters the pit."""

from __future__ import annotations

from bytecade.games.pit.constants import PIECE_BYTES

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
_LOWER = 35
_UPPER = 94
_BOTH = 56


def pieces(name: str, narrowest: int) -> bytes:
    """PIECE_BYTES for each: how many cubes, then each one's x, y and z.

    A piece longer than the pit's narrower side is left out.
    """
    found = bytearray()
    for picture in SETS[name].split():
        rows = picture.split(b"/")
        if max(len(rows), len(rows[0])) <= narrowest:
            cubes = []
            for y, row in enumerate(rows):
                for x, mark in enumerate(row):
                    if mark == _LOWER or mark == _BOTH:
                        cubes += [x, y, 0]
                    if mark == _UPPER or mark == _BOTH:
                        cubes += [x, y, 1]
            found += bytes([len(cubes) // 3] + cubes) + bytes(PIECE_BYTES - 1 - len(cubes))
    return bytes(found)
