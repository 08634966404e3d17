"""The options screen, made from whatever a game or the device declares."""

from __future__ import annotations

from bytecade.buttons import LEFT, A, B
from bytecade.options import AUTO, is_subset, resolve, unusual
from bytecade.shell import scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.listing import Listing
from bytecade.shell.scenes import Route
from bytecade.storage import settings
from bytecade.storage.saves import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options
    from bytecade.options import Option
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene

_RESET = "RESET ALL"


class Draft:
    """The work in hand, which outlives a repaint or a visit to another screen."""

    def __init__(self, arcade: Arcade, scope: str, kind: type[Game] | None, back: Route) -> None:
        self.kind = kind
        self.back = back
        self.declared = settings.device_options() if kind is None else kind.list_options()
        self.chosen = settings.chosen(arcade, open_saves(arcade), scope)
        arcade.draft = scope, dict(self.chosen), self.chosen
        self.cursor = 0


def edit(arcade: Arcade, scope: str, kind: type[Game] | None, back: Route) -> Scene:
    """With no `kind`, the device's options."""
    return Editor(arcade, Draft(arcade, scope, kind, back))


def _finish(arcade: Arcade, draft: Draft) -> Route:
    settings.keep_draft(arcade)
    arcade.draft = None
    return Route(scenes.store, draft.back)


def _ask_to_reset(arcade: Arcade, draft: Draft) -> Scene:
    choices = [("KEEP THEM", Route(Editor, draft)), (_RESET, Route(_reset, draft))]
    return Dialog(arcade, "RESET?", choices, "These options go back to how they came.", back=0)


def _reset(arcade: Arcade, draft: Draft) -> Scene:
    for option in draft.declared:
        draft.chosen.pop(option.name, None)
    draft.cursor = 0
    return Editor(arcade, draft)


def _pick(arcade: Arcade, draft: Draft, option: Option, values: Options) -> Scene:
    from bytecade.shell.picker import Picker

    draft.chosen[option.name] = values[option.name]
    subset = option.allowed(values, arcade.device.specs)
    return Picker(arcade, option, subset, draft.chosen, Route(Editor, draft))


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
            arcade.open(Route(_finish, draft))
        elif self.cursor == len(self.rows):
            if button == A:
                arcade.open(Route(_ask_to_reset, draft))
        elif is_subset(self.rows[self.cursor].allowed(self.values, arcade.device.specs)):
            arcade.open(Route(_pick, draft, self.rows[self.cursor], self.values))
        else:
            theme = arcade.settings["theme"]
            self._change(-1 if button == LEFT else 1)
            self._resolve(arcade)
            self._label()
            if arcade.settings["theme"] != theme:
                arcade.open(Route(Editor, draft))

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
            from bytecade.shell.device_options import apply

            apply(arcade, values)
        elif draft.kind.table_for(values, specs) is None:
            self._odd = unusual(draft.declared, values, specs)

    def _label(self) -> None:
        self.labels = [row.label + ("*" if row in self._odd else "") for row in self.rows]
        self.labels.append(_RESET)
