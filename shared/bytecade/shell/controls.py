"""A picture of this board's buttons, and what each does. A button keeps its colour in both."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import ARROWS, CHORD, DOWN, DROP, LEFT, MENU, RIGHT, TURN_X, UP, A, B, C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.shell.painter import Painter
    from bytecade.shell.ports import Device

_SIGNS = ((LEFT, "<"), (RIGHT, ">"), (UP, font.UP_ARROW), (DOWN, font.DOWN_ARROW))
# Buttons that share a cap, and which of the theme's piece colours they have.
_FAMILIES = ((A, 0), (B, 1), (ARROWS, 3), (C, 4), (DROP, 5), (MENU, 6), (-TURN_X, 2))
# The middle of each button, in units from the middle of the body's top edge.
_PLACES = ((A, 40, 13), (B, 22, 22), (C, -7, 6), (MENU, -7, 15), (DROP, -7, 24))
_PAD_X = -39
_BODY_WIDTH = 112
_BODY_HEIGHT = 30
_ROW_UNITS = 8
_LIST_UNITS = 62
_LONGEST_LABEL = 7


def caps(device: Device, buttons: int, seat: int = 0) -> list[tuple[str, int]]:
    """The words on each cap, and its colour's number."""
    found = []
    for family, colour in _FAMILIES:
        if family == ARROWS and not seat:
            words = "".join([sign for arrow, sign in _SIGNS if buttons & arrow])
        else:
            bits = [1 << n for n in range(16) if buttons & family & 1 << n]
            words = " ".join([device.label(bit, seat)[:_LONGEST_LABEL] for bit in bits])
        if words:
            found.append((words, colour))
    return found


def paint_controls(
    paint: Painter, device: Device, y: int, controls: Sequence[tuple[int, str]]
) -> None:
    unit = paint.unit
    present = device.specs.buttons
    rows = [row for row in controls if not row[0] & ~present]
    rows.append((MENU, "PAUSE") if present & MENU else (CHORD, "HOLD DOWN: PAUSE"))
    rows = rows[: _LIST_UNITS // 7]
    _paint_body(paint, device, y)
    y += (_BODY_HEIGHT + 3) * unit
    pen = paint.pen(paint.theme.ink, paint.theme.paper, False)
    pitch = min(_ROW_UNITS, _LIST_UNITS // len(rows)) * unit
    for buttons, job in rows:
        x = left = paint.screen.width // 2 - _BODY_WIDTH // 2 * unit
        for words, colour in caps(device, buttons):
            if x != left:
                pen.write(x + unit, y + unit, b"+")
                x += pen.advance + unit
            x += _paint_cap(paint, x, y, words, colour)
        x = max(x + 3 * unit, left + 26 * unit)
        paint.line(pen, x, y + unit, paint.left + paint.width - x, job, "")
        y += pitch


def _cap_width(paint: Painter, words: str) -> int:
    return (4 * len(words) + 3) * paint.unit


def _paint_cap(paint: Painter, x: int, y: int, words: str, number: int) -> int:
    """Returns its width. The corners are left off, which rounds it."""
    unit = paint.unit
    colour = paint.theme.pieces[number]
    width = _cap_width(paint, words)
    paint.screen.fill(x + unit, y, width - 2 * unit, 7 * unit, colour)
    paint.screen.fill(x, y + unit, width, 5 * unit, colour)
    paint.pen(paint.theme.well, colour, False).write(x + 2 * unit, y + unit, words.encode())
    return width


def _paint_body(paint: Painter, device: Device, y: int) -> None:
    unit = paint.unit
    theme = paint.theme
    fill = paint.screen.fill
    middle = paint.screen.width // 2
    left = middle - _BODY_WIDTH // 2 * unit
    fill(left + 2 * unit, y, (_BODY_WIDTH - 4) * unit, _BODY_HEIGHT * unit, theme.frame)
    fill(left, y + 2 * unit, _BODY_WIDTH * unit, (_BODY_HEIGHT - 4) * unit, theme.frame)
    colour = theme.pieces[caps(device, ARROWS)[0][1]]
    x = middle + _PAD_X * unit
    centre = y + _BODY_HEIGHT // 2 * unit
    fill(x - 11 * unit, centre - 4 * unit, 23 * unit, 9 * unit, colour)
    fill(x - 4 * unit, centre - 11 * unit, 9 * unit, 23 * unit, colour)
    pen = paint.pen(theme.well, colour, False)
    for (_, sign), (across, down) in zip(_SIGNS, ((-8, 0), (8, 0), (0, -7), (0, 8))):
        pen.write(x + (across - 1) * unit, centre + (down - 2) * unit, sign.encode())
    for button, across, down in _PLACES:
        if device.specs.buttons & button:
            words, number = caps(device, button)[0]
            x = middle + across * unit - _cap_width(paint, words) // 2
            _paint_cap(paint, x, y + (down - 3) * unit, words, number)
