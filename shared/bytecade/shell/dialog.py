"""A box with a title, some words or figures, and a list of things to do."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.buttons import DOWN, UP, A, B
from bytecade.shell.menu import Menu
from bytecade.shell.painter import ROW_UNITS, SMALL_LINE_UNITS, wrap

belongs_to("dialog", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.scenes import Route

    Choice = tuple[str, Route]

_COLUMNS = 25
_FIGURE_UNITS = 9
# For the title and the margins; and for the whole box at the most.
_HEAD_UNITS = 19
_TALLEST_UNITS = 114


class Dialog(Menu):
    def __init__(
        self,
        arcade: Arcade,
        title: str,
        choices: Sequence[Choice],
        text: str = "",
        figures: Sequence[tuple[str, str]] = (),
        back: int = -1,
        cursor: int = 0,
    ) -> None:
        """B takes the choice numbered `back`. What the box has no room for is left out."""
        super().__init__(arcade)
        self.title = title
        self.text = text
        self.choices = choices
        self.cursor = cursor
        self._back = back
        paint = self.paint
        theme = arcade.theme
        unit = paint.unit
        paint.width = 108 * unit
        paint.left = (arcade.screen.width - paint.width) // 2
        height = _HEAD_UNITS + len(choices) * ROW_UNITS + (3 if text or figures else 0)
        lines = wrap(text, _COLUMNS)[: (_TALLEST_UNITS - height) // SMALL_LINE_UNITS]
        height += len(lines) * SMALL_LINE_UNITS
        figures = figures[: (_TALLEST_UNITS - height) // _FIGURE_UNITS]
        height = (height + len(figures) * _FIGURE_UNITS) * unit
        y = (arcade.screen.height - height) // 2
        paint.clear()
        paint.outline(paint.left, y, paint.width, height, unit, theme.frame)
        paint.centred(y + 4 * unit, title, theme.accent)
        y += 16 * unit
        for name, value in figures:
            paint.row(y, name, value, False, 0, theme.dim)
            y += _FIGURE_UNITS * unit
        for line in lines:
            paint.centred(y, line, theme.ink, False)
            y += SMALL_LINE_UNITS * unit
        self._y = y + (3 * unit if text or figures else 0)
        for index in range(len(choices)):
            self.paint_row(index)

    def press(self, button: int) -> None:
        if button in (A, B):
            self.arcade.open(self.choices[self.cursor if button == A else self._back][1])
        elif button in (UP, DOWN):
            old = self.cursor
            self.cursor = (old + (1 if button == DOWN else -1)) % len(self.choices)
            self.paint_row(old)
            self.paint_row(self.cursor)

    def value(self, label: str) -> str | None:
        """What is shown at the right of a choice, if anything."""
        return None

    def paint_row(self, index: int) -> None:
        y = self._y + index * ROW_UNITS * self.paint.unit
        label = self.choices[index][0]
        self.paint.row(y, label, self.value(label), index == self.cursor)
