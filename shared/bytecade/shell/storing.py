"""Where nvm is written: between scenes, in silence, and never over a stranger."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.shell import scenes
from bytecade.shell.scenes import Route
from bytecade.storage.saves import FOREIGN, NEWER, open_saves

belongs_to("store")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Nvm, Scene

_OWNERS = {NEWER: "a newer Bytecade's save", FOREIGN: "another program's data"}


def write_changes(arcade: Arcade, then: Route, quietly: bool) -> Scene | Route:
    nvm = arcade.device.nvm
    if nvm is None or arcade.leave_nvm_alone:
        return then
    owner = _OWNERS.get(open_saves(arcade, True).state)
    if owner is None:
        return _write(arcade, nvm, then, quietly)
    if quietly:
        return then
    from bytecade.shell.dialog import Dialog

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
        return then if quietly else Route(scenes.notice, "NOT SAVED", text, then)
    return Route(scenes.notice, "SAVES ARE FULL", text, then) if text else then


def write_and_report(arcade: Arcade, nvm: Nvm, comfort: str) -> str:
    """Says what gave way, once for each. `comfort` follows a game that there was no room for."""
    from bytecade.storage.writing import write

    unsaved = arcade.unsaved
    deleted = write(nvm, arcade.device.nvm_appends, unsaved, arcade.screen.strip)
    slots = [slot for slot in unsaved if unsaved[slot] is not arcade.unfitted.get(slot)]
    arcade.unfitted = dict(unsaved)
    text = f"To make room, the automatic save of {' and '.join(deleted)} is gone." * bool(deleted)
    if slots:
        from bytecade.storage.suspended import facts_of, title_of

        titles = " and ".join([title_of(facts_of(open_saves(arcade), slot)) for slot in slots])
        text = f"There is no room to keep {titles}.{comfort} {text}"
    return text.strip()
