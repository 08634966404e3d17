"""What lives as long as the device is on, and the change from one scene to the next."""

from __future__ import annotations

from bytecade.screen import Screen
from bytecade.shell import loader
from bytecade.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.shell.ports import Device, Options, Scene
    from bytecade.shell.session import Session


class Arcade:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.screen = Screen(device.specs.width, device.specs.height, device.send)
        self.screen.pixels = device.pixels
        self.sound = Sound(device.speaker)
        # The next game's seed.
        self.seed = device.random_seed()
        # The device's options. Each game's are read from the save when they are needed.
        self.settings: Options = {}
        # Options that stand in for saved ones, by game or "device".
        self.overrides: dict[str, Options] = {}
        # Records that could not be written, or that the owner chose not to.
        self.unsaved: dict[str, bytes] = {}
        self.leave_nvm_alone = False
        # The device stays silent until someone touches it.
        self.touched = False
        # For a host that has no people to wait for.
        self.skips_join = False
        # Told of each game before its first tick and its first picture.
        self.on_game: Callable[[Session], None] | None = None
        self.scene: Scene
        self.start()

    def start(self, game: str = "", demo: bool = False) -> None:
        """Read the save, then go to the launcher or straight into a game."""
        self.open("menus.boot.boot", game, demo)

    def open(self, maker: str | Callable[..., Scene | None], *arguments: Any) -> None:
        """Change scene when this frame is drawn.

        `maker(arcade, *arguments)` paints and returns the scene, or opens another. As a string it
        names a function or class in the engine, whose module is not loaded until then.
        """
        self.scene = _Opening(self, maker, arguments)


class _Opening:
    """Stands between two scenes, so that the old one is freed before the new one is made."""

    def __init__(self, arcade: Arcade, maker: Any, arguments: tuple[Any, ...]) -> None:
        self._arcade = arcade
        self._maker = maker
        self._arguments = arguments

    def tick(self, held: int) -> None:
        pass

    def draw(self) -> bool:
        arcade = self._arcade
        arcade.device.ignore_held()
        arcade.device.collect()
        while isinstance(arcade.scene, _Opening):
            arcade.scene._make()
        loader.forget()
        arcade.device.collect()
        return True

    def _make(self) -> None:
        maker = self._maker
        arguments = self._arguments
        self._maker = None
        self._arguments = ()
        if isinstance(maker, str):
            module, name = maker.rsplit(".", 1)
            maker = getattr(loader.load(module), name)
        scene = maker(self._arcade, *arguments)
        if scene is not None:
            self._arcade.scene = scene
