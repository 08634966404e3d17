"""What follows the end of a game, of one run in it, or of a person's part in it."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, TOP_SCORE, font
from bytecade._marks import cold
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.game import NOBODY, RUN_ENDED
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog, Menu
from bytecade.shell.session import HUSH_TICKS
from bytecade.shell.setup import note_progress
from bytecade.shell.suspending import keep_if_able
from bytecade.storage.scores import INITIALS, Table, last_initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session
    from bytecade.storage.saves import Saves

_DEMO_TICKS = 4 * TICKS_PER_SECOND
_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


@cold("results")
def take_stock(arcade: Arcade, session: Session) -> Scene | Route:
    game = session.game
    if session.setup.stored_kept is not None:
        note_progress(arcade, session)
    if not game.over:
        news = game.news
        game.news = 0
        if news == RUN_ENDED:
            return _offer(arcade, session, Route(arcade.scenes.show, session))
        return KnockedOut(arcade, session)
    session.end()
    arcade.saves().discard(session.setup.record)
    if game.winner != NOBODY:
        session.setup.wins[game.winner] += 1
    return _offer(arcade, session, Route(Results, session, _place_of(arcade, session)))


@cold("results")
def ask_to_give_up(arcade: Arcade, session: Session, restart: bool, back: Route) -> Scene | Route:
    setup = session.setup
    word = "RESTART" if restart else "QUIT"
    then = (
        Route(arcade.scenes.again, setup) if restart else Route(arcade.scenes.launcher, setup.name)
    )
    route = Route(_give_up, session, then)
    if setup.demo:
        return route
    return Dialog(arcade, word + "?", [("NO", back), (word, route)], "This game will end.", back=0)


def _give_up(arcade: Arcade, session: Session, then: Route) -> Route:
    session.close()
    session.end()
    if session.setup.is_automatic:
        arcade.saves().discard(session.setup.record)
    return _offer(arcade, session, then)


@cold("results")
class Results(Dialog):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, place: int) -> None:
        setup = session.setup
        title, figures = session.game.summarise()
        again = "REMATCH" if session.game.seats > 1 else "PLAY AGAIN"
        choices = [
            (again, Route(arcade.scenes.again, setup)),
            ("QUIT", Route(arcade.scenes.launcher, setup.name)),
        ]
        text = "NEW RECORD!" if place == 1 else f"NUMBER {place} IN THE TABLE" if place else ""
        super().__init__(arcade, title, choices, text, figures)
        self._demo = setup.demo

    def tick(self, held: int) -> None:
        super().tick(held)
        if self._demo and self.idle_ticks == _DEMO_TICKS:
            self.arcade.open(self.choices[0][1])


@cold("results")
class KnockedOut(Dialog):
    def __init__(self, arcade: Arcade, session: Session) -> None:
        setup = session.setup
        title, figures = session.game.summarise()
        choices = [
            ("REMATCH", Route(_leave, session, Route(arcade.scenes.again, setup))),
            ("WATCH", Route(arcade.scenes.show, session)),
            ("QUIT", Route(_leave, session, Route(arcade.scenes.launcher, setup.name))),
        ]
        super().__init__(arcade, title, choices, figures=figures, back=1)


def _leave(arcade: Arcade, session: Session, then: Route) -> Route:
    session.ended = True
    arcade.saves().discard(session.setup.record)
    return Route(arcade.scenes.store, then)


def _place_of(arcade: Arcade, session: Session) -> int:
    """The place that the session's result earns, or 0."""
    table = table_of(arcade.saves(), session)
    return 0 if table is None else table.place(session.result)


def _offer(arcade: Arcade, session: Session, then: Route) -> Route:
    """The result is written first, since a player may switch off in place of giving initials."""
    saves = arcade.saves()
    setup = session.setup
    if not enter(saves, session, last_initials(saves)):
        session.result = 0
        return Route(arcade.scenes.store, then)
    # A game that was resumed must not be able to go back, and claim the same result again.
    if session.ended:
        saves.discard(setup.record)
    elif saves.holds(setup.record):
        keep_if_able(saves, session)
    return Route(arcade.scenes.store, Route(_ask, session, then), True)


def _ask(arcade: Arcade, session: Session, then: Route) -> Scene:
    return Initials(arcade, session, then)


def _enter(arcade: Arcade, session: Session, initials: bytes, then: Route) -> Route:
    enter(arcade.saves(), session, initials)
    session.result = 0
    session.entered = b""
    return Route(arcade.scenes.store, then)


@cold("results")
class Initials(Menu):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, then: Route) -> None:
        super().__init__(arcade)
        self._session = session
        self._then = then
        saves = arcade.saves()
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
            self.arcade.go(_enter, self._session, initials, self._then)
            return
        if button in (A, RIGHT):
            self._cursor = min(2, self._cursor + 1)
        elif button in (B, LEFT):
            self._cursor = max(0, self._cursor - 1)
        elif button in (UP, DOWN):
            letter = self._letters[self._cursor] + (1 if button == UP else -1)
            self._letters[self._cursor] = letter % len(_LETTERS)
        self._paint()

    def type_letter(self, letter: bytes) -> None:
        """For a host with a keyboard, which first gives no letter. A backspace goes back."""
        if not letter:
            self.paint.footer("TYPE THEM   ENTER:NEXT")
        elif self._session.hush:
            # These are the game's keys, still being pressed.
            self._session.hush = HUSH_TICKS
        elif letter == b"\b":
            self.press(LEFT)
        elif letter in _LETTERS:
            self._letters[self._cursor] = _LETTERS.find(letter)
            self.press(RIGHT)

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


@cold("ranking")
def table_of(saves: Saves, session: Session) -> Table | None:
    """As it is without the session's result."""
    setup = session.setup
    words = setup.table
    if words is None:
        return None
    table = Table(saves, setup.name, words, setup.kind.ranks_by_time(words))
    for at in reversed(range(len(table.entries) if session.entered else 0)):
        if table.entries[at] == (session.entered, min(int(session.result), TOP_SCORE)):
            del table.entries[at]
            break
    return table


@cold("ranking")
def enter(saves: Saves, session: Session, initials: bytes) -> bool:
    """Whether the result earns a place. Entering it again only changes its initials."""
    table = table_of(saves, session)
    if table is None or not table.place(session.result):
        return False
    table.add(initials, session.result)
    saves.put(INITIALS, initials)
    session.entered = initials
    session.setup.to_beat = table.to_beat()
    return True
