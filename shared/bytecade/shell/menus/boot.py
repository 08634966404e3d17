"""The first scene: reads the save, and says so if anything is wrong with it."""

from __future__ import annotations

from bytecade.shell.menus.menu import LAUNCHER
from bytecade.storage import saves, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade

_NOTICES = {
    saves.TORN: "The last save was cut short. Everything from before it is still here.",
    saves.DAMAGED: "Part of the save is damaged, and that change is lost.",
    saves.LOST: "The save is damaged, so options and scores start afresh.",
    saves.NEWER: "The save is from a newer Bytecade. It will not be erased unless you agree.",
}


def boot(arcade: Arcade, game: str, demo: bool) -> None:
    found = saves.open_saves(arcade)
    problems: list[str] = []
    settings.apply(arcade, settings.current(arcade, found, settings.DEVICE, problems))
    then = ("launch.play", game, demo) if game else (LAUNCHER,)
    # Whoever asks for a game by name is there to hear it.
    arcade.touched = bool(game)
    text = _NOTICES.get(found.state, "")
    if problems and not text:
        text = "A saved option cannot be used: " + problems[0] + "."
    if text and not demo:
        arcade.open("menus.dialog.notice", "SAVED DATA", text, *then)
    else:
        arcade.open(*then)
