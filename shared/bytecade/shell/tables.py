"""Shows a game's score tables, one at a time."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.buttons import LEFT, RIGHT, A, B
from bytecade.options import resolve
from bytecade.shell.menu import Menu
from bytecade.storage.scores import PLACES, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.changing import Route


@cold("tables")
class Tables(Menu):
    def __init__(self, arcade: Arcade, name: str, kind: type[Game], back: Route) -> None:
        """Every table that has a score, or else the one that the first will go in."""
        super().__init__(arcade)
        self._name = name
        self._kind = kind
        self._back = back
        specs = arcade.device.specs
        modes = kind.list_modes(specs)
        values = resolve(kind.list_options(), modes[0].options if modes else {}, specs, [])
        usual = kind.table_for(values, specs) or ""
        prefix = f"scores {name} "
        records = [record + " " for record in arcade.saves().names(prefix.strip())]
        found = [record[len(prefix) :].strip() for record in records if record.startswith(prefix)]
        self._tables = found or [usual]
        self._index = found.index(usual) if usual in found else 0
        self._y = self.paint.heading(kind.TITLE + " SCORES")
        self.paint.footer(("<>:TABLE   " if len(found) > 1 else "") + self.hint("", "BACK"))
        self._paint()

    def press(self, button: int) -> None:
        if button in (A, B):
            self.arcade.open(self._back)
        elif button in (LEFT, RIGHT):
            self._index = (self._index + (1 if button == RIGHT else -1)) % len(self._tables)
            self._paint()

    def _paint(self) -> None:
        paint = self.paint
        theme = self.arcade.theme
        words = self._tables[self._index]
        paint.centred(self._y + 4 * paint.unit, words, theme.dim)
        table = Table(self.arcade.saves(), self._name, words, self._kind.ranks_by_time(words))
        for place in range(PLACES):
            name, result = "---", ""
            if place < len(table.entries):
                name = "".join([chr(min(code, ord("Z"))) for code in table.entries[place][0]])
                result = table.spell(table.entries[place][1])
            y = self._y + (18 + 14 * place) * paint.unit
            paint.row(
                y, f"{place + 1} {name}", result, False, 1, theme.ink if result else theme.frame
            )
