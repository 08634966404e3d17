"""`bytecade.screen.Scroller`, for an ST7789 or an ILI9341 that refreshes from the top (ML is 0)."""

from __future__ import annotations

from struct import pack, pack_into

from bytecade_firmware import at_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_DEFINE = 0x33
_START_AT = 0x37
# Both have this many lines of memory, however few the glass shows, and scroll along them.
_LINES = 320
# In MADCTL: whether x runs along those lines, and whether addresses run against them.
_EXCHANGE = 0x20
_MIRROR_LINES = 0x80


class Scroller:
    def __init__(self, send: Callable[[int, bytes | bytearray], None], madctl: int) -> None:
        self.is_across = bool(madctl & _EXCHANGE)
        self._send = send
        self._is_mirrored = bool(madctl & _MIRROR_LINES)
        self._line = bytearray(2)
        self._first = self._length = 0
        at_exit.append(self.end)

    def start(self, first: int, length: int) -> None:
        self._first = _LINES - first - length if self._is_mirrored else first
        self._length = length
        self._send(_DEFINE, pack(">HHH", self._first, length, _LINES - self._first - length))
        self.shift(0)

    def shift(self, offset: int) -> None:
        line = self._first + (-offset if self._is_mirrored else offset) % self._length
        pack_into(">H", self._line, 0, line)
        self._send(_START_AT, self._line)

    def end(self) -> None:
        """As the controller was at power-up."""
        if self._length:
            self.shift(0)
            self.start(0, _LINES)
            self._length = 0
