"""Starts a new game. None of this stays in memory during play."""

from __future__ import annotations

from bytecade.shell import scenes
from bytecade.shell.kinds import load
from bytecade.shell.scenes import Route
from bytecade.shell.seating import make_game, make_pilots
from bytecade.shell.session import Session, Setup
from bytecade.shell.setups import make_setup, read_score_to_beat
from bytecade.storage import settings
from bytecade.storage.saves import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene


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
    setup = make_setup(arcade, old.name, old.kind, values, old.demo, old.mode)
    read_score_to_beat(open_saves(arcade), setup)
    setup.wins = old.wins
    setup.home = old.home
    return Route(start, setup, False)


def start(arcade: Arcade, setup: Setup, first: bool) -> Scene | Route:
    if setup.options.get("link"):
        from bytecade.shell.lobby import lobby

        return lobby(arcade, setup)
    game = make_game(setup, arcade.device.specs)
    session = Session(arcade, setup, game, make_pilots(setup, game))
    if first and session.people > 1 and arcade.waits_for_people and not setup.demo:
        return Route(_join, session)
    return Route(scenes.show, session)


def _join(arcade: Arcade, session: Session) -> Scene:
    from bytecade.shell.join import Join

    return Join(arcade, session)
