"""Shows a game's score tables, one at a time."""

from __future__ import annotations

from bytecade.buttons import LEFT, RIGHT, A, B
from bytecade.shell.loader import load
from bytecade.shell.menus.menu import Menu
from bytecade.storage import settings
from bytecade.storage.saves import open_saves
from bytecade.storage.scores import PLACES, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Options


class Tables(Menu):
    def __init__(self, arcade: Arcade, game: str, back: tuple[Any, ...]) -> None:
        super().__init__(arcade)
        self._game = game
        self._back = back
        self._saves = open_saves(arcade)
        values = settings.current(arcade, self._saves, game, [])
        keys = load(game + ".options").TABLE
        self._kinds: list[Options] = [{}]
        for option in settings.declared(game):
            if option.name in keys:
                allowed = option.allowed(values, arcade.device.specs)
                self._kinds = [dict(k, **{option.name: v}) for k in self._kinds for v in allowed]
        self._index = self._kinds.index({name: values[name] for name in keys})
        self._y = self.paint.heading(load(game).TITLE + " SCORES")
        self.paint.footer(("<>:TABLE   " if keys else "") + self.hint("", "BACK"))
        self._paint()

    def press(self, button: int) -> None:
        if button in (A, B):
            self.arcade.open(*self._back)
        elif button in (LEFT, RIGHT):
            self._index = (self._index + (1 if button == RIGHT else -1)) % len(self._kinds)
            self._paint()

    def _paint(self) -> None:
        paint = self.paint
        table = Table(self._saves, self._game, self._kinds[self._index])
        paint.centred(self._y + 4 * paint.unit, table.title, self.theme.dim)
        for place in range(PLACES):
            name, result = "---", ""
            if place < len(table.entries):
                name = "".join([chr(min(code, 90)) for code in table.entries[place][0]])
                result = table.spell(table.entries[place][1])
            y = self._y + (18 + 14 * place) * paint.unit
            ink = self.theme.ink if result else self.theme.frame
            paint.row(y, f"{place + 1} {name}", result, False, ink=ink)
