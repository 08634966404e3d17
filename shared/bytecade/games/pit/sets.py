"""The three sets of pieces, each lying as it enters the pit."""

from __future__ import annotations

from bytecade.games.pit.constants import PIECE_BYTES

# Rows run from y = 0 upward. `#` is a cube in the lower layer, `^` one in the upper, `8` both.
SETS = {
    "flat": "# ## ##/#. ### ##/## ###/#.. ###/.#. ##./.##",
    "basic": "##/#. ###/#.. ###/.#. ##./.## 8#/#. 8#/.# #8/#.",
    "extended": (
        "# ## ##/#. ### ##/## ###/#.. ###/.#. ##./.## #### 8#/#. 8#/.# #8/#. ###/#../#.. "
        "###/##. ###/#.# ####/#... #../###/..# ###/.#./.#. ##./.##/.#. ####/.#.. ##./.##/..# "
        "###./..## ##### .#./###/.#. 8#/## 8##/#.. 8^/## 8##/.#. 8#./.## 8##/..# ###/8.. "
        "#8#/#.. ##8/#.. #8#/.#. #8./.## ###/.8. ###/..8 ^8./.## .8#/##. .8^/##. .#8/##. "
    ),
}


def pieces(name: str, narrowest: int) -> bytes:
    """PIECE_BYTES for each: how many cubes, then each one's x, y and z.

    A piece longer than the pit's narrower side is left out.
    """
    found = b""
    for picture in SETS[name].split():
        rows = picture.split("/")
        cubes = bytearray()
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                for z in range(2):
                    if ".#^8".index(mark) >> z & 1:
                        cubes.extend(bytes((x, y, z)))
        if max(len(rows), len(rows[0])) <= narrowest:
            found += bytes((len(cubes) // 3,)) + cubes + bytes(PIECE_BYTES - 1 - len(cubes))
    return found
