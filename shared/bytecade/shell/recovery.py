"""Keeps what the player has when play cannot go on: after an error, or as a host closes."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.shell.blame import in_game
from bytecade.shell.changing import Route
from bytecade.shell.results import enter
from bytecade.shell.settings import keep_draft
from bytecade.shell.setup import note_progress
from bytecade.shell.storing import write_and_report
from bytecade.shell.suspending import keep_if_able
from bytecade.storage.saves import FOREIGN, NEWER, NOTICE, NOTICE_BYTES
from bytecade.storage.scores import last_initials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session
    from bytecade.storage.saves import Saves


@cold("recovery")
def after_error(arcade: Arcade, error: BaseException) -> Route:
    guest = arcade.guest
    session = arcade.session
    name = guest or ("" if session is None else session.setup.name)
    lacked_memory = isinstance(error, MemoryError)
    if lacked_memory:
        print("Bytecade ran out of memory:", error)
    else:
        arcade.failure = _explained(arcade, error)
    keep_draft(arcade)
    arcade.draft = None
    kept = False
    if session is not None:
        saves = arcade.saves()
        _put_away(saves, session, lacked_memory)
        kept = lacked_memory and saves.holds(session.setup.record)
    arcade.session = None
    arcade.guest = ""
    title, text = "THE GAME STOPPED", arcade.failure
    if lacked_memory:
        title, text = (
            "OUT OF MEMORY",
            f"{guest or 'The board'} ran out of memory. Your scores are safe.",
        )
        text += " So is your game: choose Continue. A reset frees more." if kept else ""
    launcher = Route(arcade.scenes.launcher, name, "CONTINUE" if kept else "")
    return Route(arcade.scenes.store, Route(arcade.scenes.notice, title, text, launcher))


def _explained(arcade: Arcade, error: BaseException) -> str:
    """Where no line of the game was running, the engine tripped on something that it was given."""
    place, text = arcade.device.explain(error, arcade.guest).split("\n", 1)
    if ", line " not in place:
        text = ((arcade.failure or in_game(arcade)) + "\n" + text).strip()
    return place + "\n" + text


@cold("recovery")
def save_everything(arcade: Arcade) -> str:
    keep_draft(arcade)
    session = arcade.session
    unkept = session and _put_away(arcade.saves(), session, True)
    text = f"The game in progress was not saved: a save cannot keep {unkept}. " if unkept else ""
    nvm = arcade.device.nvm
    if nvm is None or arcade.leave_nvm_alone or arcade.saves(True).state in (FOREIGN, NEWER):
        return "Nothing can be saved here." if arcade.unsaved else text.strip()
    text = (text + write_and_report(arcade, nvm, "")).strip()
    if text:
        arcade.saves().put(NOTICE, text[: NOTICE_BYTES - 2 * len(NOTICE)].encode())
        write_and_report(arcade, nvm, "")
    return text


def _put_away(saves: Saves, session: Session, is_sound: bool) -> str:
    """Enters any result under the last initials, and suspends a game that can go on.

    Returns what kept it from being suspended, if anything.
    """
    setup = session.setup
    try:
        note_progress(session.arcade, session)
    except (AttributeError, TypeError, ValueError):
        # The game has spoilt it, and what was last stored stays.
        pass
    if is_sound and session.game.over:
        session.end()
    # After an error in the game, its result may be anything.
    has_place = isinstance(session.result, (int, float)) and enter(
        saves, session, session.entered or last_initials(saves)
    )
    if session.is_watched or (session.ended and (has_place or session.game.over)):
        saves.discard(setup.record)
    elif is_sound and session.game.ticks and not (session.ended or session.linked or setup.demo):
        return keep_if_able(saves, session)
    return ""
