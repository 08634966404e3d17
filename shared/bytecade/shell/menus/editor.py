"""The options screen, made from whatever a game or the device declares."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, LEFT, UP, A, B
from bytecade.options import is_subset, resolve, to_text, unusual
from bytecade.shell.loader import load
from bytecade.shell.menus.menu import Menu
from bytecade.shell.menus.painter import ROW_UNITS
from bytecade.storage import settings
from bytecade.storage.saves import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Options

_PAGE = 8
_RESET = "RESET ALL"


def _spell(value: Any) -> str:
    if isinstance(value, bool):
        return "ON" if value else "OFF"
    return str(value)


class Editor(Menu):
    def __init__(
        self,
        arcade: Arcade,
        scope: str,
        back: tuple[Any, ...],
        chosen: Options | None = None,
        cursor: int = 0,
    ) -> None:
        """`chosen` and `cursor` carry unsaved work through a repaint or another screen."""
        super().__init__(arcade)
        self._scope = scope
        self._back = back
        self._declared = settings.declared(scope)
        self._original = settings.chosen(arcade, open_saves(arcade), scope)
        self._chosen = dict(self._original) if chosen is None else chosen
        self.cursor = cursor
        self.values: Options = {}
        self._shown: list[object] = [None] * (_PAGE + 1)
        self._y = self.paint.heading("DEVICE" if scope == settings.DEVICE else load(scope).TITLE)
        self.paint.footer("<>:CHANGE   " + self.hint("", "DONE"))
        self._refresh()

    def press(self, button: int) -> None:
        arcade = self.arcade
        if button == B:
            self._leave()
            return
        if button in (UP, DOWN):
            self.cursor = (self.cursor + (1 if button == DOWN else -1)) % (len(self.rows) + 1)
        elif self.cursor == len(self.rows):
            if button == A:
                for option in self._declared:
                    self._chosen.pop(option.name, None)
                self.cursor = 0
        elif is_subset(self.rows[self.cursor].allowed(self.values, arcade.device.specs)):
            value = self.values[self.rows[self.cursor].name]
            arcade.open(self._scope + ".picker.Picker", value, self._picked)
            return
        else:
            self._change(-1 if button == LEFT else 1)
        self._refresh()

    def _picked(self, arcade: Arcade, value: str) -> Editor:
        self._chosen[self.rows[self.cursor].name] = value
        return Editor(arcade, self._scope, self._back, self._chosen, self.cursor)

    def _change(self, direction: int) -> None:
        specs = self.arcade.device.specs
        option = self.rows[self.cursor]
        chosen = self._chosen
        chosen[option.name] = option.neighbour(self.values, specs, direction)
        after = resolve(self._declared, chosen, specs, [])
        for other in self._declared:
            # A goal of 40 means nothing once the mode counts points instead of lines.
            if other.default(self.values, specs) != other.default(after, specs):
                chosen.pop(other.name, None)
        after = resolve(self._declared, chosen, specs, [])
        for name in after:
            if name in chosen:
                chosen[name] = after[name]

    def _leave(self) -> None:
        arcade = self.arcade
        if to_text(self._chosen) != to_text(self._original):
            arcade.overrides.pop(self._scope, None)
            open_saves(arcade).put("options " + self._scope, to_text(self._chosen))
        arcade.open("menus.storing.store", *self._back)

    def _refresh(self) -> None:
        arcade = self.arcade
        specs = arcade.device.specs
        self.values = values = resolve(self._declared, self._chosen, specs, [])
        self.rows = [option for option in self._declared if option.matters(values, specs)]
        if self._scope == settings.DEVICE:
            theme = arcade.settings["theme"]
            settings.apply(arcade, values)
            if values["theme"] != theme:
                arcade.open(Editor, self._scope, self._back, self._chosen, self.cursor)
                return
        odd = unusual(self._declared, values, specs)
        lines = [
            (
                option.label + ("*" if option in odd else ""),
                str(values[option.name].count(",") + 1) + " >"
                if is_subset(option.allowed(values, specs))
                else _spell(values[option.name]),
            )
            for option in self.rows
        ]
        self._paint(lines + [(_RESET, "")], bool(odd))

    def _paint(self, lines: list[tuple[str, str]], unranked: bool) -> None:
        paint = self.paint
        first = self.cursor - self.cursor % _PAGE
        for slot in range(_PAGE):
            index = first + slot
            row = (lines[index] if index < len(lines) else ("", "")) + (index == self.cursor,)
            if self._differs(slot, row):
                paint.row(self._y + slot * ROW_UNITS * paint.unit, *row)
        more = (font.UP_ARROW if first else "") + (
            font.DOWN_ARROW if first + _PAGE < len(lines) else ""
        )
        note = "* NOT RANKED" if unranked else ""
        if self._differs(_PAGE, (more, note)):
            pen = paint.pen(self.theme.accent, self.theme.paper, False)
            x = paint.left + 4 * paint.unit
            y = paint.top + 106 * paint.unit
            paint.line(pen, x, y, paint.width - 8 * paint.unit, note, more + " ")

    def _differs(self, slot: int, content: object) -> bool:
        old = self._shown[slot]
        self._shown[slot] = content
        return old != content
