"""What lives as long as the device is on."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.screen import Screen
from bytecade.shell.blame import in_picture
from bytecade.shell.changing import Exit, Opening, Route
from bytecade.shell.recovery import save_everything
from bytecade.shell.scenes import Scenes
from bytecade.sound import Sound
from bytecade.storage.saves import Saves

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Concatenate, ParamSpec

    from bytecade.game import Options
    from bytecade.shell.ports import Device, Scene
    from bytecade.shell.session import Session
    from bytecade.storage.saves import Unsaved
    from bytecade.themes import Theme

    Arguments = ParamSpec("Arguments")
    Next = Scene | Route

# One try that keeps the game, one without it, and then the error page.
_MOST_RESCUES = 2


class Arcade:
    @cold("boot")
    def __init__(self, device: Device) -> None:
        self.device = device
        self.screen = Screen(device.specs.width, device.specs.height, device.send)
        self.screen.pixels = device.pixels
        self.screen.free_bytes = self._free_bytes
        self.screen.bus_mhz = device.bus_mhz
        self.screen.open_scroller = device.open_scroller
        self.screen.button_name = device.label
        self.sound = Sound(device.speaker)
        # The next game's seed.
        self.seed = device.random_seed()
        # The device's options. Each game's are read from the save when they are needed.
        self.settings: Options = {}
        self.theme: Theme
        # Options that stand in for saved ones, by game or "device".
        self.overrides: dict[str, Options] = {}
        # Records that are yet to be written, could not be, or that the owner chose not to.
        self.unsaved: Unsaved = {}
        self.leave_nvm_alone = False
        # Those that the player has been told there is no room for.
        self.unfitted: Unsaved = {}
        # While a menu changes options: whose they are, as they were, and as they now are.
        self.draft: tuple[str, Options, Options] | None = None
        # The game in progress, even while a menu covers it.
        self.session: Session | None = None
        # The owner's game whose code may be running, and what last went wrong in one.
        self.guest = self.failure = ""
        # Errors caught since a scene last opened.
        self.rescues = 0
        # Let go of when memory runs out, because even letting go of a menu takes a little.
        self.reserve: bytearray | None = None
        # Whether the heap has room for the code of scenes that are over. A host that measures the
        # heap, to say what a small board would hold, forbids it.
        self.keeps_code = False
        self.may_keep_code = True
        # The device stays silent until someone touches it.
        self.touched = False
        # A host with no people to wait for turns this off: no joining, and no countdown.
        self.waits_for_people = True
        # Told of each game before its first tick and its first picture; and of each new scene.
        self.on_game: Callable[[Session], None] | None = None
        self.on_scene: Callable[[], None] | None = None
        self.scene: Scene
        self.start()

    @property
    def scenes(self) -> type[Scenes]:
        return Scenes

    def saves(self, to_write: bool = False) -> Saves:
        """Another simulator may write at any time, so ask afresh for each piece of work."""
        return Saves(self.device.nvm, self.unsaved, not to_write)

    def start(self, game: str = "", demo: bool = False) -> None:
        """Read the save, then go to the launcher or straight into a game."""
        self.go(self.scenes.boot, game, demo)

    @cold("shell")
    def go(
        self,
        maker: Callable[Concatenate[Arcade, Arguments], Next],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        self.scene = Opening(self, Route(maker, *arguments, **keywords))

    @cold("shell")
    def go_from(
        self, session: Session, way: Callable[[type[Scenes]], Callable[[Arcade, Session], Next]]
    ) -> None:
        """The way is looked up later, since the menus may not fit until a picture is collected."""
        self.scene = Opening(self, Exit(way, session))

    @cold("shell")
    def open(self, route: Route) -> None:
        """Change scene when this frame is drawn."""
        self.scene = Opening(self, route)

    def answer(self) -> None:
        """The next scene may take a moment, so the press gets a bar across the top first."""
        screen = self.screen
        if self.settings:
            screen.fill(0, 0, screen.width, 2 * screen.scale, self.theme.accent)

    def rescue(self, error: BaseException) -> None:
        """Go on after a lack of memory or a fault in an owner's game. Raises any other error."""
        if self.rescues == _MOST_RESCUES or not (self.guest or isinstance(error, MemoryError)):
            raise error
        self.rescues += 1
        self.reserve = None
        self.keeps_code = False
        self.failure = ""
        if self.session is not None and self.rescues == 1 and not isinstance(error, MemoryError):
            try:
                # Now, because the picture is about to be let go.
                self.failure = in_picture(self.session.game, self.screen)
            except MemoryError:
                pass
        self.scene.dismantle()
        if self.session is not None:
            self.session.dismantle()
            if self.rescues == _MOST_RESCUES:
                # Emptied, because a stale word on the stack may point at it.
                for name in self.session.game.__dict__:
                    setattr(self.session.game, name, None)
                self.session = None
                del self.scene
        self.screen.hide_parts()
        self.sound.stop()
        self.device.collect()
        try:
            self.go(self.scenes.recover, error)
        except MemoryError:
            # The game itself has filled the heap.
            self.rescue(error)

    def switch_off(self) -> str:
        """For a host that may be about to close: keep all that is in hand. Play can still go on.

        Returns what the player should be told, if anything. The next start says it too.
        """
        return save_everything(self)

    def _free_bytes(self) -> int:
        self.device.collect()
        return self.device.memory(True)
