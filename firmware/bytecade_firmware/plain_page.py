"""The error page in the engine's own font, for when displayio cannot draw it."""

from __future__ import annotations

from bytecade.screen import Screen
from bytecade.text import Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

_MARGIN = 3
_LINE = 12


def show(display: BusDisplay, title: str, text: str, colours: tuple[int, int, int]) -> None:
    """`colours` are paper, ink and accent. What does not fit is left to the console."""
    paper, ink, accent = colours
    screen = Screen(display.width, display.height, display.bus.send)
    screen.fill(0, 0, display.width, display.height, paper)
    Pen(screen, 1, accent, paper, True).write(_MARGIN, _MARGIN, _capitals(title))
    pen = Pen(screen, 1, ink, paper, True)
    lines = _wrap(text, (display.width - 2 * _MARGIN) // pen.advance)
    for y, line in zip(range(_MARGIN + _LINE, display.height - pen.height, _LINE), lines):
        pen.write(_MARGIN, y, _capitals(line))


def _capitals(text: str) -> bytes:
    return bytes([ord(c) if c <= "Z" else ord("-" if c == "_" else "?") for c in text.upper()])


def _wrap(text: str, columns: int) -> list[str]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            cut = rest.rfind(" ", 0, columns + 1)
            if cut <= 0:
                cut = columns
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return lines
