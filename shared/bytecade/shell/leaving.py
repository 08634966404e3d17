"""The ways out of a game that is not over. Each asks before it throws anything away."""

from __future__ import annotations

from bytecade.shell import scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.scenes import Route
from bytecade.storage.saves import ABSENT, SUSPENDED, open_saves
from bytecade.storage.suspended import facts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session


def ask_to_give_up(arcade: Arcade, session: Session, restart: bool, back: Route) -> Scene | Route:
    setup = session.setup
    word = "RESTART" if restart else "QUIT"
    then = Route(scenes.again, setup) if restart else Route(scenes.launcher, setup.name)
    route = Route(give_up, session, then)
    if setup.demo:
        return route
    return Dialog(arcade, word + "?", [("NO", back), (word, route)], "This game will end.", back=0)


def give_up(arcade: Arcade, session: Session, then: Route) -> Scene | Route:
    from bytecade.shell.initials import offer

    session.close()
    session.end()
    if session.setup.is_automatic:
        open_saves(arcade).discard(session.setup)
    return offer(arcade, session, then)


def ask_to_suspend(arcade: Arcade, session: Session, back: Route) -> Scene | Route:
    saves = open_saves(arcade)
    others = [] if saves.holds(session.setup) else saves.names(SUSPENDED)
    others = [slot for slot in others if "auto" not in facts_of(saves, slot)]
    choices = [("SAVE AND QUIT", Route(_suspend, session, "", back))]
    if saves.state == ABSENT:
        text = "This board has no save memory. The game will be kept until you switch off."
    elif len(others) == 1:
        text = "There is a saved game already."
        choices = [
            ("KEEP BOTH", choices[0][1]),
            ("REPLACE IT", Route(_suspend, session, others[0], back)),
        ]
    else:
        return choices[0][1]
    return Dialog(arcade, "SAVE THIS GAME?", choices + [("BACK", back)], text)


def _suspend(arcade: Arcade, session: Session, replaced: str, back: Route) -> Route:
    from bytecade.shell.suspending import keep
    from bytecade.storage.packing import UnkeptError

    try:
        keep(open_saves(arcade), session, False, replaced)
    except UnkeptError as error:
        return Route(scenes.notice, "NOT SAVED", f"A save cannot keep {error}.", back)
    arcade.session = None
    return Route(scenes.store, Route(scenes.launcher, session.setup.name, "CONTINUE"))
