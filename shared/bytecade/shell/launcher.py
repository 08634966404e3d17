"""The first screen, and what it leads to itself: the choice of a game, and the demo when idle."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade._marks import cold
from bytecade.art import colours_of
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.options import resolve
from bytecade.screen import pixel
from bytecade.shell.catalogue import card, load, names
from bytecade.shell.changing import Route
from bytecade.shell.corner import is_low
from bytecade.shell.menu import DIM_TICKS, Listing, Menu
from bytecade.shell.session import Session
from bytecade.shell.settings import DEVICE
from bytecade.shell.setup import Setup, make_game, make_pilots
from bytecade.sound import notes
from bytecade.storage.progress import KEPT
from bytecade.storage.saves import ABSENT, BLANK, FOREIGN, SUSPENDED
from bytecade.storage.scores import SCORES, Table
from bytecade.storage.suspended import facts_of
from bytecade.text import Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.storage.saves import Saves

    Topic = Callable[[Arcade, str, Route], Scene]
    """Given a game's name and the way back."""

_SCORES = "SCORES"
_OPTIONS = "OPTIONS"
DEMO_TICKS = 30 * TICKS_PER_SECOND
_CARDS = 3
_CARD_UNITS = 43
_PICTURE_COLUMNS = 14
_PICTURE_ROWS = 12
# The rows share this band.
_ROWS_TOP = 65
_ROWS_UNITS = 46
_STATUS = {
    ABSENT: "NO SAVE MEMORY",
    BLANK: "NOTHING SAVED YET",
    FOREIGN: "SAVE MEMORY IS IN OTHER USE",
}
TUNE = (
    14,
    notes(
        14,
        "g4 . d5 . b4 - a4 g4  e4 . b4 . g4 - - .  c5 . g5 . e5 - d5 c5  d5 - a4 - f#4 - . . "
        "g4 . d5 . b4 - d5 g5  e5 - b4 . g4 - . .  a4 c5 e5 - d5 - f#4 a4  g4 - - - . . . .",
    ),
    notes(
        14,
        "g3 - - - d3 - - -  e3 - - - b3 - - -  c3 - - - g3 - - -  d3 - - - a3 - - - "
        "g3 - - - d3 - - -  e3 - - - b3 - - -  a3 - - - d3 - - -  g3 - - - g3 - - -",
    ),
)
_SHOWN_TICKS = 40 * TICKS_PER_SECOND


@cold("launcher")
class Launcher(Menu):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, game: str, row: str, drowsy: bool) -> None:
        """`game` and the start of a `row` place the cursor. After a demo it is `drowsy`."""
        super().__init__(arcade)
        found = arcade.saves()
        self.names = names(arcade)
        self.game = self.names.index(game) if game in self.names else 0
        self._drowsy = drowsy
        self._status = _STATUS.get(found.state, "")
        self._titles: dict[int, str] = {}
        self.choices = self._continue(found)
        scenes = arcade.scenes
        self.choices += [
            (_SCORES, Route(scenes.chooser, _SCORES, scenes.scores)),
            (_OPTIONS, Route(scenes.chooser, _OPTIONS, scenes.options)),
            ("HOW TO PLAY", Route(scenes.chooser, "HOW TO PLAY", scenes.how_to_play)),
            ("ABOUT", Route(scenes.about)),
        ]
        program = arcade.device.own_program()
        if program:
            self.choices.append(("MY PROGRAM", Route(_run_program, program)))
        # -1 is the row of cards.
        self.cursor = -1
        for index in range(len(self.choices) if row else 0):
            if self.choices[index][0].startswith(row):
                self.cursor = index
        self._low = is_low(arcade.device)
        self._paint()
        self._cards(found)
        if drowsy:
            self.idle_ticks = DIM_TICKS - 5 * TICKS_PER_SECOND
        arcade.sound.set_tune(TUNE)

    def tick(self, held: int) -> None:
        arcade = self.arcade
        super().tick(held)
        if arcade.scene is not self:
            # Not only stopped, or its scores would stay on the heap under the next menu.
            arcade.sound.set_tune(None)
        elif held:
            self._drowsy = False
        elif self.idle_ticks == DEMO_TICKS and not self._drowsy:
            arcade.sound.stop()
            runs = self.names[self.game] not in arcade.device.specs.without
            arcade.go(arcade.scenes.attract, self.names[self.game if runs else 0])
        elif self.idle_ticks == 1 and arcade.touched and arcade.settings["music"]:
            arcade.sound.resume()
        elif self.idle_ticks % 128 == 127 and self._low != is_low(arcade.device):
            self._low = not self._low
            self._footer()

    def press(self, button: int) -> None:
        if button == A and self.cursor < 0:
            self.arcade.go(self.arcade.scenes.modes, self.names[self.game])
        elif button == A:
            self.arcade.open(self.choices[self.cursor][1])
        elif button in (LEFT, RIGHT):
            old = self.game
            self.game = (old + (1 if button == RIGHT else -1)) % len(self.names)
            if old // _CARDS != self.game // _CARDS:
                self._cards(self.arcade.saves())
            else:
                self._frame(old)
            self._move(-1)
        elif button in (UP, DOWN):
            self._move((self.cursor + (2 if button == DOWN else 0)) % (len(self.choices) + 1) - 1)

    def _continue(self, found: Saves) -> list[tuple[str, Route]]:
        scenes = self.arcade.scenes
        slots = found.names(SUSPENDED)
        if len(slots) != 1:
            return [(f"CONTINUE ({len(slots)})", Route(scenes.suspended_games))] if slots else []
        name = _game_in(found, slots[0])
        if name not in self.names:
            return [("CONTINUE", Route(scenes.suspended_games))]
        title = card(self.arcade, name)[0]
        return [("CONTINUE " + title, Route(scenes.resume, slots[0]))]

    def _move(self, cursor: int) -> None:
        old = self.cursor
        self.cursor = cursor
        for index in (old, cursor):
            if index < 0:
                self._frame(self.game)
            else:
                self._row(index)

    def _paint(self) -> None:
        paint = self.paint
        theme = self.arcade.theme
        paint.clear()
        x = self.arcade.screen.width // 2 - 47 * paint.unit
        for index, letter in enumerate(b"BYTECADE"):
            # Not one of the painter's pens, which it would keep.
            pen = Pen(paint.screen, 2 * paint.unit, theme.pieces[index % 7], theme.paper, True)
            pen.glyph(x + index * pen.advance, paint.top + 2 * paint.unit, letter)
        for index in sorted(range(len(self.choices)), key=lambda index: index == self.cursor):
            self._row(index)
        self._footer()

    def _box(self, game: int) -> tuple[int, int, int, int]:
        paint = self.paint
        unit = paint.unit
        pitch = (paint.width + unit) // _CARDS
        x = paint.left + unit + game % _CARDS * pitch
        return x, paint.top + 19 * unit, pitch - 3 * unit, _CARD_UNITS * unit

    def _frame(self, game: int) -> None:
        lit = game == self.game and self.cursor < 0
        colour = self.arcade.theme.accent if lit else self.arcade.theme.frame
        unit = self.paint.unit
        x, y, width, height = self._box(game)
        well = self.arcade.theme.well
        pen = self.paint.pen(well, colour) if lit else self.paint.pen(self.arcade.theme.ink, well)
        self.arcade.screen.fill(x, y + 27 * unit, width, 9 * unit, pen.paper)
        # A title's last column is blank, and may lie under the frame.
        room = max(width, 36 * unit)
        self.paint.line(pen, x, y + 28 * unit, room, self._titles[game], None)
        self.paint.outline(x, y, width, height, unit, colour)

    def _cards(self, found: Saves) -> None:
        """Three at a time, with an arrow on each side that has more."""
        paint = self.paint
        theme = self.arcade.theme
        unit = paint.unit
        first = self.game - self.game % _CARDS
        if len(self.names) > _CARDS:
            band = (_CARD_UNITS + 2) * unit
            self.arcade.screen.fill(
                paint.left, paint.top + 18 * unit, paint.width, band, theme.paper
            )
            pen = paint.pen(theme.accent, theme.paper)
            y = paint.top + 9 * unit
            pen.write(paint.left, y, b"<" if first else b" ")
            x = paint.left + paint.width - pen.advance
            pen.write(x, y, b">" if first + _CARDS < len(self.names) else b" ")
        # By character code, because a board searches all its names for each letter of a string.
        dots = {ord(mark): pixel(ink) * (2 * unit) for mark, ink in colours_of(theme).items()}
        for game in range(first, min(first + _CARDS, len(self.names))):
            self._card(found, game, dots)
            self._frame(game)

    def _card(self, found: Saves, game: int, dots: dict[int, bytes]) -> None:
        paint = self.paint
        theme = self.arcade.theme
        screen = self.arcade.screen
        name = self.names[game]
        self._titles[game], picture, words = card(self.arcade, name)
        x, y, width, height = self._box(game)
        screen.fill(x, y, width, height, theme.well)
        dot = 2 * paint.unit
        picture = picture[:_PICTURE_ROWS]
        top = y + dot + (_PICTURE_ROWS - len(picture)) * paint.unit
        last = None
        for row, marks in enumerate(picture):
            if marks != last:
                last = marks
                pixels = _pixels(marks[:_PICTURE_COLUMNS] or ".", dots) * dot
            across = len(pixels) // (2 * dot)
            screen.put(x + (width - across) // 2, top + row * dot, across, dot, pixels)
        tables = found.names(f"{SCORES}{name} ")
        best = Table(found, name, words).best()
        if tables and not best:
            best = Table(found, name, tables[0].split(" ", 2)[2]).best()
        pen = paint.pen(theme.dim, theme.well, False)
        paint.line(pen, x, y + 37 * paint.unit, width, best or "-", None)

    def _row(self, index: int) -> None:
        count = len(self.choices)
        pitch = min(10, (_ROWS_UNITS + 2) // count)
        top = _ROWS_TOP + (_ROWS_UNITS - pitch * count) // 2 + index * pitch
        y = self.paint.top + top * self.paint.unit
        # Six rows leave no room for padding of their own, so that of the one in hand goes on last.
        self.paint.row(y, self.choices[index][0], None, index == self.cursor)

    def _footer(self) -> None:
        if self._low:
            self.paint.footer("BATTERY LOW", self.arcade.theme.danger)
        else:
            text = self.hint("CHOOSE")
            both = f"{text}  {self._status}"
            self.paint.footer(both.strip() if len(both) < 29 else self._status)


def _run_program(arcade: Arcade, path: str) -> Route:
    arcade.device.run_program(path)
    text = "Only a CircuitPython board can run it."
    return Route(arcade.scenes.notice, "MY PROGRAM", text, Route(arcade.scenes.launcher))


def _pixels(marks: str, dots: dict[int, bytes]) -> bytes:
    try:
        return b"".join([dots[code] for code in marks.encode()])
    except KeyError:
        # An owner's picture may have any character in it.
        return b"".join([dots.get(ord(mark), dots[ord("o")]) for mark in marks])


@cold("chooser")
class Chooser(Listing):
    def __init__(self, arcade: Arcade, title: str, topic: Topic, cursor: int) -> None:
        super().__init__(arcade, title, cursor)
        arcade.guest = ""
        self._topic = topic
        self._names = names(arcade)
        self.labels = [card(arcade, name)[0] for name in self._names]
        if title == _OPTIONS:
            self._names.insert(0, DEVICE)
            self.labels.insert(0, "DEVICE")
        elif title == _SCORES:
            saves = arcade.saves()
            records = saves.names(SCORES) + saves.names(KEPT)
            gone = sorted({record.split(" ", 2)[1] for record in records} - set(self._names))
            self._names += gone
            self.labels += [card(arcade, name)[0] + " (GONE)" for name in gone]
            self.cursor = min(cursor, len(self._names) - 1)
        self.paint.footer(self.hint("CHOOSE", "BACK"))
        self.repaint()

    def act(self, button: int) -> None:
        arcade = self.arcade
        if button == A:
            back = Route(arcade.scenes.chooser, self.title, self._topic, self.cursor)
            arcade.go(self._topic, self._names[self.cursor], back)
        elif button == B:
            arcade.go(arcade.scenes.launcher, "", self.title)


@cold("attract")
def demonstrate(arcade: Arcade, name: str) -> Route:
    specs = arcade.device.specs
    kind = load(arcade, name)
    modes = kind.list_modes(specs)
    options = dict(arcade.settings)
    options.update(resolve(kind.list_options(), modes[0].options if modes else {}, specs, []))
    setup = Setup(name, kind, options, arcade.device.random_seed(), True)
    game = make_game(setup, specs)
    return Route(arcade.scenes.show, Attract(arcade, setup, game, make_pilots(setup, game)))


@cold("attract")
class Attract(Session):
    # A device left in a pocket makes no sound.
    silent = True

    def tick(self, held: int) -> None:
        if held or self.game.over or self.game.ticks >= _SHOWN_TICKS:
            self.leave()
            self.arcade.go(self.arcade.scenes.launcher, self.setup.name, "", not held)
        else:
            self.step()

    def pause(self) -> None:
        pass


@cold("continuing")
def _game_in(saves: Saves, slot: str) -> str:
    return facts_of(saves, slot).get("game", "")
