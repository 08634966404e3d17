"""Sets a game up and puts it on the screen. None of this stays in memory during play."""

from __future__ import annotations

from bytecade.chance import Chance
from bytecade.options import from_text, resolve, to_text, unusual
from bytecade.shell.battery import Icon
from bytecade.shell.loader import load
from bytecade.shell.notation import score
from bytecade.shell.session import Session, Setup
from bytecade.storage import settings
from bytecade.storage.saves import open_saves
from bytecade.text import Pen
from bytecade.themes import Theme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Game, Options, Pilot, Specs, View


def make_pilot(setup: Setup, game: Game, seat: int, specs: Specs) -> Pilot:
    if setup.demo or seat >= game.people:
        pilot: Pilot = load(setup.name + ".bot").Bot(game, seat, setup)
    else:
        pilot = load(setup.name + ".controls").Controls(setup.options, specs.buttons)
    return pilot


def make_game(setup: Setup, specs: Specs) -> tuple[Game, list[Pilot]]:
    """The game, and a pilot for each seat."""
    game = load(setup.name + ".game").Game(setup.options, setup.seed)
    return game, [make_pilot(setup, game, seat, specs) for seat in range(game.seats)]


def make_setup(arcade: Arcade, name: str, values: Options, demo: bool = False) -> Setup:
    options = dict(arcade.settings)
    options.update(values)
    setup = Setup(name, options, arcade.seed, demo)
    setup.ranked = not demo and not unusual(settings.declared(name), values, arcade.device.specs)
    arcade.seed = Chance(arcade.seed).next_seed()
    return setup


def play(arcade: Arcade, name: str, demo: bool = False) -> None:
    """Start a game with the owner's options."""
    if name in arcade.device.specs.without:
        text = "This board has too little memory for this game."
        arcade.open("menus.dialog.notice", "SORRY", text, "menus.launcher.Launcher", name)
        return
    saves = open_saves(arcade)
    problems: list[str] = []
    setup = make_setup(arcade, name, settings.current(arcade, saves, name, problems), demo)
    if problems and not demo:
        text = "A saved option cannot be used: " + problems[0] + "."
        arcade.open("menus.dialog.notice", "OPTIONS", text, _proceed, setup, True)
    else:
        _proceed(arcade, setup, True)


def _proceed(arcade: Arcade, setup: Setup, first: bool) -> None:
    if setup.options.get("link"):
        arcade.open("link.lobby.lobby", setup)
    else:
        arcade.open("launch.begin", setup, first)


def again(arcade: Arcade, old: Setup) -> None:
    """Start the same game anew, with another seed."""
    values = {option.name: old.options[option.name] for option in settings.declared(old.name)}
    setup = make_setup(arcade, old.name, values, old.demo)
    setup.wins = old.wins
    setup.home = old.home
    _proceed(arcade, setup, False)


def begin(arcade: Arcade, setup: Setup, first: bool = False) -> None:
    session = Session(arcade, setup, *make_game(setup, arcade.device.specs))
    if first and session.people > 1 and not (setup.demo or arcade.skips_join):
        arcade.open("menus.join.Join", session)
    else:
        arcade.open("launch.enter", session)


def suspended(session: Session) -> bytes:
    """The record from which `resume` goes on."""
    setup = session.setup
    values = {option.name: setup.options[option.name] for option in settings.declared(setup.name)}
    values.update({"game": setup.name, "ranked": setup.ranked})
    state: bytes = load("snapshot").freeze(setup.name, session.game, session.pilots)
    return to_text(values) + b"\n" + state


def resume(arcade: Arcade, name: str, record: bytes) -> None:
    try:
        header, state = record.split(b"\n", 1)
        given = from_text(header)
        values = resolve(settings.declared(name), given, arcade.device.specs)
        setup = make_setup(arcade, name, values)
        game, pilots = make_game(setup, arcade.device.specs)
        load("snapshot").thaw(name, game, pilots, state)
    except ValueError as error:
        text = f"The saved game cannot go on: {error}."
        arcade.open("menus.dialog.notice", "CONTINUE", text, "menus.launcher.Launcher")
        return
    setup.resumed = True
    setup.ranked = given.get("ranked") == "true"
    arcade.open("launch.enter", Session(arcade, setup, game, pilots))


def enter(arcade: Arcade, session: Session) -> Session:
    if arcade.on_game is not None:
        arcade.on_game(session)
    arcade.sound.set_tune(score(*load(session.setup.name).TUNE))
    return show(arcade, session)


def carry_on(arcade: Arcade, session: Session) -> Session:
    """Go on after a pause. The chord that asked for it must not count as a move."""
    for pilot in session.pilots:
        if hasattr(pilot, "reset"):
            pilot.reset()
    return show(arcade, session)


def show(arcade: Arcade, session: Session) -> Session:
    """Paint a game whole and let it run, at its start or after a menu."""
    screen = arcade.screen
    device = arcade.device
    theme = Theme(arcade.settings["theme"])
    screen.hide_parts()
    screen.fill(0, 0, screen.width, screen.height, theme.paper)
    view: View = load(session.setup.name + ".scenery").make_view(session, theme)
    session.view = view
    while session.draw_game():
        pass
    if arcade.settings["meter"]:
        session.corner = load("meter").Meter(
            device, Pen(screen, 1, theme.accent, theme.paper, False)
        )
    elif device.battery_millivolts():
        session.corner = Icon(device, screen, theme.danger, theme.paper)
    if arcade.settings["music"] and arcade.touched:
        arcade.sound.resume()
    return session
