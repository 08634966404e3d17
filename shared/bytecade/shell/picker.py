"""The screen on which some of a set are chosen, by their pictures or else their names."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.shell.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.options import Option, Subset
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.scenes import Route

_COLUMNS = 4
_MOST = 12
_STEPS = {LEFT: -1, RIGHT: 1, UP: -_COLUMNS, DOWN: _COLUMNS}


class Picker(Menu):
    def __init__(
        self, arcade: Arcade, option: Option, subset: Subset, chosen: Options, back: Route
    ) -> None:
        """It changes the option's value in `chosen`."""
        super().__init__(arcade)
        self._name = option.name
        self._names = subset.names[:_MOST]
        self._pictures = subset.pictures
        self._chosen = chosen
        self._on = chosen[option.name].split(",")
        self._back = back
        self._cursor = 0
        self._y = self.paint.heading(option.label)
        self.paint.footer(self.hint("ON/OFF", "DONE"))
        for index in range(len(self._names)):
            self._paint(index)

    def press(self, button: int) -> None:
        old = self._cursor
        name = self._names[old]
        if button == B:
            self._chosen[self._name] = ",".join([n for n in self._names if n in self._on])
            self.arcade.open(self._back)
        elif button != A:
            self._cursor = (old + _STEPS[button]) % len(self._names)
        elif name not in self._on:
            self._on.append(name)
        elif len(self._on) > 1:
            self._on.remove(name)
        self._paint(old)
        self._paint(self._cursor)

    def _paint(self, index: int) -> None:
        paint = self.paint
        theme = self.arcade.theme
        unit = paint.unit
        x = self.arcade.screen.width // 2 + (index % _COLUMNS * 28 - 54) * unit
        y = self._y + (3 + index // _COLUMNS * 30) * unit
        is_on = self._names[index] in self._on
        frame = theme.accent if index == self._cursor else theme.frame
        paint.outline(x, y, 24 * unit, 25 * unit, unit, frame)
        colour = theme.pieces[index % len(theme.pieces)] if is_on else theme.frame
        if self._pictures:
            self._shape(x + 12 * unit, y + 8 * unit, self._pictures[index], colour)
        else:
            pen = paint.pen(colour, theme.paper)
            paint.line(pen, x, y + 4 * unit, 24 * unit, self._names[index], None)
        pen = paint.pen(theme.ink, theme.paper)
        paint.line(pen, x, y + 15 * unit, 24 * unit, font.TICK if is_on else "", None)

    def _shape(self, middle_x: int, middle_y: int, picture: str, colour: int) -> None:
        cell = 4 * self.paint.unit
        rows = [row for row in picture.split("/") if "#" in row]
        across = min([row.find("#") for row in rows]) + max([row.rfind("#") for row in rows]) + 1
        for down, row in enumerate(rows):
            for column in range(len(row)):
                if row[column] == "#":
                    x = middle_x + (2 * column - across) * cell // 2
                    y = middle_y + (2 * down - len(rows)) * cell // 2
                    self.arcade.screen.fill(x, y, cell - 1, cell - 1, colour)
