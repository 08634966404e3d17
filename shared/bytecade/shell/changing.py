"""The change from one scene to the next, and the code that is dropped on the way.

Whatever a live object uses stays alive through it, and the rest of a dropped file is freed.
"""

from __future__ import annotations

import sys

from bytecade._marks import IN_MENUS, IN_PLAY, PAINTING, belongs_to, by_name

belongs_to("shell", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Concatenate, ParamSpec

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene

    Arguments = ParamSpec("Arguments")

# The build gives this global to each file that may be dropped, from the marks in its source.
LAST_STAGE = "last_stage"
_RESERVE_BYTES = 512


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

    def make_room(self, arcade: Arcade) -> None:
        forget(PAINTING if self._maker is arcade.scenes.show else IN_MENUS)

    def take(self, arcade: Arcade) -> Scene | Route:
        return self._maker(arcade, *self._arguments, **self._keywords)


def answer(arcade: Arcade) -> None:
    """The next scene may take a moment, so the press gets a bar across the top first."""
    screen = arcade.screen
    if arcade.settings:
        screen.fill(0, 0, screen.width, 2 * screen.scale, arcade.theme.accent)


class Opening:
    """Stands between two scenes, so that the old one is freed before the new one is made."""

    def __init__(self, arcade: Arcade, route: Route) -> None:
        self._arcade = arcade
        self._old: Scene | None = getattr(arcade, "scene", None)
        self._next: Scene | Route = route

    def tick(self, held: int) -> None:
        pass

    def dismantle(self) -> None:
        old = self._old
        self._old = None
        if old is not None:
            forget(IN_MENUS)
            old.dismantle()

    def draw(self) -> Iterator[None]:
        arcade = self._arcade
        answer(arcade)
        arcade.device.ignore_held()
        self.dismantle()
        if not (arcade.reserve or arcade.rescues):
            arcade.reserve = bytearray(_RESERVE_BYTES)
        # Not isinstance: a linked game keeps the copy of Route that it was started with.
        while hasattr(self._next, "take"):
            self._next.make_room(arcade)  # type: ignore[union-attr]
            # What is made among garbage ends up scattered, and leaves no room for a large field.
            yield
            self._next = self._next.take(arcade)
        arcade.scene = self._next
        arcade.rescues = 0
        # A menu may call again on what it has loaded, and would get a second copy.
        if arcade.scene is arcade.session:
            forget(IN_PLAY)
            if not arcade.guest:
                # Our games allocate nothing, and have the room of all that was just unloaded.
                arcade.reserve = None
        yield
        if arcade.on_scene is not None:
            arcade.on_scene()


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
