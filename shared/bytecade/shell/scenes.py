"""The ways from one scene to the next.

Each function here imports its scene only when it is called, and `forget` lets go of it afterwards.
So a scene's code is on the heap only while it is in use, and yet mypy checks every call.
"""

from __future__ import annotations

from bytecade._marks import IN_MENUS, PAINTING, belongs_to
from bytecade.shell.loading import forget

belongs_to("shell", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Concatenate, ParamSpec

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session, Setup

    Arguments = ParamSpec("Arguments")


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

    def make_room(self) -> None:
        forget(PAINTING if self._maker is show else IN_MENUS)

    def take(self, arcade: Arcade) -> Scene | Route:
        return self._maker(arcade, *self._arguments, **self._keywords)


def boot(arcade: Arcade, game: str, demo: bool) -> Route:
    from bytecade.shell.boot import read_settings

    return read_settings(arcade, game, demo)


def launcher(arcade: Arcade, game: str = "", row: str = "", drowsy: bool = False) -> Scene:
    arcade.session = None
    arcade.guest = ""
    from bytecade.shell.launcher import Launcher

    return Launcher(arcade, game, row, drowsy)


def modes(arcade: Arcade, game: str, custom: bool = False) -> Scene | Route:
    from bytecade.shell.modes import choose

    return choose(arcade, game, custom)


def notice(arcade: Arcade, title: str, text: str, then: Route) -> Scene:
    from bytecade.shell.dialog import Dialog

    return Dialog(arcade, title, [("OK", then)], text)


def store(arcade: Arcade, then: Route, quietly: bool = False) -> Scene | Route:
    """Write what has changed. If `quietly`, only where that needs no word with the player."""
    if not arcade.unsaved:
        return then
    from bytecade.shell.storing import write_changes

    return write_changes(arcade, then, quietly)


def play(arcade: Arcade, game: str, demo: bool = False, kind: type[Game] | None = None) -> Route:
    """Straight into a game, with the owner's options. `kind` is its class, if that is loaded."""
    from bytecade.shell.launch import with_own_options

    return with_own_options(arcade, game, demo, kind)


def begin(arcade: Arcade, setup: Setup) -> Scene | Route:
    from bytecade.shell.launch import start

    return start(arcade, setup, True)


def again(arcade: Arcade, old: Setup) -> Route:
    arcade.session = None
    from bytecade.shell.launch import once_more

    return once_more(arcade, old)


def resume(arcade: Arcade, slot: str) -> Route:
    from bytecade.shell.suspending import go_on

    return go_on(arcade, slot)


def show(arcade: Arcade, session: Session, counts_down: bool = True) -> Scene:
    """Paint a game whole and let it run, at its start or after a menu."""
    from bytecade.shell.showing import paint

    paint(arcade, session, counts_down)
    return session


def pause(arcade: Arcade, session: Session, cursor: int = 0) -> Scene:
    from bytecade.shell.pause import Pause

    return Pause(arcade, session, cursor)


def results(arcade: Arcade, session: Session) -> Scene | Route:
    """After the end of a game, or of a run or a person's part in it."""
    from bytecade.shell.results import take_stock

    return take_stock(arcade, session)


def recover(arcade: Arcade, error: BaseException) -> Route:
    from bytecade.shell.recovery import after_error

    return after_error(arcade, error)
