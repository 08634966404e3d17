"""Vertical scrolling in an ST7789 or an ILI9341, as the MIPI commands define it.

The controller has 320 lines of memory. VSCRDEF divides them into a top fixed area, a scrolling area
and a bottom fixed area. VSCSAD names the line that is shown first after the top area; the rest of
the scrolling area follows, wrapping round. Writing to memory is not affected.
"""

from __future__ import annotations

from struct import unpack

_VSCRDEF, _MADCTL, _VSCSAD = 0x33, 0x36, 0x37
_MY, _MV, _ML = 0x80, 0x20, 0x10
_LINES = 320


class Scrolling:
    """Stricter than the real thing: what a datasheet leaves undefined is an error."""

    def __init__(self, size: tuple[int, int], madctl: int | None) -> None:
        """With no `madctl`, nothing is known of the controller until that is sent."""
        self._size = size
        self._madctl = madctl
        self._top = self._start = 0
        self._area = _LINES

    @property
    def is_shifted(self) -> bool:
        return (self._start - self._top) % self._area != 0

    def take(self, command: int, data: bytes) -> bool:
        """Returns whether that command may have moved the picture."""
        if command == _MADCTL:
            self._madctl = data[0]
        elif command == _VSCRDEF:
            top, area, bottom = unpack(">HHH", data)
            if self._madctl is None or self._madctl & _ML:
                raise ValueError("this display is not known to scroll")
            if not area or top + area + bottom != _LINES:
                raise ValueError(f"the areas {top}, {area} and {bottom} do not make {_LINES} lines")
            self._top, self._area = top, area
        elif command == _VSCSAD:
            (self._start,) = unpack(">H", data)
            if not 0 <= self._start - self._top < self._area:
                raise ValueError(f"line {self._start} is not in the scrolling area")
        return command in (_VSCRDEF, _VSCSAD)

    def seen(self, pixels: bytearray) -> bytearray:
        """Two bytes a pixel, row after row of addresses. Unless it is shifted, this is no copy."""
        if not self.is_shifted:
            return pixels
        width, height = self._size
        madctl = self._madctl or 0
        first = self._top
        shift = (self._start - first) % self._area
        if madctl & _MY:
            # Address 0 is the last line.
            first, shift = _LINES - first - self._area, self._area - shift
        # With MV a line is a column of addresses, and otherwise a row.
        line, step = (2, 2 * width) if madctl & _MV else (2 * width, len(pixels))
        if first + self._area > (width if madctl & _MV else height):
            raise ValueError("lines that are not on the glass have been scrolled onto it")
        seen = bytearray(pixels)
        stored = memoryview(pixels)
        for start in range(first * line, len(pixels), step):
            cut, end = start + shift * line, start + self._area * line
            seen[start : start + end - cut] = stored[cut:end]
            seen[start + end - cut : end] = stored[start:cut]
        return seen
