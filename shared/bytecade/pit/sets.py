"""The three sets of pieces, each lying as it enters the pit."""

from __future__ import annotations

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


def pieces(name: str, narrowest: int) -> list[bytes]:
    """x, y and z of each cube. A piece longer than the pit's narrower side is left out."""
    found = []
    for picture in SETS[name].split():
        rows = picture.split("/")
        cubes = bytearray()
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                for z in range(2):
                    if ".#^8".index(mark) >> z & 1:
                        cubes.extend(bytes((x, y, z)))
        if max(len(rows), len(rows[0])) <= narrowest:
            found.append(bytes(cubes))
    return found
