"""Loads engine modules when they are needed, and lets go of them afterwards."""

from __future__ import annotations

import sys

from bytecade import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Needed by every scene, so a second copy would only waste memory.
_CORE = ("arcade", "buffers", "font", "loader", "screen", "sound", "text")
# Nothing makes another object from these once the scene is built.
_MADE_ONCE = GAMES + ("battery", "chance", "grid", "meter", "screen", "sound")


def load(name: str) -> Any:
    """The module `bytecade.<name>`."""
    name = "bytecade." + name
    __import__(name)
    return sys.modules[name]


def forget() -> None:
    """Drop every engine module but the core from the import system.

    Code that a live object still uses stays alive through that object. The collector takes the
    rest: menus during play, set-up code once it has run, and a game once it is left.
    """
    package = sys.modules["bytecade"]
    for name in [name for name in sys.modules if name.startswith("bytecade.")]:
        child = name.split(".")[1]
        if child in _MADE_ONCE:
            _drop_constructors(name)
        if child not in _CORE:
            del sys.modules[name]
            if hasattr(package, child):
                delattr(package, child)


def _drop_constructors(name: str) -> None:
    """They are a tenth of a running game's code."""
    for thing in sys.modules[name].__dict__.values():
        its_own = isinstance(thing, type) and getattr(thing, "__module__", "") == name
        if its_own and "__init__" in thing.__dict__:
            delattr(thing, "__init__")
