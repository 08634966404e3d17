"""The save as the player meets it: read at the start, and written between scenes."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog
from bytecade.shell.runaways import tell_of_runaway
from bytecade.shell.settings import DEVICE, DEVICE_OPTIONS, apply, current
from bytecade.storage.damage import report
from bytecade.storage.saves import DAMAGED, FOREIGN, LOST, NEWER, NOTICE, TORN
from bytecade.storage.suspended import facts_of, title_of
from bytecade.storage.writing import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.storage.saves import Nvm

_OWNERS = {NEWER: "a newer Bytecade's save", FOREIGN: "another program's data"}


@cold("device")
def read_the_save(arcade: Arcade, game: str, demo: bool) -> Route:
    """The first step. It says so if anything is wrong."""
    arcade.session = None
    saves = arcade.saves()
    problems: list[str] = []
    apply(arcade, current(arcade, saves, DEVICE, DEVICE_OPTIONS, problems))
    if arcade.device.runaway:
        return tell_of_runaway(arcade, saves)
    then = Route(arcade.scenes.play, game, demo) if game else Route(arcade.scenes.launcher)
    # Whoever asks for a game by name is there to hear it.
    arcade.touched = bool(game)
    text = "A saved option cannot be used: " + problems[0] + "." if problems else ""
    if saves.size(NOTICE) and not demo:
        text = saves.get(NOTICE).decode()
        saves.put(NOTICE, b"")
        then = Route(arcade.scenes.store, then, True)
    if saves.state in (TORN, DAMAGED, LOST, NEWER):
        text = report(saves)
    return Route(arcade.scenes.notice, "SAVED DATA", text, then) if text and not demo else then


@cold("store")
def write_changes(arcade: Arcade, then: Route, quietly: bool) -> Scene | Route:
    """Never over a stranger's data, unless the player agrees."""
    nvm = arcade.device.nvm
    if nvm is None or arcade.leave_nvm_alone:
        return then
    owner = _OWNERS.get(arcade.saves(True).state)
    if owner is None:
        # By a route, which starts again from the top of the stack.
        return Route(_write, nvm, then, quietly)
    if quietly:
        return then
    text = f"The save memory holds {owner}. If you keep it, your changes last until you switch off."
    choices = [("KEEP IT", Route(_decline, then)), ("ERASE AND SAVE", Route(_write, nvm, then))]
    return Dialog(arcade, "ERASE IT?", choices, text, back=0)


def _decline(arcade: Arcade, then: Route) -> Route:
    arcade.leave_nvm_alone = True
    return then


def _write(arcade: Arcade, nvm: Nvm, then: Route, quietly: bool = False) -> Route:
    arcade.sound.stop()
    try:
        text = write_and_report(arcade, nvm, " It lasts until you switch off.")
    except (OSError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or error
        text = f"{why}. Your changes last until you switch off."
        return then if quietly else Route(arcade.scenes.notice, "NOT SAVED", text, then)
    return Route(arcade.scenes.notice, "SAVES ARE FULL", text, then) if text else then


@cold("store")
def write_and_report(arcade: Arcade, nvm: Nvm, comfort: str) -> str:
    """Says what gave way, once for each. `comfort` follows a game that there was no room for."""
    unsaved = arcade.unsaved
    deleted = write(nvm, arcade.device.nvm_appends, unsaved, arcade.screen.strip)
    slots = [slot for slot in unsaved if unsaved[slot] is not arcade.unfitted.get(slot)]
    arcade.unfitted = dict(unsaved)
    text = f"To make room, the automatic save of {' and '.join(deleted)} is gone." * bool(deleted)
    if slots:
        titles = " and ".join([title_of(facts_of(arcade.saves(), slot)) for slot in slots])
        text = f"There is no room to keep {titles}.{comfort} {text}"
    return text.strip()
