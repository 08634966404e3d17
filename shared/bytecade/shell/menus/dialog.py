"""A box with a title, some words or figures, and a list of things to do."""

from __future__ import annotations

from bytecade.buttons import DOWN, UP, A, B
from bytecade.shell.menus.menu import Menu
from bytecade.shell.menus.painter import ROW_UNITS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

    Choice = tuple[Any, ...]
    """A label, then the arguments for `Arcade.open`."""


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
        session: Session | None = None,
    ) -> None:
        """B takes the choice numbered `back`. A `session` is the game that waits meanwhile."""
        super().__init__(arcade)
        self.title = title
        self.text = text
        self.choices = choices
        self.cursor = cursor
        self.session = session
        self._back = back
        paint = self.paint
        theme = self.theme
        unit = paint.unit
        paint.width = 108 * unit
        paint.left = (arcade.screen.width - paint.width) // 2
        lines = wrap(text, 25)
        prose = len(lines) * 7 + len(figures) * 9
        height = (18 + prose + (3 if prose else 0) + len(choices) * ROW_UNITS) * unit
        y = (arcade.screen.height - height) // 2
        paint.clear()
        paint.outline(paint.left, y, paint.width, height, unit, theme.frame)
        paint.centred(y + 4 * unit, title, theme.accent)
        y += 16 * unit
        for name, value in figures:
            paint.row(y, name, value, False, 7, theme.dim)
            y += 9 * unit
        for line in lines:
            paint.centred(y, line, theme.ink, False)
            y += 7 * unit
        self._y = y + (3 * unit if prose else 0)
        for index in range(len(choices)):
            self._row(index)

    def tick(self, held: int) -> None:
        if self.session is not None:
            self.session.wait()
        super().tick(held)

    def press(self, button: int) -> None:
        if button in (A, B):
            self.arcade.open(*self.choices[self.cursor if button == A else self._back][1:])
        elif button in (UP, DOWN):
            old = self.cursor
            self.cursor = (old + (1 if button == DOWN else -1)) % len(self.choices)
            self._row(old)
            self._row(self.cursor)

    def _row(self, index: int) -> None:
        y = self._y + index * ROW_UNITS * self.paint.unit
        self.paint.row(y, self.choices[index][0], None, index == self.cursor)


def notice(arcade: Arcade, title: str, text: str, *then: Any) -> Dialog:
    return Dialog(arcade, title, [("OK",) + then], text)
