"""Text on the screen. It is kept as bytes, because walking a str allocates on a board."""

from __future__ import annotations

from struct import pack_into

from bytecade import TICKS_PER_SECOND, font
from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.buffers import ALL
from bytecade.screen import HALF_BUDGET, SEND_COST, pixel

belongs_to("kit", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Bytes, Screen

_SPACE = 32
_MINUS = 45
_ZERO = 48
_COLON = 58
_QUESTION_MARK = 63
_PLUS = 43
_NINE = 57
# What comparing a label's glyphs takes out of the frame's budget.
_COMPARE_COST = 2
# A label's text as UTF-8, with room for two bytes a letter on the widest line.
_ENCODED = bytearray(176)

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


def _letter(before: int, byte: int) -> int:
    """The code that a byte of UTF-8 gives, or -1 if another byte gives this character's."""
    if byte < 0xC0:
        return (before & 3) << 6 | byte & 63 if before & 0xFE == 0xC2 else -1
    return -1 if byte & 0xFE == 0xC2 else _QUESTION_MARK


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
        self.runs = [dots[n >> 2] + dots[n >> 1 & 1] + dots[n & 1] + gap for n in range(8)]

    def glyph(self, x: int, y: int, code: int) -> None:
        code = font.place(code)
        runs = self.runs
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
            for at in range(code * 5, code * 5 + 5):
                left = runs[font.SMALL[at] & 7]
                for _ in range(scale):
                    strip += left
        self.screen.put(x, y, self.advance, self.height, strip)

    def write(self, x: int, y: int, text: Bytes) -> None:
        before = 0
        for byte in text:
            code = byte if byte < 128 else _letter(before, byte)
            before = byte
            if code >= 0:
                self.glyph(x, y, code)
                x += self.advance


class Label:
    """A line of changing text. Only the glyphs that differ are sent."""

    @cold("show")
    def __init__(self, pen: Pen, x: int, y: int, length: int) -> None:
        screen = pen.screen
        screen.check(x, y, length * pen.advance, pen.height)
        screen.parts.append(self)
        self.stale = False
        self.length = length
        self._format = f"{length}s"
        self._text: object = None
        self.pen = pen
        self.x = x
        self.y = y
        # A zero is a blank, which is what `pack_into` pads with.
        self._wanted = bytearray(length)
        self._shown = bytearray(length)
        self._value = -1

    def forget(self) -> None:
        """Something else has wiped the text away."""
        pack_into(self._format, self._shown, 0, b"")
        self._clear()
        self.stale = False

    def resend(self) -> None:
        pack_into(self._format, self._shown, 0, b"")
        self.stale = True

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
        pack_into("176s", _ENCODED, 0, encoded)
        end = before = 0
        for byte in _ENCODED:
            code = byte if byte < 128 else _letter(before, byte)
            before = byte
            if not code or (code > 0 and end == len(wanted)):
                break
            if code > 0:
                wanted[end] = code
                end += 1
        if _ZERO <= code <= _NINE:
            # It is cut off in a number.
            while end and _ZERO <= wanted[end - 1] <= _NINE:
                end -= 1
            self._overflow(end)
        elif number >= 0:
            self._digits(end, number)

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
            at = self._digits(0, seconds // 60)
            if at + 3 > len(wanted) or wanted[at - 1] > _NINE:
                self._overflow(0)
            else:
                wanted[at] = _COLON
                wanted[at + 1] = _ZERO + seconds % 60 // 10
                wanted[at + 2] = _ZERO + seconds % 10

    def send_changes(self) -> None:
        """All or none, since half of one number and half of another would read as a third."""
        wanted = self._wanted
        shown = self._shown
        pen = self.pen
        screen = pen.screen
        cost = 0
        for at in range(len(wanted)):
            if wanted[at] != shown[at]:
                cost += pen.cost + SEND_COST
        if screen.budget < min(cost, HALF_BUDGET):
            return
        screen.budget -= _COMPARE_COST
        for at in range(len(wanted) if cost else 0):
            if wanted[at] != shown[at]:
                shown[at] = wanted[at]
                pen.glyph(self.x + at * pen.advance, self.y, wanted[at] or _SPACE)
                screen.budget -= pen.cost
        self.stale = False

    def _clear(self) -> bytearray:
        self.stale = self.pen.screen.stale = True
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
        if end + (unit > 0) > len(wanted) or unit > 3:
            self._overflow(start)
            return len(wanted)
        if unit:
            wanted[end] = b"KMG"[unit - 1]
        for at in range(end - 1, start - 1, -1):
            wanted[at] = _ZERO + value % 10
            value //= 10
        return end

    def _overflow(self, start: int) -> None:
        """Some of a number's digits would read as a smaller one."""
        for at in range(start, len(self._wanted)):
            self._wanted[at] = _PLUS
