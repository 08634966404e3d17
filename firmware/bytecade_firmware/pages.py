"""Word-wrapped pages through displayio. This needs nothing from the engine."""

from __future__ import annotations

import displayio
import terminalio
from adafruit_display_text import wrap_text_to_lines
from adafruit_display_text.bitmap_label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MARGIN = 3
_LINE = 12


def show(
    display: Any, title: str, text: str, page: int, colours: tuple[int, int, int], zoom: bool = True
) -> int:
    """Draw one page in paper, ink and accent colours. Returns how many pages there are."""
    group = _sheet(display, colours[0], zoom)
    texts, count = _lay_out(display, group.scale, title, text, page)
    # Labels are made here, in a small frame, because they need most of the stack.
    for words, x, y, colour in texts:
        group.append(Label(terminalio.FONT, text=words, color=colours[colour], x=x, y=y))
    display.root_group = group
    display.refresh()
    return count


def _sheet(display: Any, paper: int, zoom: bool) -> displayio.Group:
    scale = 2 if zoom and min(display.width, display.height) >= 240 else 1
    palette = displayio.Palette(1)
    palette[0] = paper
    blank = displayio.Bitmap(display.width // scale, display.height // scale, 1)
    group = displayio.Group(scale=scale)
    group.append(displayio.TileGrid(blank, pixel_shader=palette))
    return group


def _lay_out(
    display: Any, scale: int, title: str, text: str, page: int
) -> tuple[list[tuple[str, int, int, int]], int]:
    """Each line's words, x, y and which colour; and how many pages there are."""
    width = display.width // scale - 2 * _MARGIN
    glyph_width = terminalio.FONT.get_bounding_box()[0]
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += wrap_text_to_lines(paragraph, width // glyph_width) or [""]
    per_page = (display.height // scale - 2 * _MARGIN) // _LINE - 1
    count = (len(lines) + per_page - 1) // per_page
    number = f"{page + 1}/{count}" + (">" if page + 1 < count else " ") if count > 1 else ""
    top = _MARGIN + _LINE // 2
    texts = [
        (title, _MARGIN, top, 2),
        (number, _MARGIN + width - len(number) * glyph_width, top, 2),
    ]
    for row, line in enumerate(lines[page * per_page :][:per_page]):
        texts.append((line, _MARGIN, top + (row + 1) * _LINE + 2, 1))
    return [entry for entry in texts if entry[0].strip()], count
