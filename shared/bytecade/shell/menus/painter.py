"""Text and panels for menus. Places are in pixels; `unit` is one pixel of a 128-pixel design."""

from __future__ import annotations

from bytecade.text import Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.themes import Theme

ROW_UNITS = 11


def wrap(text: str, columns: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + 1 + len(word) <= columns:
            lines[-1] += " " + word
            continue
        for at in range(0, len(word), columns):
            lines.append(word[at : at + columns])
    return lines[1:]


class Painter:
    def __init__(self, screen: Screen, theme: Theme) -> None:
        self.screen = screen
        self.theme = theme
        self.unit = unit = screen.scale
        # Menus keep to a centred column, and to a height that every display has.
        self.width = min(screen.width - 4 * unit, 140 * unit)
        self.left = (screen.width - self.width) // 2
        self.top = (screen.height - 120 * unit) // 2
        self._pens: dict[tuple[int, int, bool, int], Pen] = {}

    def clear(self) -> None:
        self.screen.fill(0, 0, self.screen.width, self.screen.height, self.theme.paper)

    def outline(self, x: int, y: int, width: int, height: int, thick: int, colour: int) -> None:
        """A frame just outside the given box."""
        self.screen.fill(x - thick, y - thick, width + 2 * thick, thick, colour)
        self.screen.fill(x - thick, y + height, width + 2 * thick, thick, colour)
        self.screen.fill(x - thick, y, thick, height, colour)
        self.screen.fill(x + width, y, thick, height, colour)

    def pen(self, ink: int, paper: int, large: bool = True, zoom: int = 1) -> Pen:
        key = (ink, paper, large, zoom)
        if key not in self._pens:
            self._pens[key] = Pen(self.screen, self.unit * zoom, ink, paper, large)
        return self._pens[key]

    def line(self, pen: Pen, x: int, y: int, width: int, left: str, right: str | None) -> None:
        """Text at both ends of a line, or centred if `right` is None. Each pixel is sent once."""
        end = x + width
        spare = width - len(left + (right or "")) * pen.advance
        if spare < 0 and pen.large:
            # Only an extreme value is this long, and small type keeps it whole.
            self.screen.fill(x, y, width, pen.height, pen.paper)
            self.line(self.pen(pen.ink, pen.paper, False), x, y + self.unit, width, left, right)
            return
        before = (spare + self.unit) // 2 if right is None else 0
        for gap, text in ((min(before, spare), left), (spare if right else 0, right or "")):
            self.screen.fill(x, y, gap, pen.height, pen.paper)
            pen.write(x + gap, y, text.upper().replace("_", " ").encode())
            x += gap + len(text) * pen.advance
        self.screen.fill(x, y, end - x, pen.height, pen.paper)

    def centred(self, y: int, text: str, ink: int, large: bool = True) -> None:
        self.line(self.pen(ink, self.theme.paper, large), self.left, y, self.width, text, None)

    def row(
        self, y: int, left: str, right: str | None, lit: bool, units: int = ROW_UNITS, ink: int = -1
    ) -> None:
        """A line of a list, as a bar if it is `lit`."""
        theme = self.theme
        unit = self.unit
        paper = theme.accent if lit else theme.paper
        pen = self.pen(theme.well if lit else theme.ink if ink < 0 else ink, paper)
        pad = (units - 7) // 2 * unit
        x = self.left + 4 * unit
        width = self.width - 8 * unit
        self.outline(x, y + pad, width, pen.height, pad, paper)
        self.line(pen, x, y + pad, width, left, right)

    def heading(self, text: str) -> int:
        """Clear the screen and title it. Returns where the rest begins."""
        unit = self.unit
        self.clear()
        self.centred(self.top + 3 * unit, text, self.theme.accent)
        self.screen.fill(self.left, self.top + 13 * unit, self.width, unit, self.theme.frame)
        return self.top + 16 * unit

    def footer(self, text: str, ink: int = -1) -> None:
        self.centred(self.top + 114 * self.unit, text, self.theme.dim if ink < 0 else ink, False)
