"""Shows a game's score tables and its progress, one at a time, and clears them."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.buttons import LEFT, RIGHT, A, B
from bytecade.options import from_text, resolve
from bytecade.shell.catalogue import card, load, names
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog, Menu
from bytecade.storage.progress import KEPT
from bytecade.storage.scores import PLACES, SCORES, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.storage.saves import Saves

_PROGRESS = "PROGRESS"


@cold("tables")
def open_tables(arcade: Arcade, name: str, back: Route, record: str) -> Scene:
    """At that `record`, if it is still there. The game itself may no longer be on the drive."""
    kind = load(arcade, name) if name in names(arcade) else None
    return Tables(arcade, name, kind, back, record)


def _records(saves: Saves, name: str) -> list[str]:
    """Those of its tables that have a score, and then its progress."""
    found = saves.names(SCORES + name) + saves.names(KEPT + name)
    return [record for record in found if record.split(" ", 2)[1] == name]


@cold("tables")
class Tables(Menu):
    def __init__(
        self, arcade: Arcade, name: str, kind: type[Game] | None, back: Route, record: str
    ) -> None:
        super().__init__(arcade)
        self._name = name
        self._kind = kind
        self._back = back
        usual = ""
        if kind is not None:
            specs = arcade.device.specs
            modes = kind.list_modes(specs)
            values = resolve(kind.list_options(), modes[0].options if modes else {}, specs, [])
            usual = kind.table_for(values, specs) or ""
        usual = f"{SCORES}{name} {usual}".strip()
        self._stored = found = _records(arcade.saves(), name)
        # With none, the table that the first score will go in.
        self._pages = found or [usual]
        record = record if record in found else usual
        self._index = found.index(record) if record in found else 0
        self._title = card(arcade, name)[0] if kind is None else kind.TITLE
        self._y = self.paint.heading(self._title + " SCORES")
        hint = self.hint("CLEAR" if found else "", "BACK")
        self.paint.footer(("<>:MORE  " if len(found) > 1 else "") + hint)
        self._paint()

    def press(self, button: int) -> None:
        if button == A and self._stored:
            record = self._pages[self._index]
            is_last = self._kind is None and len(self._stored) == 1
            what = f"{self._title} {self._words()}"
            self.arcade.go(_ask_to_clear, self._name, record, what, is_last, self._back)
        elif button in (A, B):
            self.arcade.open(self._back)
        elif button in (LEFT, RIGHT):
            self._index = (self._index + (1 if button == RIGHT else -1)) % len(self._pages)
            self._paint()

    def _words(self) -> str:
        record = self._pages[self._index]
        return _PROGRESS if record.startswith(KEPT) else record[len(SCORES + self._name) + 1 :]

    def _rows(self) -> list[tuple[str, str]]:
        saves = self.arcade.saves()
        if self._pages[self._index].startswith(KEPT):
            return sorted(from_text(saves.get(KEPT + self._name)).items()) + [("", "")] * PLACES
        words = self._words()
        by_time = self._kind is not None and self._kind.ranks_by_time(words)
        table = Table(saves, self._name, words, by_time)
        rows = [(f"{place + 1} ---", "") for place in range(PLACES)]
        for place, (letters, result) in enumerate(table.entries):
            initials = "".join([chr(min(code, ord("Z"))) for code in letters])
            rows[place] = f"{place + 1} {initials}", table.spell(result)
        return rows

    def _paint(self) -> None:
        paint = self.paint
        theme = self.arcade.theme
        paint.centred(self._y + 4 * paint.unit, self._words(), theme.dim)
        for place, (name, result) in enumerate(self._rows()[:PLACES]):
            y = self._y + (18 + 14 * place) * paint.unit
            paint.row(y, name, result, False, 1, theme.ink if result else theme.frame)


def _ask_to_clear(
    arcade: Arcade, name: str, record: str, what: str, is_last: bool, back: Route
) -> Scene:
    """With the last record of a game that has left the drive, its options go too."""
    shown = Route(arcade.scenes.scores, name, back, record)
    records = [record] + ["options " + name, "mode " + name] * is_last
    text = "This progress" if record.startswith(KEPT) else "These scores"
    text += ", and the game's options," * is_last + " will be gone for good."
    choices = [("KEEP IT", shown), ("CLEAR", Route(_clear, records, back if is_last else shown))]
    return Dialog(arcade, "CLEAR?", choices, f"{what}\n{text}", back=0)


def _clear(arcade: Arcade, records: list[str], then: Route) -> Route:
    saves = arcade.saves()
    for record in records:
        saves.put(record, b"")
    return Route(arcade.scenes.store, then)
