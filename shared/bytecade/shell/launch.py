"""Starts a new game. None of this stays in memory during play."""

from __future__ import annotations

from bytecade.shell import scenes
from bytecade.shell.kinds import load
from bytecade.shell.scenes import Route
from bytecade.shell.session import Session, Setup
from bytecade.shell.setups import make_setup, read_score_to_beat
from bytecade.storage import settings
from bytecade.storage.saves import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Pilot, Specs
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene


def make_game(setup: Setup, specs: Specs) -> Game:
    game = setup.kind(setup.options, setup.seed, specs)
    if game.seats > 1:
        game.names = [("P" if n < game.people else "CPU ") + str(n + 1) for n in range(game.seats)]
        game.wins = setup.wins
    return game


def make_pilot(setup: Setup, game: Game, seat: int) -> Pilot:
    is_person = seat < game.people and not setup.demo
    return game.make_controls(seat) if is_person else game.make_bot(seat)


def make_pilots(setup: Setup, game: Game) -> list[Pilot]:
    return [make_pilot(setup, game, seat) for seat in range(game.seats)]


def with_own_options(arcade: Arcade, name: str, demo: bool, kind: type[Game] | None) -> Route:
    if name in arcade.device.specs.without:
        text = "This board has too little memory for this game."
        return Route(scenes.notice, "SORRY", text, Route(scenes.launcher, name))
    kind = kind or load(arcade, name)
    problems: list[str] = []
    saves = open_saves(arcade)
    values = settings.current(arcade, saves, name, kind.list_options(), problems)
    setup = make_setup(arcade, name, kind, values, demo)
    read_score_to_beat(saves, setup)
    route = Route(start, setup, True)
    if problems and not demo:
        text = "A saved option cannot be used: " + problems[0] + "."
        return Route(scenes.notice, "OPTIONS", text, route)
    return route


def once_more(arcade: Arcade, old: Setup) -> Route:
    """The same game anew, with another seed."""
    values = {option.name: old.options[option.name] for option in old.kind.list_options()}
    setup = make_setup(arcade, old.name, old.kind, values, old.demo)
    read_score_to_beat(open_saves(arcade), setup)
    setup.wins = old.wins
    setup.home = old.home
    return Route(start, setup, False)


def start(arcade: Arcade, setup: Setup, first: bool) -> Scene | Route:
    if setup.options.get("link"):
        from bytecade.link.lobby import lobby

        return lobby(arcade, setup)
    game = make_game(setup, arcade.device.specs)
    session = Session(arcade, setup, game, make_pilots(setup, game))
    if first and session.people > 1 and arcade.waits_for_people and not setup.demo:
        return Route(_join, session)
    return Route(scenes.show, session)


def _join(arcade: Arcade, session: Session) -> Scene:
    from bytecade.shell.menus.join import Join

    return Join(arcade, session)
