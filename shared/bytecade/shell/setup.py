"""How a game begins: its options, its seed and its seats, and the ways into a new one."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, SETTING_UP, belongs_to, cold
from bytecade.chance import Chance
from bytecade.game import take_due_action
from bytecade.options import resolve
from bytecade.shell.catalogue import load
from bytecade.shell.changing import Route, forget, show_game
from bytecade.shell.session import Session
from bytecade.shell.settings import current
from bytecade.storage.origins import forget_dropped, is_an_owners, note_start
from bytecade.storage.progress import KEPT, store, stored
from bytecade.storage.scores import Table

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options, Pilot, Progress, Specs
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves

CUSTOM = "CUSTOM"


class Setup:
    """Everything that decides how a game begins."""

    @cold("settings")
    def __init__(
        self, name: str, kind: type[Game], options: Options, seed: int, demo: bool = False
    ) -> None:
        self.name = name
        self.kind = kind
        self.options = options
        self.seed = seed
        self.demo = demo
        # The words that name its score table, if it has one; and the score that earns a place.
        self.table: str | None = None
        self.to_beat = 0
        # The record that it was resumed from or is suspended in, and a sum of that record.
        self.record = "", 0
        # Whether it was put there unasked; and the title of its mode, if the game has modes.
        self.is_automatic = False
        self.mode = ""
        # The seat that this device's own player has.
        self.home = 0
        # Matches won by each seat, carried from one rematch to the next.
        self.wins = [0, 0, 0, 0]
        # The options that a suspended game's record names.
        self.recorded: list[str] = []
        # The game's `kept` as it began; and as it was last stored, if it is to be stored at all.
        self.first_kept: Progress | None = None
        self.stored_kept: Progress | None = None


@cold("settings", kept=SETTING_UP)
def make_setup(
    arcade: Arcade,
    name: str,
    kind: type[Game],
    values: Options,
    demo: bool = False,
    mode: str | None = None,
) -> Setup:
    """With no `mode`, it is worked out from the values."""
    options = dict(arcade.settings)
    options.update(values)
    setup = Setup(name, kind, options, arcade.seed, demo)
    arcade.seed = Chance(arcade.seed).next_seed()
    setup.mode = _mode_of(kind, values, arcade.device.specs) if mode is None else mode
    # Now, because a match of four leaves no room to load the game's options again.
    setup.recorded = recorded_options(setup)
    setup.table = None if demo else kind.table_for(options, arcade.device.specs)
    if isinstance(kind.KEEP, dict) and not demo:
        setup.first_kept = setup.stored_kept = stored(arcade.saves(), name, kind.KEEP)
        if KEPT + name in arcade.overrides:
            setup.first_kept = arcade.overrides[KEPT + name]
            setup.stored_kept = None
    return setup


def _mode_of(kind: type[Game], values: Options, specs: Specs) -> str:
    declared = kind.list_options()
    modes = kind.list_modes(specs)
    for mode in modes:
        # Resolving is slow, and this rules out nearly every mode.
        if all(values.get(name) == mode.options[name] for name in mode.options):
            given = {o.name: values[o.name] for o in declared if o.personal or o.name == mode.vary}
            given.update(mode.options)
            if resolve(declared, given, specs, []) == values:
                return mode.title
    return CUSTOM if modes else ""


@cold("settings", kept=SETTING_UP)
def recorded_options(setup: Setup) -> list[str]:
    return [o.name for o in setup.kind.list_options() if setup.options[o.name] != o.before]


@cold("making")
def make_game(setup: Setup, specs: Specs) -> Game:
    # A copy, because the set-up must still say how the game began.
    options = dict(setup.options) if is_an_owners(setup.kind) else setup.options
    if setup.first_kept is None:
        game = setup.kind(options, setup.seed, specs)
    else:
        game = setup.kind(options, setup.seed, specs, setup.first_kept)
    if is_an_owners(game):
        note_start(game)
    if game.seats > 1:
        game.names = [("P" if n < game.people else "CPU ") + str(n + 1) for n in range(game.seats)]
        game.wins = setup.wins
    return game


@cold("making")
def make_pilot(setup: Setup, game: Game, seat: int) -> Pilot:
    is_person = seat < game.people and not setup.demo
    return game.make_controls(seat) if is_person else game.make_bot(seat)


@cold("making")
def make_pilots(setup: Setup, game: Game) -> list[Pilot]:
    return [make_pilot(setup, game, seat) for seat in range(game.seats)]


@cold("settings")
def has_title_screen(arcade: Arcade, kind: type[Game]) -> bool:
    words = kind.TITLE_SCREEN
    return arcade.waits_for_people and isinstance(words, str) and words != ""


@cold("settings")
def open_guest(arcade: Arcade, name: str, custom: bool) -> Route:
    kind = load(arcade, name)
    # The menus take the room of the code that read it.
    forget(SETTING_UP)
    then = Route(arcade.scenes.modes, name, custom, kind)
    if custom or not has_title_screen(arcade, kind):
        return then
    return Route(arcade.scenes.title_screen, name, kind, then)


@cold("launch")
def with_own_options(arcade: Arcade, name: str, demo: bool, kind: type[Game] | None) -> Route:
    if name in arcade.device.specs.without:
        text = "This board has too little memory for this game."
        return Route(arcade.scenes.notice, "SORRY", text, Route(arcade.scenes.launcher, name))
    if kind is None:
        kind = load(arcade, name)
        if not demo and has_title_screen(arcade, kind):
            then = Route(arcade.scenes.play, name, False, kind)
            return Route(arcade.scenes.title_screen, name, kind, then)
    problems: list[str] = []
    saves = arcade.saves()
    values = current(arcade, saves, name, kind.list_options(), problems)
    setup = make_setup(arcade, name, kind, values, demo)
    read_score_to_beat(saves, setup)
    route = Route(arcade.scenes.begin, setup)
    if problems and not demo:
        text = "A saved option cannot be used: " + problems[0] + "."
        return Route(arcade.scenes.notice, "OPTIONS", text, route)
    return route


@cold("launch")
def once_more(arcade: Arcade, old: Setup) -> Route:
    """The same game anew, with another seed."""
    values = {option.name: old.options[option.name] for option in old.kind.list_options()}
    setup = make_setup(arcade, old.name, old.kind, values, old.demo, old.mode)
    read_score_to_beat(arcade.saves(), setup)
    if old.kind.TWO_PLAYERS is True:
        setup.options["link"] = old.options.get("link")
    setup.wins = old.wins
    setup.home = old.home
    return Route(arcade.scenes.begin, setup, False)


@cold("making")
def new_session(arcade: Arcade, setup: Setup, is_first: bool) -> Route:
    game = make_game(setup, arcade.device.specs)
    session = Session(arcade, setup, game, make_pilots(setup, game))
    joins = is_first and session.people > 1 and arcade.waits_for_people and not setup.demo
    return Route(arcade.scenes.join if joins else show_game, session)


@cold("settings")
def read_score_to_beat(saves: Saves, setup: Setup) -> None:
    if setup.table is not None:
        setup.to_beat = Table(saves, setup.name, setup.table).to_beat()


@cold("between")
def go_between(arcade: Arcade, session: Session) -> Route:
    session.is_between = False
    take_due_action(session.game)
    if arcade.guest:
        forget_dropped(session.game, session.pilots)
    note_progress(arcade, session)
    then = Route(show_game, session, False)
    return Route(arcade.scenes.store, then, True) if arcade.unsaved else then


@cold("keeping")
def note_progress(arcade: Arcade, session: Session) -> None:
    """Puts any change to the game's `kept` among those that are to be written."""
    setup = session.setup
    first, before = setup.kind.KEEP, setup.stored_kept
    if first is not None and before is not None and session.game.kept != before:
        store(arcade.saves(), setup.name, first, before, session.game.kept)
        setup.stored_kept = dict(session.game.kept)
