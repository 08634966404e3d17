"""The three sets of pieces, each lying as it enters the pit."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.constants import MOST_CUBES, PIECE_BYTES

belongs_to("pieces")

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


def pieces(name: str, narrowest: int) -> bytes:
    """PIECE_BYTES for each. A piece longer than the pit's narrower side is left out."""
    found = bytearray()
    blank = bytes(PIECE_BYTES)
    for picture in SETS[name].split():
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
