"""Rectangles of pixels, sent straight to the display controller."""

from __future__ import annotations

from struct import pack, pack_into

from bytecade.buffers import ALL, roomy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.shell.ports import Bytes

# The MIPI commands that every supported controller shares.
COLUMNS = 0x2A
ROWS = 0x2B
WRITE = 0x2C

# Drawing is rationed in units of about 0.1 ms on a 125 MHz RP2040.
FRAME_BUDGET = 64

# Enough for the largest glyph, and for two rows of any display.
_STRIP_PIXELS = 704


def rgb565(colour: int) -> int:
    return colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F


def pixel(colour: int) -> bytes:
    """0xRRGGBB as the display takes it."""
    return pack(">H", rgb565(colour))


def span(start: int, size: int) -> bytes:
    """A ready argument for COLUMNS or ROWS."""
    return pack(">HH", start, start + size - 1)


def scale_for(width: int, height: int) -> int:
    """Art is drawn for 128 pixels, and doubled where there is room."""
    return 2 if min(width, height) >= 240 else 1


class Screen:
    def __init__(self, width: int, height: int, send: Callable[[int, Any], None]) -> None:
        self.width = width
        self.height = height
        self.send = send
        self.scale = scale_for(width, height)
        # `send` takes no length, so whoever draws joins pixels here to the exact size.
        self.strip = roomy(_STRIP_PIXELS * 2)
        self._span = bytearray(4)
        self._pixel = bytearray(2)

    def put(self, x: int, y: int, width: int, height: int, pixels: Bytes) -> None:
        send = self.send
        edges = self._span
        pack_into(">HH", edges, 0, x, x + width - 1)
        send(COLUMNS, edges)
        pack_into(">HH", edges, 0, y, y + height - 1)
        send(ROWS, edges)
        send(WRITE, pixels)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width <= 0 or height <= 0:
            return
        rows = min(height, _STRIP_PIXELS // width)
        strip = self._run(colour, rows * width)
        last = y + height - rows
        while y < last:
            self.put(x, y, width, rows, strip)
            y += rows
        # The last band may overlap the one before, which saves making a shorter strip.
        self.put(x, last, width, rows, strip)

    def _run(self, colour: int, count: int) -> bytearray:
        """`count` pixels of one colour, made by doubling."""
        strip = self.strip
        one = self._pixel
        pack_into(">H", one, 0, rgb565(colour))
        strip[ALL] = one
        bit = 512
        while bit > count:
            bit >>= 1
        while bit > 1:
            bit >>= 1
            strip.extend(strip)
            if count & bit:
                strip += one
        return strip
