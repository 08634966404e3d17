"""The screen on which pieces are chosen by their shapes."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.games.blocks.constants import NAMES
from bytecade.games.blocks.field import Field
from bytecade.games.blocks.panel import Previews
from bytecade.games.blocks.scenery import colours
from bytecade.shell.menus.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene

_COLUMNS = 4
_STEPS = {LEFT: -1, RIGHT: 1, UP: -_COLUMNS, DOWN: _COLUMNS}


class Picker(Menu):
    def __init__(self, arcade: Arcade, value: str, done: Callable[[Arcade, str], Scene]) -> None:
        super().__init__(arcade)
        theme = self.theme
        self._chosen = value.split(",")
        self._done = done
        self._cursor = 0
        self._field = Field(4, 8)
        shades = colours(theme)[: len(NAMES)] + [theme.frame]
        self._previews = Previews(arcade.screen, 4 * self.paint.unit, shades, theme.paper)
        self._y = self.paint.heading("PIECES")
        self.paint.footer(self.hint("ON/OFF", "DONE"))
        for piece in range(len(NAMES)):
            self._paint(piece)

    def press(self, button: int) -> None:
        old = self._cursor
        if button == B:
            self.arcade.open(self._done, ",".join([n for n in NAMES if n in self._chosen]))
        elif button != A:
            self._cursor = (old + _STEPS[button]) % len(NAMES)
        elif NAMES[old] not in self._chosen:
            self._chosen.append(NAMES[old])
        elif len(self._chosen) > 1:
            self._chosen.remove(NAMES[old])
        self._paint(old)
        self._paint(self._cursor)

    def _paint(self, piece: int) -> None:
        theme = self.theme
        unit = self.paint.unit
        x = self.arcade.screen.width // 2 + (piece % _COLUMNS * 28 - 54) * unit
        y = self._y + (4 + piece // _COLUMNS * 30) * unit
        chosen = NAMES[piece] in self._chosen
        frame = theme.accent if piece == self._cursor else theme.frame
        self.paint.outline(x, y, 24 * unit, 25 * unit, unit, frame)
        card = piece | (piece + 1 if chosen else len(NAMES) + 1) << 4
        self._previews.draw(x + 4 * unit, y + 4 * unit, self._field, card)
        pen = self.paint.pen(theme.ink, theme.paper)
        self.paint.line(pen, x, y + 15 * unit, 24 * unit, font.TICK if chosen else "", None)
