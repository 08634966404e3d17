"""The ways from one scene to the next.

Each function here imports its scene only when it is called, and `forget` lets go of it afterwards.
So a scene's code is on the heap only while it is in use, and yet mypy checks every call.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Concatenate, ParamSpec

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session, Setup

    Arguments = ParamSpec("Arguments")

# Live objects always use these, so a second copy would only waste memory.
# On a board, the build has linked the modules of both lists into the units that start with `_`.
_CORE = (
    b" buffers chance font game games grid screen shell sound storage text themes"
    b" shell.arcade shell.menus shell.scenes shell.session _kit _core "
)
# Nearly every menu needs these, so they stay until a game needs the room.
_FOR_MENUS = (
    b" options shell.menus.dialog shell.menus.menu shell.menus.painter"
    b" storage.saves storage.scores storage.settings _menus _saves _settings _options "
)


class Route:
    """A call to be made later, once the scene before it has been freed.

    `maker` paints and returns a scene, or returns a further route.
    """

    def __init__(
        self,
        maker: Callable[Concatenate[Arcade, Arguments], Scene | Route],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        self._maker: Callable[..., Scene | Route] = maker
        self._arguments = arguments
        self._keywords = keywords

    def take(self, arcade: Arcade) -> Scene | Route:
        return self._maker(arcade, *self._arguments, **self._keywords)


def forget(menus_too: bool) -> None:
    """Drop modules from the import system. Code that a live object uses stays alive through it."""
    kept = _CORE if menus_too else _CORE + _FOR_MENUS
    for name in sorted(sys.modules, reverse=True):
        if not (name.startswith("bytecade.") or name.startswith("games.")):
            continue
        # An empty package costs less to keep than to find again.
        is_package = hasattr(sys.modules[name], "__path__")
        # As bytes, because a board searches all its names for each string that it makes.
        below = name.encode()[name.find(".") + 1 :]
        if not (is_package or b" " + below + b" " in kept):
            if below == b"_menus":
                _empty_classes(name)
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(parent), child):
                delattr(sys.modules[parent], child)


def _empty_classes(module: str) -> None:
    """A stale word on the stack often points at a menu's class, and so would keep its bases."""
    for kind in sys.modules[module].__dict__.values():
        if isinstance(kind, type) and kind.__module__ == module:
            for name in list(kind.__dict__):
                if callable(getattr(kind, name)):
                    setattr(kind, name, None)


def boot(arcade: Arcade, game: str, demo: bool) -> Route:
    from bytecade.shell.boot import read_settings

    return read_settings(arcade, game, demo)


def launcher(arcade: Arcade, game: str = "", row: str = "", drowsy: bool = False) -> Scene:
    arcade.session = None
    arcade.guest = ""
    from bytecade.shell.menus.launcher import Launcher

    return Launcher(arcade, game, row, drowsy)


def modes(arcade: Arcade, game: str, custom: bool = False) -> Scene | Route:
    from bytecade.shell.menus.modes import choose

    return choose(arcade, game, custom)


def notice(arcade: Arcade, title: str, text: str, then: Route) -> Scene:
    from bytecade.shell.menus.dialog import Dialog

    return Dialog(arcade, title, [("OK", then)], text)


def store(arcade: Arcade, then: Route, quietly: bool = False) -> Scene | Route:
    """Write what has changed. If `quietly`, only where that needs no word with the player."""
    if not arcade.unsaved:
        return then
    from bytecade.shell.menus.storing import write_changes

    return write_changes(arcade, then, quietly)


def play(arcade: Arcade, game: str, demo: bool = False) -> Route:
    """Straight into a game, with the owner's options."""
    from bytecade.shell.launch import with_own_options

    return with_own_options(arcade, game, demo)


def again(arcade: Arcade, old: Setup) -> Route:
    arcade.session = None
    from bytecade.shell.launch import once_more

    return once_more(arcade, old)


def resume(arcade: Arcade, slot: str) -> Route:
    from bytecade.shell.suspending import go_on

    return go_on(arcade, slot)


def show(arcade: Arcade, session: Session) -> Scene:
    """Paint a game whole and let it run, at its start or after a menu."""
    forget(True)
    arcade.device.collect()
    from bytecade.shell.showing import paint

    paint(arcade, session)
    return session


def pause(arcade: Arcade, session: Session, cursor: int = 0) -> Scene:
    from bytecade.shell.menus.pause import Pause

    return Pause(arcade, session, cursor)


def results(arcade: Arcade, session: Session) -> Scene | Route:
    """After the end of a game, or of a run or a person's part in it."""
    from bytecade.shell.menus.results import take_stock

    return take_stock(arcade, session)


def recover(arcade: Arcade, error: BaseException) -> Route:
    from bytecade.shell.recovery import after_error

    return after_error(arcade, error)
