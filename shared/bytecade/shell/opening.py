"""The change from one scene to the next."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, IN_PLAY, PAINTING, belongs_to
from bytecade.shell.loading import forget

belongs_to("shell", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.scenes import Route

_RESERVE_BYTES = 512


def opening(arcade: Arcade, route: Route) -> Scene:
    return _Opening(arcade, route, getattr(arcade, "scene", None))


def answer(arcade: Arcade) -> None:
    """The next scene may take a moment, so the press gets a bar across the top first."""
    screen = arcade.screen
    if arcade.settings:
        screen.fill(0, 0, screen.width, 2 * screen.scale, arcade.theme.accent)


class _Opening:
    """Stands between two scenes, so that the old one is freed before the new one is made."""

    def __init__(self, arcade: Arcade, route: Route, old: Scene | None) -> None:
        self._arcade = arcade
        self._old = old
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
            self._next.make_room()  # type: ignore[union-attr]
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
