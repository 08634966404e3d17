"""Text and panels for menus. Places are in pixels; `unit` is one pixel of a 120-pixel design."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.text import Pen

belongs_to("menus", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.themes import Theme

ROW_UNITS = 10
SMALL_LINE_UNITS = 7
# Small glyphs that fit a line of the narrowest menu.
SMALL_COLUMNS = 28
# Each takes 400 bytes, and a third of a millisecond to make again.
_MOST_PENS = 2


def wrap(text: str, columns: int) -> list[str]:
    lines = []
    for paragraph in text.split("\n") if text else ():
        line = ""
        for word in paragraph.split():
            if line and len(line) + 1 + len(word) > columns:
                lines.append(line)
                line = ""
            while len(word) > columns:
                lines.append(word[:columns])
                word = word[columns:]
            line += " " + word if line else word
        lines.append(line)
    return lines


class Painter:
    ENDS_WITH_MENUS = True

    def __init__(self, screen: Screen, theme: Theme) -> None:
        self.screen = screen
        self.theme = theme
        self.unit = unit = screen.scale
        # Menus keep to a centred column, and to a height that every display has.
        self.width = min(screen.width - 6 * unit, 140 * unit)
        self.left = (screen.width - self.width) // 2
        self.top = (screen.height - 120 * unit) // 2
        self._pens: dict[tuple[int, int, bool, int], Pen] = {}

    def clear(self) -> None:
        self.screen.clear(self.theme.paper)

    def outline(self, x: int, y: int, width: int, height: int, thick: int, colour: int) -> None:
        """A frame just outside the given box."""
        self.screen.fill(x - thick, y - thick, width + 2 * thick, thick, colour)
        self.screen.fill(x - thick, y + height, width + 2 * thick, thick, colour)
        self.screen.fill(x - thick, y, thick, height, colour)
        self.screen.fill(x + width, y, thick, height, colour)

    def pen(self, ink: int, paper: int, large: bool = True, zoom: int = 1) -> Pen:
        key = (ink, paper, large, zoom)
        if key not in self._pens:
            if len(self._pens) == _MOST_PENS:
                self.drop_pens()
            self._pens[key] = Pen(self.screen, self.unit * zoom, ink, paper, large)
        return self._pens[key]

    def drop_pens(self) -> None:
        self._pens.clear()

    def line(self, pen: Pen, x: int, y: int, width: int, left: str, right: str | None) -> None:
        """Text at both ends of a line, or centred if `right` is None. Each pixel is sent once.

        What is too long goes into small type, and what is too long for that is cut short.
        """
        first, last = left.upper(), (right or "").upper()
        room = width // pen.advance
        if len(first) + len(last) + bool(last) > room and pen.large:
            self.screen.fill(x, y, width, pen.height, pen.paper)
            pen = self.pen(pen.ink, pen.paper, False)
            y += self.unit
            room = width // pen.advance
        if len(first) + len(last) + bool(last) > room:
            last = last[:room]
            first = first[: max(0, room - len(last) - bool(last))]
        end = x + width
        spare = width - (len(first) + len(last)) * pen.advance
        before = min(spare, (spare + self.unit) // 2) if right is None else 0
        for gap, text in ((before, first), (spare if last else 0, last)):
            self.screen.fill(x, y, gap, pen.height, pen.paper)
            pen.write(x + gap, y, text.encode())
            x += gap + len(text) * pen.advance
        self.screen.fill(x, y, end - x, pen.height, pen.paper)

    def centred(self, y: int, text: str, ink: int, large: bool = True) -> None:
        self.line(self.pen(ink, self.theme.paper, large), self.left, y, self.width, text, None)

    def row(
        self, y: int, left: str, right: str | None, lit: bool, pad: int = 1, ink: int = -1
    ) -> None:
        """A line of a list, as a bar if it is `lit`. `pad` is the units round its text."""
        theme = self.theme
        unit = self.unit
        paper = theme.accent if lit else theme.paper
        pen = self.pen(theme.well if lit else theme.ink if ink < 0 else ink, paper)
        x = self.left + 3 * unit
        width = self.width - 6 * unit
        self.outline(x, y + pad * unit, width, pen.height, pad * unit, paper)
        self.line(pen, x, y + pad * unit, width, left, right)

    def heading(self, text: str) -> int:
        """Clear the screen and title it. Returns where the rest begins."""
        unit = self.unit
        self.clear()
        self.centred(self.top + 3 * unit, text, self.theme.accent)
        self.screen.fill(self.left, self.top + 13 * unit, self.width, unit, self.theme.frame)
        return self.top + 16 * unit

    def footer(self, text: str, ink: int = -1) -> None:
        self.centred(self.top + 112 * self.unit, text, self.theme.dim if ink < 0 else ink, False)
