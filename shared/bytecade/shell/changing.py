"""The change from one scene to the next, and the code that is dropped on the way.

Whatever a live object uses stays alive through it, and the rest of a dropped file is freed.
"""

from __future__ import annotations

import sys

from bytecade._marks import IN_MENUS, IN_PLAY, NOT_KEPT, PAINTING, belongs_to, by_name
from bytecade.shell.session import build_picture, raise_curtain

belongs_to("shell", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Concatenate, ParamSpec

    from bytecade.grid import Grid
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session

    Arguments = ParamSpec("Arguments")

# The build gives this global to each file that may be dropped, from the marks in its source.
LAST_STAGE = "last_stage"
_RESERVE_BYTES = 512
# Code is kept while this much heap is free: in the course of a game, and between games.
_FOR_A_MENU_BYTES = 40 * 1024
_FOR_ANY_GAME_BYTES = 200 * 1024
# What a pause and a resume load between them.
_CODE_BYTES = 30 * 1024


class Route:
    """A call to be made later, once the scene before it has been freed.

    `maker` paints and returns a scene, or returns a further route.
    """

    _stage = IN_MENUS

    def __init__(
        self,
        maker: Callable[Concatenate[Arcade, Arguments], Scene | Route],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        self._maker: Callable[..., Scene | Route] = maker
        self._arguments = arguments
        self._keywords = keywords

    def stage(self) -> int:
        return PAINTING if self._maker is show_game else self._stage

    def at(self, stage: int) -> Route:
        """For work that needs the room of the menus' code, and of what else is not kept so far."""
        self._stage = stage
        return self

    def take(self, arcade: Arcade) -> Scene | Route:
        return self._maker(arcade, *self._arguments, **self._keywords)


class Exit(Route):
    """From a game. `way` picks the maker out of the table of scenes."""

    def __init__(self, way: Callable[..., Callable[..., Scene | Route]], session: Session) -> None:
        self._way = way
        self._session = session

    def stage(self) -> int:
        return IN_MENUS

    def take(self, arcade: Arcade) -> Scene | Route:
        return self._way(arcade.scenes)(arcade, self._session)


def show_game(
    arcade: Arcade,
    session: Session,
    counts_down: bool = True,
    covered: list[Grid] | None = None,
) -> Scene | Route:
    """Paint a game whole and let it run, at its start or after a menu.

    The heap is then at its fullest, so this is the one way that outlasts the table of scenes.
    It is given what is `covered` if the picture has been built already.
    """
    counts_down = counts_down and session.game.COUNTDOWN is not False
    try:
        if covered is None:
            covered = build_picture(arcade, session, counts_down)
            if not arcade.keeps_code:
                forget(PAINTING)
            if arcade.guest:
                # So that the loop collects. Sprites take the room of the code that made their art.
                return Route(show_game, session, counts_down, covered)
        raise_curtain(arcade, session, counts_down, covered)
    except MemoryError:
        if not arcade.guest or session.is_cramped:
            raise
        # Doubled art takes four times the room. A small or a slow picture is better than none.
        session.dismantle()
        session.is_cramped = session.scale == 1
        session.scale = 1
        return Route(show_game, session, counts_down)
    return session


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
            if not self._arcade.keeps_code:
                forget(IN_MENUS)
            old.dismantle()

    def draw(self) -> Iterator[bool]:
        arcade = self._arcade
        if not (arcade.session and arcade.session.is_between):
            arcade.answer()
            arcade.device.ignore_held()
        self.dismantle()
        if not (arcade.reserve or arcade.rescues):
            arcade.reserve = bytearray(_RESERVE_BYTES)
        # Not isinstance: a linked game keeps the copy of Route that it was started with.
        while hasattr(self._next, "take"):
            yield from self._make_room(self._next.stage())  # type: ignore[union-attr]
            self._next = self._next.take(arcade)
        arcade.scene = self._next
        arcade.rescues = 0
        is_playing = arcade.scene is arcade.session
        if is_playing and not arcade.guest:
            # Our games allocate nothing, and have the room of all that is about to be dropped.
            arcade.reserve = None
        # A menu may call again on what it has loaded, and would get a second copy.
        yield from self._make_room(IN_PLAY if is_playing else NOT_KEPT)
        # With a game's picture up, the heap is at its fullest.
        if not arcade.keeps_code and (is_playing or arcade.session is None):
            arcade.keeps_code = self._has_room(_CODE_BYTES)
        if arcade.on_scene is not None:
            arcade.on_scene()

    def _make_room(self, stage: int) -> Iterator[bool]:
        """Where there is heap to spare, no code is dropped and no garbage collected."""
        arcade = self._arcade
        if arcade.keeps_code and not self._has_room(0):
            yield True
            arcade.keeps_code = self._has_room(0)
        if stage != NOT_KEPT:
            forget(NOT_KEPT if arcade.keeps_code else stage)
        # What is made among garbage ends up scattered, and leaves no room for a large field.
        yield not arcade.keeps_code

    def _has_room(self, more: int) -> bool:
        arcade = self._arcade
        needed = _FOR_ANY_GAME_BYTES if arcade.session is None else _FOR_A_MENU_BYTES
        return arcade.may_keep_code and arcade.device.memory(True) > needed + more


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
