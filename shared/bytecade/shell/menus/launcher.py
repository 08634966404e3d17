"""The title screen: a card for each game, and the way to everything else."""

from __future__ import annotations

from bytecade import GAMES, TICKS_PER_SECOND
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A
from bytecade.options import from_text
from bytecade.screen import pixel
from bytecade.shell import battery
from bytecade.shell.loader import load
from bytecade.shell.menus.menu import DIM_TICKS, Menu
from bytecade.shell.notation import score
from bytecade.storage import saves, settings
from bytecade.storage.scores import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade

DEMO_TICKS = 30 * TICKS_PER_SECOND
_CARDS = 3
_ROW_UNITS = 9
_STATUS = {
    saves.ABSENT: "NO SAVE MEMORY",
    saves.BLANK: "NOTHING SAVED YET",
    saves.FOREIGN: "SAVE MEMORY IS IN OTHER USE",
}
TUNE = (
    14,
    "g4 . d5 . b4 - a4 g4  e4 . b4 . g4 - - .  c5 . g5 . e5 - d5 c5  d5 - a4 - f#4 - . . "
    "g4 . d5 . b4 - d5 g5  e5 - b4 . g4 - . .  a4 c5 e5 - d5 - f#4 a4  g4 - - - . . . .",
)


class Launcher(Menu):
    def __init__(self, arcade: Arcade, game: str = "", row: str = "", drowsy: bool = False) -> None:
        """`game` and `row` place the cursor. After a demo it is `drowsy`, and dims next."""
        super().__init__(arcade)
        found = saves.open_saves(arcade)
        self.game = GAMES.index(game) if game in GAMES else 0
        self._drowsy = drowsy
        self._status = _STATUS.get(found.state, "")
        self._titles = [load(name).TITLE for name in GAMES]
        self._bests = [self._best(found, name) for name in GAMES]
        self.rows: list[tuple[Any, ...]] = [
            ("SCORES", "menus.chooser.choose", "SCORES", "menus.tables.Tables"),
            ("OPTIONS", "menus.chooser.choose", "OPTIONS", "menus.editor.Editor"),
            ("HOW TO PLAY", "menus.chooser.choose", "HOW TO PLAY", "menus.pages.how_to_play"),
            ("ABOUT", "menus.pages.about"),
        ]
        record = found.get(saves.SUSPENDED)
        waiting = from_text(record.split(b"\n", 1)[0]).get("game")
        if waiting in GAMES:
            label = "CONTINUE " + load(waiting).TITLE
            self.rows.insert(0, (label, "launch.resume", waiting, record))
        labels = [entry[0] for entry in self.rows]
        # -1 is the row of cards.
        self.cursor = labels.index(row) if row in labels else -1
        self._low = battery.is_low(arcade.device)
        self._paint()
        if drowsy:
            self.idle_ticks = DIM_TICKS - 5 * TICKS_PER_SECOND
        arcade.sound.set_tune(score(*TUNE))

    def tick(self, held: int) -> None:
        arcade = self.arcade
        super().tick(held)
        if arcade.scene is not self:
            arcade.sound.stop()
        elif held:
            self._drowsy = False
        elif self.idle_ticks == DEMO_TICKS and not self._drowsy:
            arcade.sound.stop()
            runs = GAMES[self.game] not in arcade.device.specs.without
            arcade.open("menus.attract.Attract", GAMES[self.game if runs else 0])
        elif self.idle_ticks == 1 and arcade.touched and arcade.settings["music"]:
            arcade.sound.resume()
        elif self.idle_ticks % 128 == 127 and self._low != battery.is_low(arcade.device):
            self._low = not self._low
            self._footer()

    def press(self, button: int) -> None:
        if button == A and self.cursor < 0:
            self.arcade.open("launch.play", GAMES[self.game])
        elif button == A:
            self.arcade.open(*self.rows[self.cursor][1:])
        elif button in (LEFT, RIGHT):
            old = self.game
            self.game = (old + (1 if button == RIGHT else -1)) % len(GAMES)
            self._move(-1)
            if old // _CARDS != self.game // _CARDS:
                self._paint()
            else:
                self._frame(old)
        elif button in (UP, DOWN):
            self._move((self.cursor + (2 if button == DOWN else 0)) % (len(self.rows) + 1) - 1)

    def _best(self, found: saves.Saves, name: str) -> str:
        table = Table(found, name, settings.current(self.arcade, found, name, []))
        return table.spell(table.entries[0][1]) if table.entries else "-"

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
        theme = self.theme
        paint.clear()
        x = self.arcade.screen.width // 2 - 47 * paint.unit
        for index, letter in enumerate(b"BYTECADE"):
            pen = paint.pen(theme.pieces[index % 7], theme.paper, True, 2)
            pen.glyph(x + index * pen.advance, paint.top + 2 * paint.unit, letter)
        first = self.game - self.game % _CARDS
        for game in range(first, min(first + _CARDS, len(GAMES))):
            self._card(game)
        for index in range(len(self.rows)):
            self._row(index)
        self._footer()

    def _box(self, game: int) -> tuple[int, int, int, int]:
        paint = self.paint
        unit = paint.unit
        pitch = (paint.width + 2 * unit) // _CARDS
        x = paint.left + game % _CARDS * pitch
        return x, paint.top + 20 * unit, pitch - 3 * unit, 45 * unit

    def _frame(self, game: int) -> None:
        lit = game == self.game and self.cursor < 0
        colour = self.theme.accent if lit else self.theme.frame
        unit = self.paint.unit
        x, y, width, height = self._box(game)
        self.paint.outline(x, y, width, height, unit, colour)
        well = self.theme.well
        pen = self.paint.pen(well, colour) if lit else self.paint.pen(self.theme.ink, well)
        self.arcade.screen.fill(x, y + 29 * unit, width, 9 * unit, pen.paper)
        self.paint.line(pen, x, y + 30 * unit, width, self._titles[game], None)

    def _card(self, game: int) -> None:
        paint = self.paint
        theme = self.theme
        screen = self.arcade.screen
        x, y, width, height = self._box(game)
        screen.fill(x, y, width, height, theme.well)
        dot = 2 * paint.unit
        colours = theme.pieces + (theme.well, theme.frame, theme.ink)
        runs = {mark: pixel(colours[index]) * dot for index, mark in enumerate("0123456.#o")}
        for row, marks in enumerate(load(GAMES[game]).PICTURE):
            pixels = b"".join([runs[mark] for mark in marks]) * dot
            across = len(marks) * dot
            screen.put(x + (width - across) // 2, y + dot + row * dot, across, dot, pixels)
        pen = paint.pen(theme.dim, theme.well, False)
        paint.line(pen, x, y + 39 * paint.unit, width, self._bests[game], None)
        self._frame(game)

    def _row(self, index: int) -> None:
        spare = 5 - len(self.rows)
        y = self.paint.top + (68 + 4 * spare + index * _ROW_UNITS) * self.paint.unit
        self.paint.row(y, self.rows[index][0], None, index == self.cursor, _ROW_UNITS)

    def _footer(self) -> None:
        if self._low:
            self.paint.footer("BATTERY LOW", self.theme.danger)
        else:
            text = self.hint("CHOOSE")
            both = f"{text}   {self._status}"
            self.paint.footer(both.strip() if len(both) < 30 else self._status)
