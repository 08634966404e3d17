"""Puts a result in its table, under three letters."""

from __future__ import annotations

from bytecade import font
from bytecade._marks import belongs_to
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.shell import scenes
from bytecade.shell.menu import Menu
from bytecade.shell.scenes import Route
from bytecade.storage.ranking import enter, last_initials, table_of
from bytecade.storage.saves import open_saves

belongs_to("results")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session

_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


def place_of(arcade: Arcade, session: Session) -> int:
    """The place that the session's result earns, or 0."""
    table = table_of(open_saves(arcade), session)
    return 0 if table is None else table.place(session.result)


def offer(arcade: Arcade, session: Session, then: Route) -> Route:
    """The result is written first, since a player may switch off in place of giving initials."""
    saves = open_saves(arcade)
    setup = session.setup
    if not enter(saves, session, last_initials(saves)):
        session.result = 0
        return Route(scenes.store, then)
    # A game that was resumed must not be able to go back, and claim the same result again.
    if session.ended:
        saves.discard(setup)
    elif saves.holds(setup):
        from bytecade.shell.suspending import keep_if_able

        keep_if_able(saves, session)
    return Route(scenes.store, Route(_ask, session, then), True)


def _ask(arcade: Arcade, session: Session, then: Route) -> Scene:
    return Initials(arcade, session, then)


def _enter(arcade: Arcade, session: Session, initials: bytes, then: Route) -> Route:
    enter(open_saves(arcade), session, initials)
    session.result = 0
    session.entered = b""
    return Route(scenes.store, then)


class Initials(Menu):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, then: Route) -> None:
        super().__init__(arcade)
        self._session = session
        self._then = then
        saves = open_saves(arcade)
        last = last_initials(saves)
        self._letters = [max(0, _LETTERS.find(last[at : at + 1])) for at in range(3)]
        self._cursor = 0
        paint = self.paint
        table = table_of(saves, session)
        assert table is not None
        place = table.place(session.result)
        y = paint.heading("NEW RECORD!" if place == 1 else f"NUMBER {place}!")
        paint.centred(y + 6 * paint.unit, table.spell(session.result), arcade.theme.ink)
        paint.centred(y + 22 * paint.unit, "YOUR INITIALS", arcade.theme.dim, False)
        paint.footer(font.UP_ARROW + font.DOWN_ARROW + ":LETTER   " + self.hint("NEXT"))
        self._paint()

    def press(self, button: int) -> None:
        if button == A and self._cursor == 2:
            initials = bytes([_LETTERS[index] for index in self._letters])
            self.arcade.open(Route(_enter, self._session, initials, self._then))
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
        theme = self.arcade.theme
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
