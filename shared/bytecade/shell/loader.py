"""Loads engine modules when they are needed, and lets go of them afterwards."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Needed by every scene, so a second copy would only waste memory.
_CORE = ("arcade", "buffers", "font", "loader", "screen", "shell", "sound", "text")
# Nothing makes another object from these once the scene is built.
_MADE_ONCE = ("battery", "chance", "grid", "meter", "screen", "sound")
_FOLDERS = {
    "launch": "shell.",
    "link": "",
    "menus": "shell.",
    "meter": "shell.",
    "snapshot": "storage.",
}


def load(name: str) -> Any:
    """The module `bytecade.<name>`."""
    name = "bytecade." + _FOLDERS.get(name.split(".")[0], "games.") + name
    __import__(name)
    return sys.modules[name]


def forget() -> None:
    """Drop every engine module but the core from the import system.

    Code that a live object still uses stays alive through that object. The collector takes the
    rest: menus during play, set-up code once it has run, and a game once it is left.
    """
    for name in sorted([n for n in sys.modules if n.startswith("bytecade.")], reverse=True):
        parent, child = name.rsplit(".", 1)
        if name.startswith("bytecade.games.") or child in _MADE_ONCE:
            _drop_constructors(name)
        if child not in _CORE:
            del sys.modules[name]
            if hasattr(sys.modules[parent], child):
                delattr(sys.modules[parent], child)


def _drop_constructors(name: str) -> None:
    """They are a tenth of a running game's code."""
    for thing in sys.modules[name].__dict__.values():
        its_own = isinstance(thing, type) and getattr(thing, "__module__", "") == name
        if its_own and "__init__" in thing.__dict__:
            delattr(thing, "__init__")
