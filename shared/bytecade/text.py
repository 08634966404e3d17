"""Text on the screen. It is bytes, not str: walking a str allocates on a board."""

from __future__ import annotations

from bytecade import font
from bytecade.buffers import ALL
from bytecade.screen import pixel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.shell.ports import Bytes

_SPACE = 32
_ZERO = 48
_LAST = 90


class Pen:
    """One font at one size in one pair of colours. A glyph brings its own background."""

    def __init__(self, screen: Screen, scale: int, ink: int, paper: int, large: bool) -> None:
        self.ink = ink
        self.paper = paper
        self.large = large
        self.advance = (6 if large else 4) * scale
        self.height = (7 if large else 5) * scale
        # What one glyph takes out of the frame's budget.
        self.cost = 5 + (4 if large else 2) * scale
        self._screen = screen
        self._scale = scale
        dots = (pixel(paper) * scale, pixel(ink) * scale)
        gap = b"" if large else dots[0]
        # Every pattern of three dots. A large glyph's row is two of them, a small one's is one.
        self._runs = [dots[n >> 2] + dots[n >> 1 & 1] + dots[n & 1] + gap for n in range(8)]

    def glyph(self, x: int, y: int, code: int) -> None:
        code = (code if _SPACE <= code <= _LAST else 63) - _SPACE
        runs = self._runs
        scale = self._scale
        strip = self._screen.strip
        strip[ALL] = b""
        if self.large:
            for at in range(code * 7, code * 7 + 7):
                row = font.LARGE[at]
                left = runs[row >> 2]
                right = runs[row << 1 & 7]
                for _ in range(scale):
                    strip += left
                    strip += right
        else:
            for at in range(code * 5, code * 5 + 5):
                left = runs[font.SMALL[at] & 7]
                for _ in range(scale):
                    strip += left
        self._screen.put(x, y, self.advance, self.height, strip)

    def write(self, x: int, y: int, text: Bytes) -> None:
        for code in text:
            self.glyph(x, y, code)
            x += self.advance


class Label:
    """A line of changing text. Only the glyphs that differ are sent."""

    def __init__(self, pen: Pen, x: int, y: int, length: int) -> None:
        self.stale = False
        self.length = length
        self._pen = pen
        self._x = x
        self._y = y
        self._blank = b" " * length
        self._wanted = bytearray(self._blank)
        self._shown = bytearray(self._blank)
        self._value = -1

    def forget(self) -> None:
        """Something else has wiped the text away."""
        self._shown[ALL] = self._blank
        self._clear()
        self.stale = False

    def text(self, text: Bytes, number: int = -1) -> None:
        """Show text, with a number after it if one is given."""
        wanted = self._clear()
        count = min(len(text), len(wanted))
        for at in range(count):
            wanted[at] = text[at]
        if 0 <= number and count < len(wanted):
            self._digits(count, number)

    def number(self, value: int) -> None:
        if value != self._value:
            self._clear()
            self._value = value
            self._digits(0, value)

    def clock(self, seconds: int) -> None:
        if seconds != self._value:
            wanted = self._clear()
            self._value = seconds
            at = self._digits(0, min(seconds // 60, 999))
            wanted[at] = 58
            wanted[at + 1] = _ZERO + seconds % 60 // 10
            wanted[at + 2] = _ZERO + seconds % 10

    def draw(self, budget: int) -> int:
        """Send changed glyphs while the budget lasts, and return what is left of it."""
        wanted = self._wanted
        shown = self._shown
        pen = self._pen
        budget -= 3
        for at in range(len(wanted)):
            if wanted[at] != shown[at]:
                if budget <= 0:
                    return budget
                shown[at] = wanted[at]
                pen.glyph(self._x + at * pen.advance, self._y, wanted[at])
                budget -= pen.cost
        self.stale = False
        return budget

    def _clear(self) -> bytearray:
        self.stale = True
        self._value = -1
        self._wanted[ALL] = self._blank
        return self._wanted

    def _digits(self, start: int, value: int) -> int:
        """Write a number, in thousands or millions if it would not fit. Returns where it ends."""
        wanted = self._wanted
        end = start + 1
        rest = value
        while rest > 9:
            rest //= 10
            end += 1
        unit = 0
        while end + (unit > 0) > len(wanted) and end - start > 3:
            value //= 1000
            end -= 3
            unit += 1
        end = min(end, len(wanted))
        if unit and end < len(wanted):
            wanted[end] = b"KMG"[unit - 1]
        for at in range(end - 1, start - 1, -1):
            wanted[at] = _ZERO + value % 10
            value //= 10
        return end
