"""Word-wrapped pages through displayio. This needs nothing from the engine."""

from __future__ import annotations

import sys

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
    paper, ink, accent = colours
    scale = 2 if zoom and min(display.width, display.height) >= 240 else 1
    width = display.width // scale
    height = display.height // scale
    glyph_width = terminalio.FONT.get_bounding_box()[0]
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += wrap_text_to_lines(paragraph, (width - 2 * _MARGIN) // glyph_width) or [""]
    per_page = (height - 2 * _MARGIN) // _LINE - 1
    count = (len(lines) + per_page - 1) // per_page

    palette = displayio.Palette(1)
    palette[0] = paper
    group = displayio.Group(scale=scale)
    group.append(displayio.TileGrid(displayio.Bitmap(width, height, 1), pixel_shader=palette))
    number = f"{page + 1}/{count}" + (">" if page + 1 < count else " ") if count > 1 else ""
    texts = [(title, _MARGIN, 0, accent)]
    texts.append((number, width - _MARGIN - len(number) * glyph_width, 0, accent))
    for row, line in enumerate(lines[page * per_page :][:per_page]):
        texts.append((line, _MARGIN, (row + 1) * _LINE + 2, ink))
    for words, x, y, colour in texts:
        if words.strip():
            y += _MARGIN + _LINE // 2
            group.append(Label(terminalio.FONT, text=words, color=colour, x=x, y=y))
    display.root_group = group
    display.refresh()
    return count


def show_once(display: Any, title: str, text: str, page: int, colours: tuple[int, int, int]) -> int:
    """As `show`, and then let go of the text library: it holds 20 KB that a game needs."""
    count = show(display, title, text, page, colours)
    display.root_group = None
    for name in list(sys.modules):
        if name.startswith("adafruit_display_text") or name in ("adafruit_ticks", __name__):
            del sys.modules[name]
    delattr(sys.modules["bytecade_firmware"], "pages")
    return count
