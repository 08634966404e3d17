"""Asks which game a screen should be about."""

from __future__ import annotations

from bytecade import GAMES
from bytecade.shell.loader import load
from bytecade.shell.menus.dialog import Dialog
from bytecade.shell.menus.menu import LAUNCHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade


def choose(arcade: Arcade, title: str, scene: str, cursor: int = 0) -> Dialog:
    """`scene` is opened with the name chosen and the way back here."""
    names = [(load(name).TITLE, name) for name in GAMES]
    if title == "OPTIONS":
        names.append(("DEVICE", "device"))
    choices: list[tuple[Any, ...]] = [
        (label, scene, name, ("menus.chooser.choose", title, scene, index))
        for index, (label, name) in enumerate(names)
    ]
    return Dialog(arcade, title, choices + [("BACK", LAUNCHER, "", title)], cursor=cursor)
