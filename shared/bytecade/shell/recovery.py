"""Keeps what the player has when play cannot go on: after an error, or as a host closes."""

from __future__ import annotations

from bytecade.shell import scenes
from bytecade.shell.scenes import Route
from bytecade.storage.ranking import last_initials, table_of
from bytecade.storage.saves import ABSENT, FOREIGN, NEWER, open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session


def after_error(arcade: Arcade, error: BaseException) -> Route:
    guest = arcade.guest
    session = arcade.session
    name = guest or ("" if session is None else session.setup.name)
    lacked_memory = isinstance(error, MemoryError)
    if lacked_memory:
        print("Bytecade ran out of memory:", error)
    else:
        arcade.failure = arcade.device.explain(error, guest)
    kept = session is not None and _put_away(arcade, session, lacked_memory)
    arcade.session = None
    arcade.guest = ""
    title, text = "THE GAME STOPPED", arcade.failure
    if lacked_memory:
        title, text = "OUT OF MEMORY", "The board ran out of memory. Your scores are safe."
        text += " So is your game: choose Continue. A reset frees more." if kept else ""
    launcher = Route(scenes.launcher, name, "CONTINUE" if kept else "")
    return Route(scenes.store, Route(scenes.notice, title, text, launcher))


def save_everything(arcade: Arcade) -> None:
    from bytecade.storage.writing import write

    if arcade.session is not None:
        _put_away(arcade, arcade.session, True)
    device = arcade.device
    is_ours = open_saves(arcade, True).state not in (ABSENT, FOREIGN, NEWER)
    if device.nvm is not None and is_ours and not arcade.leave_nvm_alone:
        write(device.nvm, device.nvm_appends, arcade.unsaved, arcade.screen.strip)


def _put_away(arcade: Arcade, session: Session, is_sound: bool) -> bool:
    """A result goes in its table under the last initials. True if the game is suspended too."""
    setup = session.setup
    game = session.game
    saves = open_saves(arcade)
    if is_sound and game.over and not session.ended:
        session.ended = True
        session.result = game.take_result(True)
        saves.discard(setup)
    table = table_of(saves, setup)
    if table is not None and table.place(session.result):
        table.add(last_initials(saves), session.result)
        if session.ended:
            saves.discard(setup)
    session.result = 0
    if not is_sound or session.ended or session.linked or setup.demo or not game.ticks:
        return False
    from bytecade.shell.suspending import keep

    keep(saves, session)
    return True
