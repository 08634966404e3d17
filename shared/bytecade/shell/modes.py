"""A game's modes, each with what it is and its best result. The last choice is remembered."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.buttons import LEFT, A, B
from bytecade.options import from_text, resolve, to_text
from bytecade.shell.catalogue import load
from bytecade.shell.changing import Route
from bytecade.shell.menu import Listing
from bytecade.shell.settings import chosen
from bytecade.shell.setup import CUSTOM, has_title_screen, make_setup, read_score_to_beat
from bytecade.storage.scores import SCORES, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options
    from bytecade.options import Mode
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.setup import Setup
    from bytecade.storage.saves import Saves

_CHANGE = "CHANGE CUSTOM"


@cold("modes")
def choose_mode(arcade: Arcade, name: str, custom: bool, kind: type[Game] | None) -> Scene | Route:
    if name in arcade.device.specs.without:
        return Route(arcade.scenes.play, name)
    if kind is None:
        kind = load(arcade, name)
        if not custom and has_title_screen(arcade, kind):
            then = Route(arcade.scenes.modes, name, False, kind)
            return Route(arcade.scenes.title_screen, name, kind, then)
    if kind.list_modes(arcade.device.specs):
        page = Modes(arcade, name, kind, custom)
        # From here and not its constructor, as this is the deepest that the stack gets.
        page.repaint()
        return page
    return Route(_start, name, kind, None, {})


@cold("modes")
class Modes(Listing):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, name: str, kind: type[Game], custom: bool) -> None:
        super().__init__(arcade, kind.TITLE, 0)
        # Kept for only one repaint, since another simulator may write.
        self._saves: Saves | None = None
        self._name = name
        self._kind = kind
        self._declared = kind.list_options()
        self._modes = kind.list_modes(arcade.device.specs)
        self._own = chosen(arcade, self._opened(), name)
        # The last mode played, and the value last chosen for each option that a mode lets vary.
        self._choice = from_text(self._opened().get("mode " + name))
        self._is_stored = bool(self._choice)
        # Working a table's name out is slow, and there may be none to find.
        self._has_scores = bool(self._opened().names(SCORES + name))
        self._bests: dict[int, str] = {}
        self.labels = [mode.title for mode in self._modes] + [CUSTOM, _CHANGE]
        keys = [_key(label) for label in self.labels]
        last = "custom" if custom or arcade.overrides.get(name) else self._choice.get("last")
        self.cursor = keys.index(last) if last in keys else 0
        for index, mode in enumerate(() if last else self._modes):
            if mode.is_a_lesson:
                self.cursor = index
        self.paint.footer(self.hint("PLAY", "BACK"))

    def act(self, button: int) -> None:
        arcade = self.arcade
        mode = self._mode(self.cursor)
        if button == B:
            arcade.go(arcade.scenes.launcher, self._name)
        elif button == A and self.labels[self.cursor] == _CHANGE:
            back = Route(arcade.scenes.modes, self._name, True)
            arcade.go(arcade.scenes.options, self._name, back, self._kind)
        elif button == A:
            arcade.answer()
            # This is the fullest that the heap gets on the way to a game.
            self.paint.drop_pens()
            last = 0 if mode and mode.is_a_lesson else self.cursor
            self._choice["last"] = _key(self.labels[last])
            setup = None
            if mode is not None:
                # At once, while the game's options are still loaded.
                setup = make_setup(
                    arcade, self._name, self._kind, self._values(mode), False, mode.title
                )
            # A write is slow, and wears the flash. With nothing stored, the first mode comes up.
            is_usual = self._choice == {"last": _key(self.labels[0])} and not self._is_stored
            choice = {} if is_usual else self._choice
            arcade.go(_start, self._name, self._kind, setup, choice)
        elif mode is not None and mode.vary:
            option = next(option for option in self._declared if option.name == mode.vary)
            step = -1 if button == LEFT else 1
            value = option.neighbour(self._values(mode), arcade.device.specs, step)
            self._choice[f"{_key(mode.title)}.{mode.vary}"] = value
            self._bests.pop(self.cursor, None)
            self.paint_row(self.cursor, f"<{value}>", True)

    def repaint(self) -> None:
        super().repaint()
        self._saves = None

    def value(self, index: int) -> str:
        mode = self._mode(index)
        if mode is not None and mode.vary and index == self.cursor:
            return f"<{self._values(mode)[mode.vary]}>"
        return self._best(index)

    def explain(self) -> tuple[str, str]:
        mode = self._mode(self.cursor)
        best = self._best(self.cursor)
        line = "Play with the options that you have set." if mode is None else mode.line
        if self.labels[self.cursor] == _CHANGE:
            line = "Set every option."
        return "BEST " + best if best else "", line

    def _opened(self) -> Saves:
        self._saves = self._saves or self.arcade.saves()
        return self._saves

    def _mode(self, index: int) -> Mode | None:
        return self._modes[index] if index < len(self._modes) else None

    def _values(self, mode: Mode | None) -> Options:
        given = self._own
        if mode is not None:
            given = {
                o.name: given[o.name] for o in self._declared if o.personal and o.name in given
            }
            given.update(mode.options)
            varied = f"{_key(mode.title)}.{mode.vary}"
            if varied in self._choice:
                given[mode.vary] = self._choice[varied]
        return resolve(self._declared, given, self.arcade.device.specs, [])

    def _best(self, index: int) -> str:
        if index not in self._bests:
            self._bests[index] = ""
            if self._has_scores and self.labels[index] != _CHANGE:
                values = self._values(self._mode(index))
                words = self._kind.table_for(values, self.arcade.device.specs)
                if words is not None:
                    by_time = self._kind.ranks_by_time(words)
                    self._bests[index] = Table(self._opened(), self._name, words, by_time).best()
        return self._bests[index]


def _key(title: str) -> str:
    return title.lower().replace(" ", "_")


def _remember(saves: Saves, name: str, kind: type[Game], choice: Options) -> bool:
    """Returns whether this is the first time that the game is played."""
    is_first = not saves.get("mode " + name)
    if choice or (kind.TEACH and is_first):
        saves.put("mode " + name, to_text(choice or {"last": "first"}))
    return is_first


def _start(
    arcade: Arcade, name: str, kind: type[Game], setup: Setup | None, choice: Options
) -> Route:
    """With no `setup`, the owner's own options. `choice` is what to remember."""
    saves = arcade.saves()
    is_first = _remember(saves, name, kind, choice)
    if setup is None:
        route = Route(arcade.scenes.play, name, False, kind)
    else:
        read_score_to_beat(saves, setup)
        route = Route(arcade.scenes.begin, setup)
    if is_first and kind.TEACH:
        route = Route(arcade.scenes.how_to_play, name, route, kind)
    return Route(arcade.scenes.store, route, True) if arcade.unsaved else route
