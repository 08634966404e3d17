"""A game's title screen: its name, its picture and a few words, over its tune."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.art import colours_of
from bytecade.buttons import A, B
from bytecade.shell.menu import Menu
from bytecade.shell.painter import SMALL_COLUMNS, SMALL_LINE_UNITS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.changing import Route

_DOT_UNITS = 4
_PICTURE_COLUMNS = 14
_PICTURE_ROWS = 12
_MOST_LINES = 4


@cold("title")
class TitleScreen(Menu):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, name: str, kind: type[Game], then: Route) -> None:
        super().__init__(arcade)
        self._name = name
        self._then = then
        paint = self.paint
        theme = arcade.theme
        unit = paint.unit
        paint.clear()
        zoom = 2 if 12 * unit * len(kind.TITLE) <= paint.width else 1
        pen = paint.pen(theme.accent, theme.paper, True, zoom)
        paint.line(
            pen, paint.left, paint.top + (12 - 4 * zoom) * unit, paint.width, kind.TITLE, None
        )
        rows = kind.PICTURE.split() if isinstance(kind.PICTURE, str) else kind.PICTURE
        self._picture(paint.top + 49 * unit, rows[:_PICTURE_ROWS])
        lines = wrap(kind.TITLE_SCREEN, SMALL_COLUMNS)[:_MOST_LINES]
        y = paint.top + (93 - len(lines) * SMALL_LINE_UNITS // 2) * unit
        for line in lines:
            paint.centred(y, line, theme.ink, False)
            y += SMALL_LINE_UNITS * unit
        paint.footer(self.hint("START", "BACK"))
        arcade.sound.set_tune(kind.TUNE)

    def tick(self, held: int) -> None:
        arcade = self.arcade
        if self.idle_ticks == 1 and arcade.touched and arcade.settings["music"]:
            arcade.sound.resume()
        super().tick(held)
        if arcade.scene is not self:
            arcade.sound.set_tune(None)

    def press(self, button: int) -> None:
        if button == A:
            self.arcade.open(self._then)
        elif button == B:
            self.arcade.go(self.arcade.scenes.launcher, self._name)

    def _picture(self, middle: int, rows: Sequence[str]) -> None:
        screen = self.arcade.screen
        theme = self.arcade.theme
        colours = colours_of(theme)
        dot = _DOT_UNITS * self.paint.unit
        y = middle - len(rows) * dot // 2
        for row in rows:
            marks = row[:_PICTURE_COLUMNS]
            x = (screen.width - len(marks) * dot) // 2
            for at, mark in enumerate(marks):
                if mark != ".":
                    screen.fill(x + at * dot, y, dot, dot, colours.get(mark, theme.ink))
            y += dot
