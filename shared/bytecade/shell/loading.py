"""Lets go of code. Whatever a live object uses stays alive through it, and the rest is freed."""

from __future__ import annotations

import sys

from bytecade._marks import IN_MENUS, IN_PLAY, PAINTING, belongs_to, by_name

belongs_to("shell", kept=PAINTING)

# The build gives this global to each file that may be dropped, from the marks in its source.
LAST_STAGE = "last_stage"


@by_name
def forget(stage: int) -> None:
    """Unload the owner's games, and those of the engine's files that this stage does not keep."""
    for name in list(sys.modules):
        module = sys.modules[name]
        last = getattr(module, LAST_STAGE, IN_PLAY) if name.startswith("bytecade.") else IN_PLAY
        if last == IN_MENUS < stage:
            # A stale pointer to any one menu's class would keep its bases.
            for kind in module.__dict__.values():
                if hasattr(kind, "ENDS_WITH_MENUS") and kind.__module__ == name:
                    empty(kind)
        if last < stage or name.startswith("games."):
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
