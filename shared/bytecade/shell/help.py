"""Pages of prose: How to play, which begins with a picture of the controls; and About."""

from __future__ import annotations

from bytecade import __version__, buttons, font
from bytecade._marks import cold
from bytecade.buttons import ARROWS, CHORD, DOWN, DROP, LEFT, MENU, RIGHT, TURN_X, UP, A, B, C
from bytecade.shell.changing import Route
from bytecade.shell.menu import Menu
from bytecade.shell.painter import wrap
from bytecade.shell.settings import current

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.painter import Painter
    from bytecade.shell.ports import Device

_LINES = 9
_LINE_UNITS = 10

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


@cold("help")
class Pages(Menu):
    def __init__(
        self,
        arcade: Arcade,
        title: str,
        text: str,
        back: Route,
        controls: Sequence[tuple[int, str]] | None = None,
        last: str = "DONE",
    ) -> None:
        """With `controls`, the first page is their picture. `last` is what A does at the end."""
        super().__init__(arcade)
        self.title = title
        self.text = text
        self.controls = controls
        self._back = back
        self._last = last
        self._lines = wrap(text, self.paint.width // (6 * self.paint.unit))
        self._page = self._first = 0 if controls is None else -1
        self._end = (len(self._lines) + _LINES - 1) // _LINES
        self._is_painted = False

    def press(self, button: int) -> None:
        page = self._page + (1 if button in (A, RIGHT, DOWN) else -1)
        if button == B or (button == A and page == self._end):
            self.arcade.open(self._back)
        elif self._first <= page < self._end:
            self._page = page
            self._is_painted = False

    def draw(self) -> None:
        """From the frame loop, because the controls take too much stack for a change of scene."""
        if self._is_painted:
            return
        self._is_painted = True
        paint = self.paint
        theme = self.arcade.theme
        y = paint.heading(self.title)
        if self._page < 0:
            paint_controls(paint, self.arcade.device, y, self.controls or ())
        else:
            pen = paint.pen(theme.ink, theme.paper)
            for line in self._lines[self._page * _LINES :][:_LINES]:
                pen.write(paint.left, y + 2 * paint.unit, line.encode())
                y += _LINE_UNITS * paint.unit
        count = self._end - self._first
        number = f"{self._page - self._first + 1}/{count}   " if count > 1 else ""
        is_last = self._page + 1 == self._end
        paint.footer(number + (self.hint(self._last) if is_last else self.hint("MORE", "BACK")))


@cold("help")
def pages_for(arcade: Arcade, name: str, kind: type[Game], back: Route, before_play: bool) -> Pages:
    device = arcade.device
    options = dict(arcade.settings)
    options.update(current(arcade, arcade.saves(), name, kind.list_options(), []))
    text = "" if before_play else kind.help_text()
    for bit, word in enumerate(buttons.NAMES.upper().split()):
        text = text.replace("{" + word + "}", device.label(1 << bit)) if "{" in text else text
    controls = kind.list_controls(options, device.specs)
    return Pages(arcade, kind.TITLE, text, back, controls, "PLAY" if before_play else "DONE")


@cold("help")
def about_page(arcade: Arcade) -> Pages:
    device = arcade.device
    lines = ["Bytecade " + __version__, device.name]
    free = arcade.screen.free_bytes()
    lines.append(f"{free // 1024} KB free" if free >= 0 else "Free memory: not measured here")
    millivolts = device.battery_millivolts()
    if millivolts:
        lines.append(f"Battery {millivolts // 1000}.{millivolts % 1000 // 10:02} V")
    lines.append("MIT licence")
    return Pages(arcade, "ABOUT", "\n".join(lines), Route(arcade.scenes.launcher, "", "ABOUT"))


@cold("controls")
def caps(device: Device, keys: int, seat: int = 0) -> list[tuple[str, int]]:
    """The words on each cap, and its colour's number."""
    found = []
    for family, colour in _FAMILIES:
        if family == ARROWS and not seat:
            words = "".join([sign for arrow, sign in _SIGNS if keys & arrow])
        else:
            bits = [1 << n for n in range(16) if keys & family & 1 << n]
            words = " ".join([device.label(bit, seat)[:_LONGEST_LABEL] for bit in bits])
        if words:
            found.append((words, colour))
    return found


@cold("controls")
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
    for keys, job in rows:
        x = left = paint.screen.width // 2 - _BODY_WIDTH // 2 * unit
        for words, colour in caps(device, keys):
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
