"""The options screen, made from whatever a game or the device declares, and its picker of sets."""

from __future__ import annotations

from bytecade import font
from bytecade._marks import cold
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.options import AUTO, is_subset, resolve, unusual
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog, Listing, Menu
from bytecade.shell.settings import DEVICE_OPTIONS, apply, chosen, keep_draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options
    from bytecade.options import Option, Subset
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene

_RESET = "RESET ALL"
_COLUMNS = 4
_MOST = 12
_STEPS = {LEFT: -1, RIGHT: 1, UP: -_COLUMNS, DOWN: _COLUMNS}


@cold("editor")
class Draft:
    """The work in hand, which outlives a visit to another screen. No `kind` is the device."""

    def __init__(self, arcade: Arcade, scope: str, kind: type[Game] | None, back: Route) -> None:
        self.kind = kind
        self.back = back
        self.declared = DEVICE_OPTIONS if kind is None else kind.list_options()
        self.chosen = chosen(arcade, arcade.saves(), scope)
        arcade.draft = scope, dict(self.chosen), self.chosen
        self.cursor = 0


@cold("editor")
class Editor(Listing):
    def __init__(self, arcade: Arcade, draft: Draft) -> None:
        self._draft = draft
        self._resolve(arcade)
        super().__init__(arcade, draft.kind.TITLE if draft.kind else "DEVICE", draft.cursor)
        self._label()
        self.paint.footer("<>:CHANGE   " + self.hint("", "DONE"))
        self.repaint()

    def act(self, button: int) -> None:
        arcade = self.arcade
        draft = self._draft
        draft.cursor = self.cursor
        if button == B:
            arcade.go(_finish, draft)
        elif self.cursor == len(self.rows):
            if button == A:
                arcade.go(_ask_to_reset, draft)
        elif is_subset(self.rows[self.cursor].allowed(self.values, arcade.device.specs)):
            arcade.go(_pick, draft, self.rows[self.cursor], self.values)
        else:
            theme = arcade.settings["theme"]
            self._change(-1 if button == LEFT else 1)
            self._resolve(arcade)
            self._label()
            if arcade.settings["theme"] != theme:
                arcade.go(Editor, draft)

    def value(self, index: int) -> str:
        if index == len(self.rows):
            return ""
        option = self.rows[index]
        value = self.values[option.name]
        if isinstance(value, bool):
            return "ON" if value else "OFF"
        if isinstance(value, str) and is_subset(option.allowed(self.values, self._specs)):
            return str(value.count(",") + 1) + " >"
        return str(value).replace("_", " ")

    def explain(self) -> tuple[str, str]:
        note = "* NOT RANKED" if self._odd else ""
        if self.cursor == len(self.rows):
            return note, "Every option goes back to how it came."
        option = self.rows[self.cursor]
        value = self.values[option.name]
        unit = option.unit(self.values, self._specs)
        if unit and value != AUTO and isinstance(value, int):
            note = f"{value} {unit}" + (", NOT RANKED" if option in self._odd else "")
        return note, option.help

    def _change(self, direction: int) -> None:
        specs = self._specs
        declared = self._draft.declared
        chosen = self._draft.chosen
        option = self.rows[self.cursor]
        before = dict(self.values)
        chosen[option.name] = self.values[option.name] = option.neighbour(before, specs, direction)
        # At once, because working out what it means for the others takes a moment.
        self.paint_row(self.cursor, self.value(self.cursor), True)
        after = resolve(declared, chosen, specs, [])
        for other in declared:
            # A goal of 40 means nothing once the mode counts points instead of lines.
            if other.default(before, specs) != other.default(after, specs):
                chosen.pop(other.name, None)
        after = resolve(declared, chosen, specs, [])
        for name in after:
            if name in chosen:
                chosen[name] = after[name]

    def _resolve(self, arcade: Arcade) -> None:
        draft = self._draft
        self._specs = specs = arcade.device.specs
        self.values = values = resolve(draft.declared, draft.chosen, specs, [])
        self.rows = [option for option in draft.declared if option.matters(values, specs)]
        self._odd: list[Option] = []
        if draft.kind is None:
            apply(arcade, values)
        elif draft.kind.table_for(values, specs) is None:
            self._odd = unusual(draft.declared, values, specs)

    def _label(self) -> None:
        self.labels = [row.label + ("*" if row in self._odd else "") for row in self.rows]
        self.labels.append(_RESET)


def _finish(arcade: Arcade, draft: Draft) -> Route:
    keep_draft(arcade)
    arcade.draft = None
    return Route(arcade.scenes.store, draft.back)


def _ask_to_reset(arcade: Arcade, draft: Draft) -> Scene:
    choices = [("KEEP THEM", Route(Editor, draft)), (_RESET, Route(_reset, draft))]
    return Dialog(arcade, "RESET?", choices, "These options go back to how they came.", back=0)


def _reset(arcade: Arcade, draft: Draft) -> Scene:
    for option in draft.declared:
        draft.chosen.pop(option.name, None)
    draft.cursor = 0
    return Editor(arcade, draft)


def _pick(arcade: Arcade, draft: Draft, option: Option, values: Options) -> Scene:
    draft.chosen[option.name] = values[option.name]
    subset = option.allowed(values, arcade.device.specs)
    return Picker(arcade, option, subset, draft.chosen, Route(Editor, draft))


@cold("picker")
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
