"""The one place where nvm is written: between scenes, in silence, and never over a stranger."""

from __future__ import annotations

from bytecade.shell.menus.dialog import Dialog, notice
from bytecade.storage import saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade

_OWNERS = {saves.NEWER: "a newer Bytecade's save", saves.FOREIGN: "another program's data"}


def store(arcade: Arcade, *then: Any) -> Dialog | None:
    """Write what has changed, then open `then`."""
    found = saves.open_saves(arcade)
    if not arcade.unsaved or found.state == saves.ABSENT or arcade.leave_nvm_alone:
        arcade.open(*then)
        return None
    if found.state not in _OWNERS:
        return _write(arcade, *then)
    text = f"The save memory holds {_OWNERS[found.state]}."
    text += " If you keep it, your changes last until you switch off."
    choices = [("KEEP IT", _decline) + then, ("ERASE AND SAVE", _write) + then]
    return Dialog(arcade, "ERASE IT?", choices, text, back=0)


def _decline(arcade: Arcade, *then: Any) -> None:
    arcade.leave_nvm_alone = True
    arcade.open(*then)


def _write(arcade: Arcade, *then: Any) -> Dialog | None:
    from bytecade.storage.writing import write

    nvm = arcade.device.nvm
    assert nvm is not None
    arcade.sound.stop()
    try:
        write(nvm, arcade.device.nvm_appends, arcade.unsaved, arcade.screen.strip)
    except (OSError, RuntimeError) as error:
        text = f"{str(error)[:120]}. Your changes last until you switch off."
        return notice(arcade, "NOT SAVED", text, *then)
    arcade.open(*then)
    return None
