"""Lets go of code. Whatever a live object uses stays alive through it, and the rest is freed."""

from __future__ import annotations

import sys

from bytecade._marks import by_name

# How far to go. Each unloads more than the one before.
IN_MENUS = 0
PAINTING = 1
IN_PLAY = 2

# For each of those, the modules that it is the last to keep. On a board, the build has linked them
# into the units that start with `_`.
_KEPT = (
    # Nearly every menu needs these, so they stay until a game needs the room.
    b" _menus _dialog _saves _settings _options options shell.menus.dialog shell.menus.menu"
    b" shell.menus.painter shell.setups storage.saves storage.scores storage.settings ",
    # These change the scene, and put a game on the screen.
    b" _shell _show shell.loading shell.opening shell.scenes ",
    # Live objects always use these, so a second copy would only waste memory.
    b" _kit _core buffers chance font game games grid screen shell sound storage text themes"
    b" shell.arcade shell.menus shell.session ",
)


def forget(stage: int) -> None:
    """Unload the owner's games, and those of the engine's modules that this stage does not keep."""
    for name in list(sys.modules):
        # An empty package costs less to keep than to find again.
        if hasattr(sys.modules[name], "__path__"):
            continue
        if name.startswith("bytecade.") or name.startswith("games."):
            # As bytes, because a board searches all its names for each string that it makes.
            word = b" " + name.encode()[name.find(".") + 1 :] + b" "
            if word in b" _menus _dialog " and stage != IN_MENUS:
                # A stale pointer to any one menu's class would keep these, its bases.
                for kind in sys.modules[name].__dict__.values():
                    if isinstance(kind, type) and kind.__module__ == name:
                        empty(kind)
            for kept in _KEPT[stage:]:
                if word in kept:
                    break
            else:
                unload(name)


@by_name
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
