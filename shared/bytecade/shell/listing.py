"""A list that may run to several pages, with a note and a line of help for the row in hand."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, UP
from bytecade.shell.menu import Menu
from bytecade.shell.painter import ROW_UNITS, SMALL_COLUMNS, SMALL_LINE_UNITS, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade

_PAGE = 7
_HELP_LINES = 2
_NOTE_UNITS = 88


class Listing(Menu):
    def __init__(self, arcade: Arcade, title: str, cursor: int) -> None:
        super().__init__(arcade)
        self.title = title
        self.cursor = cursor
        self.labels: list[str] = []
        # What each line of the screen shows, so that only those that differ are painted.
        self._shown: dict[int, object] = {}
        self._lit_value = ""
        self._y = self.paint.heading(title)

    def act(self, button: int) -> None:
        """Left, right, A or B."""
        raise NotImplementedError

    def value(self, index: int) -> str:
        return ""

    def explain(self) -> tuple[str, str]:
        """The note and the help for the row in hand."""
        return "", ""

    def press(self, button: int) -> None:
        if button in (UP, DOWN):
            # At once, because working out the rest may take a moment.
            self.paint_row(self.cursor, self._lit_value, False)
            self.cursor = (self.cursor + (1 if button == DOWN else -1)) % len(self.labels)
        else:
            self.act(button)
        if self.arcade.scene is self:
            self.repaint()

    def repaint(self) -> None:
        paint = self.paint
        theme = self.arcade.theme
        unit = paint.unit
        first = self.cursor - self.cursor % _PAGE
        for index in range(first, first + _PAGE):
            value = self.value(index) if index < len(self.labels) else ""
            self.paint_row(index, value, index == self.cursor)
        note, text = self.explain()
        more = font.UP_ARROW if first else " "
        more += font.DOWN_ARROW if first + _PAGE < len(self.labels) else " "
        y = paint.top + _NOTE_UNITS * unit
        if self._differs(_PAGE, (note, more)):
            pen = paint.pen(theme.accent, theme.paper, False)
            paint.line(pen, paint.left + 3 * unit, y, paint.width - 4 * unit, note, more)
        lines = wrap(text, SMALL_COLUMNS) + [""] * _HELP_LINES
        for at in range(_HELP_LINES):
            if self._differs(_PAGE + 1 + at, lines[at]):
                paint.centred(y + (8 + at * SMALL_LINE_UNITS) * unit, lines[at], theme.ink, False)

    def paint_row(self, index: int, value: str, lit: bool) -> None:
        slot = index % _PAGE
        label = self.labels[index] if index < len(self.labels) else ""
        if lit:
            self._lit_value = value
        if self._differs(slot, (label, value, lit)):
            self.paint.row(self._y + slot * ROW_UNITS * self.paint.unit, label, value, lit)

    def _differs(self, slot: int, content: object) -> bool:
        old = self._shown.get(slot)
        self._shown[slot] = content
        return old != content
