"""Puts a result in its table, under three letters."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.shell.loader import load
from bytecade.shell.menus.menu import Menu
from bytecade.storage.saves import open_saves
from bytecade.storage.scores import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


def claim(session: Session, leaving: bool) -> tuple[Table, int, int]:
    """The game's table, its result so far, and the place that this earns, or 0."""
    setup = session.setup
    table = Table(open_saves(session.arcade), setup.name, setup.options)
    result = load(setup.name + ".report").take_result(session.game, leaving)
    return table, result, table.place(result) if setup.ranked else 0


class Initials(Menu):
    def __init__(self, arcade: Arcade, table: Table, result: int, *then: Any) -> None:
        super().__init__(arcade)
        self._table = table
        self._result = result
        self._then = then
        self._saves = open_saves(arcade)
        last = (self._saves.get("initials") + b"AAA")[:3]
        self._letters = [max(0, _LETTERS.find(last[at : at + 1])) for at in range(3)]
        self._cursor = 0
        paint = self.paint
        place = table.place(result)
        y = paint.heading("NEW RECORD!" if place == 1 else f"NUMBER {place}!")
        paint.centred(y + 6 * paint.unit, table.spell(result), self.theme.ink)
        paint.centred(y + 22 * paint.unit, "YOUR INITIALS", self.theme.dim, False)
        paint.footer(font.UP_ARROW + font.DOWN_ARROW + ":LETTER   " + self.hint("NEXT"))
        self._paint()

    def press(self, button: int) -> None:
        if button == A and self._cursor == 2:
            initials = bytes([_LETTERS[index] for index in self._letters])
            self._table.add(initials, self._result)
            self._saves.put("initials", initials)
            self.arcade.open("menus.storing.store", *self._then)
            return
        if button in (A, RIGHT):
            self._cursor = min(2, self._cursor + 1)
        elif button in (B, LEFT):
            self._cursor = max(0, self._cursor - 1)
        elif button in (UP, DOWN):
            letter = self._letters[self._cursor] + (1 if button == UP else -1)
            self._letters[self._cursor] = letter % len(_LETTERS)
        self._paint()

    def _paint(self) -> None:
        paint = self.paint
        theme = self.theme
        unit = paint.unit
        y = paint.top + 60 * unit
        for at in range(3):
            lit = at == self._cursor
            x = self.arcade.screen.width // 2 + (24 * at - 29) * unit
            pen = paint.pen(theme.accent if lit else theme.ink, theme.paper, True, 2)
            pen.glyph(x, y, _LETTERS[self._letters[at]])
            pen = paint.pen(theme.accent if lit else theme.paper, theme.paper)
            pen.write(x + 5 * unit // 2, y - 10 * unit, font.UP_ARROW.encode())
            pen.write(x + 5 * unit // 2, y + 17 * unit, font.DOWN_ARROW.encode())
