"""Lets go of code. Whatever a live object uses stays alive through it, and the rest is freed."""

from __future__ import annotations

import sys

# Live objects always use these, so a second copy would only waste memory.
# On a board, the build has linked the modules of both lists into the units that start with `_`.
_CORE = (
    b" _kit _core buffers chance font game games grid screen shell sound storage text themes"
    b" shell.arcade shell.loading shell.menus shell.scenes shell.session "
)
# Nearly every menu needs these, so they stay until a game needs the room.
_FOR_MENUS = (
    b" _menus _saves _settings _options options shell.menus.dialog shell.menus.menu"
    b" shell.menus.painter storage.saves storage.scores storage.settings "
)


def forget(menus_too: bool) -> None:
    """Unload the engine's passing modules, and the owner's games."""
    for name in list(sys.modules):
        # An empty package costs less to keep than to find again.
        if hasattr(sys.modules[name], "__path__"):
            continue
        if name.startswith("bytecade.") or name.startswith("games."):
            # As bytes, because a board searches all its names for each string that it makes.
            word = b" " + name.encode()[name.find(".") + 1 :] + b" "
            if word not in _CORE and (menus_too or word not in _FOR_MENUS):
                if word == b" _menus ":
                    # A stale pointer to any one menu's class would keep these, its bases.
                    for kind in sys.modules[name].__dict__.values():
                        if isinstance(kind, type) and kind.__module__ == name:
                            empty(kind)
                unload(name)


def unload(name: str) -> None:
    del sys.modules[name]
    parent, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)


def empty(kind: type) -> None:
    """Take the methods from a class that is done with, so that it keeps no code alive.

    The collector takes any word on the C stack for a pointer, and one to a class is often left.
    """
    for name in list(kind.__dict__):
        if callable(getattr(kind, name)):
            setattr(kind, name, None)
