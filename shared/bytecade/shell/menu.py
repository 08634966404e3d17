"""What menus are made from: presses with repeat, a box of choices, and a list of pages."""

from __future__ import annotations

import sys

from bytecade import TICKS_PER_SECOND, font
from bytecade._marks import IN_MENUS, belongs_to, cold
from bytecade.buttons import ARROWS, DOWN, DROP, MENU, UP, A, B
from bytecade.shell.changing import empty
from bytecade.shell.painter import ROW_UNITS, SMALL_COLUMNS, SMALL_LINE_UNITS, Painter, wrap
from bytecade.shell.session import HUSH_TICKS

belongs_to("menus", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.changing import Route

    Choice = tuple[str, Route]

DIM_TICKS = 60 * TICKS_PER_SECOND
DARK_TICKS = 90 * TICKS_PER_SECOND
_DIM_PERCENT = 5
_REPEAT_DELAY = 20
_REPEAT_TICKS = 5

_COLUMNS = 25
_FIGURE_UNITS = 9
# For the title and the margins; and for the whole box at the most.
_HEAD_UNITS = 19
_TALLEST_UNITS = 114

_PAGE = 7
_HELP_LINES = 2
_NOTE_UNITS = 88


class Menu:
    # True for a class that is loaded afresh for each visit, because no route refers to it.
    SINGLE_USE = False
    # No object of it outlives the menus, so `forget` may empty the class.
    ENDS_WITH_MENUS = True

    def __init__(self, arcade: Arcade) -> None:
        self.arcade = arcade
        self.paint = Painter(arcade.screen, arcade.theme)
        self.idle_ticks = 0
        self._held = 0
        self._held_ticks = 0

    def press(self, button: int) -> None:
        """One of the arrows, A or B."""
        raise NotImplementedError

    def hint(self, a: str, b: str = "") -> str:
        """A footer that says what the two buttons do, by this board's names for them."""
        label = self.arcade.device.label
        return "   ".join([f"{label(key)}:{text}" for key, text in ((A, a), (B, b)) if text])

    def tick(self, held: int) -> None:
        session = self.arcade.session
        if session is not None:
            session.wait()
            if session.hush:
                session.hush = HUSH_TICKS if held else session.hush - 1
                return
        self.take_buttons(held)

    def take_buttons(self, held: int) -> None:
        pressed = held & ~self._held
        self._held_ticks = self._held_ticks + 1 if held == self._held else 0
        self._held = held
        if not held:
            self._idle()
            return
        asleep = self.idle_ticks >= DIM_TICKS
        self.idle_ticks = 0
        self.arcade.touched = True
        if asleep:
            # The press that wakes the screen does nothing else.
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.device.ignore_held()
            return
        if self._held_ticks >= _REPEAT_DELAY and not self._held_ticks % _REPEAT_TICKS:
            pressed = held & ARROWS
        if pressed & (A | DROP):
            self.press(A)
        elif pressed & (B | MENU):
            self.press(B)
        elif pressed & ARROWS:
            self.press(pressed & -pressed)

    def draw(self) -> None:
        """Menus draw as each press comes."""

    def dismantle(self) -> None:
        """Let go of everything, once another scene is on its way.

        The collector takes any word on the stack for a pointer, and one to the scene that was
        just running is often left there. Through it, some 20 KB would stay on the heap.
        """
        kind = type(self)
        for name in list(self.__dict__):
            setattr(self, name, None)
        if kind.SINGLE_USE and kind.__module__ not in sys.modules:
            empty(kind)

    def _idle(self) -> None:
        if self.idle_ticks < DARK_TICKS:
            self.idle_ticks += 1
            if self.idle_ticks == DIM_TICKS:
                self.arcade.sound.stop()
                self.arcade.device.set_brightness(_DIM_PERCENT)
            elif self.idle_ticks == DARK_TICKS:
                self.arcade.device.set_brightness(0)


@cold("dialog", kept=IN_MENUS)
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


@cold("listing", kept=IN_MENUS)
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
