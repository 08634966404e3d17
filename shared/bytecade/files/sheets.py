"""Cuts a picture into tiles."""

from __future__ import annotations

from array import array
from struct import unpack

from bytecade._marks import belongs_to
from bytecade.buffers import ALL, roomy
from bytecade.files.layout import (
    MOST_NARROW_COLOURS,
    SHEET,
    SHEET_HEADER,
    SHEET_HEADER_BYTES,
    SHEET_MAGIC,
)
from bytecade.files.opening import damaged, open_beside
from bytecade.screen import pixel

belongs_to("sheet")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

# The least change of green, in a pixel's second byte. It keeps a colour from being the clear one.
_FAINTEST = 0x20


def read_sheet(name: str, width: int, height: int, scale: int, clear: int) -> list[bytes]:
    """Each tile's pixels. Tiles that are alike, such as the blank ones at its end, share them."""
    with open_beside(name, SHEET, SHEET_MAGIC) as file:
        across, down, count = unpack(SHEET_HEADER, _read(file, name, SHEET_HEADER_BYTES))
        if width < 1 or height < 1 or across % width or down % height:
            raise ValueError(f"{name} is {across}x{down}, and not whole tiles of {width}x{height}")
        runs = _runs(_read(file, name, 2 * count), pixel(clear), scale)
        is_wide = count > MOST_NARROW_COLOURS
        # Joined in place: garbage between the tiles would leave the heap in crumbs.
        row = roomy(2 * width * scale)
        tile = roomy(2 * width * height * scale * scale)
        known: dict[bytes, bytes] = {}
        made = []
        for _ in range(down // height):
            data = _read(file, name, across * height << is_wide)
            band: Sequence[int] = array("H", data) if is_wide else data
            for left in range(0, across, width):
                tile[ALL] = b""
                for start in range(left, len(band), across):
                    row[ALL] = b""
                    for at in range(start, start + width):
                        row += runs[band[at]]
                    for _ in range(scale):
                        tile += row
                pixels = bytes(tile)
                made.append(known.setdefault(pixels, pixels))
    return made


def _read(file: BinaryIO, name: str, count: int) -> bytes:
    data = file.read(count)
    if len(data) != count:
        raise damaged(name)
    return data


def _runs(palette: bytes, clear: bytes, scale: int) -> list[bytes]:
    """For each colour, the pixels that one of the picture's takes across."""
    runs = [clear * scale]
    for at in range(0, len(palette), 2):
        colour = palette[at : at + 2]
        runs.append(
            (bytes((clear[0], clear[1] ^ _FAINTEST)) if colour == clear else colour) * scale
        )
    return runs
