"""The pause menu, and the ways out of a game that it offers."""

from __future__ import annotations

from bytecade.shell.loader import load
from bytecade.shell.menus.dialog import Dialog
from bytecade.shell.menus.initials import Initials, claim
from bytecade.shell.menus.menu import LAUNCHER
from bytecade.storage.saves import ABSENT, SUSPENDED, open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session


def pause(arcade: Arcade, session: Session) -> Scene:
    table, result, place = claim(session, False)
    if place:
        return Initials(arcade, table, result, _menu, session)
    return _menu(arcade, session)


def _menu(arcade: Arcade, session: Session, cursor: int = 0) -> Dialog:
    setup = session.setup
    choices: list[tuple[Any, ...]] = [("RESUME", "launch.carry_on", session)]
    if not setup.options.get("link"):
        choices.append(("RESTART", _give_up, session, "launch.again", setup))
        if not setup.demo:
            choices.append(("SAVE AND QUIT", _ask_to_suspend, session))
    meter = "METER " + ("ON" if arcade.settings["meter"] else "OFF")
    choices.append((meter, _switch_meter, session, len(choices)))
    choices.append(("QUIT", _give_up, session, LAUNCHER, setup.name))
    return Dialog(arcade, "PAUSED", choices, back=0, cursor=cursor, session=session)


def _switch_meter(arcade: Arcade, session: Session, cursor: int) -> Dialog:
    arcade.settings["meter"] = not arcade.settings["meter"]
    return _menu(arcade, session, cursor)


def _give_up(arcade: Arcade, session: Session, *then: Any) -> Scene | None:
    session.close()
    table, result, place = claim(session, True)
    if place:
        return Initials(arcade, table, result, *then)
    arcade.open(*then)
    return None


def _ask_to_suspend(arcade: Arcade, session: Session) -> Scene | None:
    found = open_saves(arcade)
    if found.state == ABSENT:
        text = "This board has no save memory. The game will be kept until you switch off."
    elif found.get(SUSPENDED) and not session.setup.resumed:
        text = "There is room for one saved game. This one will replace the other."
    else:
        return _suspend(arcade, session)
    choices = [("SAVE AND QUIT", _suspend, session), ("BACK", _menu, session)]
    return Dialog(arcade, "SAVE THIS GAME?", choices, text)


def _suspend(arcade: Arcade, session: Session) -> Scene | None:
    name = session.setup.name
    open_saves(arcade).put(SUSPENDED, load("launch").suspended(session))
    arcade.open("menus.storing.store", LAUNCHER, name, "CONTINUE " + load(name).TITLE)
    return None
