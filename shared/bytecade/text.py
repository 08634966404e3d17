"""Text on the screen. It is kept as bytes, because walking a str allocates on a board."""

from __future__ import annotations

from struct import pack_into

from bytecade import TICKS_PER_SECOND, font
from bytecade._marks import IN_PLAY, belongs_to
from bytecade.buffers import ALL
from bytecade.screen import pixel

belongs_to("kit", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Bytes, Screen

_SPACE = 32
_MINUS = 45
_ZERO = 48
_COLON = 58
_QUESTION_MARK = 63
_SMALL_A = 97
_LAST = 122
_TO_CAPITAL = 32
# What comparing a label's glyphs takes out of the frame's budget.
_COMPARE_COST = 2

try:
    # MicroPython lends a str's bytes as they lie. Any other Python has to encode it.
    memoryview("")  # type: ignore[arg-type]
    _must_encode = False
except TypeError:
    _must_encode = True


def clock(ticks: int) -> str:
    """As minutes, seconds and hundredths. This allocates."""
    seconds = ticks // TICKS_PER_SECOND
    hundredths = ticks % TICKS_PER_SECOND * 100 // TICKS_PER_SECOND
    return f"{seconds // 60}:{seconds % 60:02}.{hundredths:02}"


class Pen:
    """One font at one size in one pair of colours. A glyph brings its own background."""

    def __init__(self, screen: Screen, scale: int, ink: int, paper: int, large: bool) -> None:
        self.ink = ink
        self.paper = paper
        self.large = large
        self.advance = (6 if large else 4) * scale
        self.height = (7 if large else 5) * scale
        self.screen = screen
        # What making one glyph takes out of the frame's budget.
        self.cost = (2 if large else 1) * (scale + 1)
        self._scale = scale
        dots = (pixel(paper) * scale, pixel(ink) * scale)
        gap = b"" if large else dots[0]
        # Every pattern of three dots. A large glyph's row is two of them, a small one's is one.
        self._runs = [dots[n >> 2] + dots[n >> 1 & 1] + dots[n & 1] + gap for n in range(8)]

    def glyph(self, x: int, y: int, code: int) -> None:
        code = (code if _SPACE <= code <= _LAST else _QUESTION_MARK) - _SPACE
        runs = self._runs
        scale = self._scale
        strip = self.screen.strip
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
            if code >= _SMALL_A - _SPACE:
                code -= _TO_CAPITAL
            for at in range(code * 5, code * 5 + 5):
                left = runs[font.SMALL[at] & 7]
                for _ in range(scale):
                    strip += left
        self.screen.put(x, y, self.advance, self.height, strip)

    def write(self, x: int, y: int, text: Bytes) -> None:
        for code in text:
            self.glyph(x, y, code)
            x += self.advance


class Label:
    """A line of changing text. Only the glyphs that differ are sent."""

    def __init__(self, pen: Pen, x: int, y: int, length: int) -> None:
        screen = pen.screen
        screen.check(x, y, length * pen.advance, pen.height)
        screen.parts.append(self)
        self.stale = False
        self.length = length
        self._format = f"{length}s"
        self._text: object = None
        self._pen = pen
        self._x = x
        self._y = y
        # A zero is a blank, which is what `pack_into` pads with.
        self._wanted = bytearray(length)
        self._shown = bytearray(length)
        self._value = -1

    def forget(self) -> None:
        """Something else has wiped the text away."""
        pack_into(self._format, self._shown, 0, b"")
        self._clear()
        self.stale = False

    def hide(self) -> None:
        pass

    def text(self, text: str | bytes, number: int = -1) -> None:
        """Show text, with a number after it if one is given."""
        if text == self._text and number == self._value:
            return
        wanted = self._clear()
        self._text = text
        self._value = number
        encoded = text.encode() if _must_encode and isinstance(text, str) else text
        pack_into(self._format, wanted, 0, encoded)
        if 0 <= number and len(text) < len(wanted):
            self._digits(len(text), number)

    def number(self, value: int) -> None:
        if value != self._value or self._text != b"":
            wanted = self._clear()
            wanted[0] = _MINUS
            self._text = b""
            self._value = value
            self._digits(int(value < 0), abs(value))

    def clock(self, seconds: int) -> None:
        if seconds != self._value or self._text is not None:
            wanted = self._clear()
            self._value = seconds
            at = self._digits(0, min(seconds // 60, 999))
            wanted[at] = _COLON
            wanted[at + 1] = _ZERO + seconds % 60 // 10
            wanted[at + 2] = _ZERO + seconds % 10

    def send_changes(self) -> None:
        wanted = self._wanted
        shown = self._shown
        pen = self._pen
        screen = pen.screen
        screen.budget -= _COMPARE_COST
        for at in range(len(wanted)):
            if wanted[at] != shown[at]:
                shown[at] = wanted[at]
                pen.glyph(self._x + at * pen.advance, self._y, wanted[at] or _SPACE)
                screen.budget -= pen.cost
                if screen.budget <= 0:
                    return
        self.stale = False

    def _clear(self) -> bytearray:
        self.stale = self._pen.screen.stale = True
        self._value = -1
        self._text = None
        pack_into(self._format, self._wanted, 0, b"")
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
