"""What the engine asks of a device. Types only: no board loads this file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO, Protocol

if TYPE_CHECKING:
    from bytecade.game import Specs
    from bytecade.screen import Pixels, Scroller
    from bytecade.sound import Speaker
    from bytecade.storage.saves import Nvm

Bytes = bytes | bytearray


class Uart(Protocol):
    def readinto(self, buffer: bytearray) -> int | None: ...
    def write(self, data: Bytes) -> int | None: ...


class Device(Protocol):
    pads: list[int]
    """The buttons that are down, a mask for each seat."""
    send: Callable[[int, Any], None]
    bus_mhz: int
    """Of the display's bus, or 0 where drawing takes no time to speak of."""
    nvm: Nvm | None
    nvm_appends: bool
    """Whether blank bytes can be written without erasing the rest."""
    name: str
    runaway: bytes
    """If an owner's game made the board restart: why, as in `runaways`, and its name if known."""
    slowest_ms: int
    """The longest frame since this was last set to 0."""

    @property
    def specs(self) -> Specs: ...
    @property
    def speaker(self) -> Speaker | None: ...
    def label(self, button: int, seat: int = 0) -> str: ...
    def ignore_held(self) -> None:
        """Count every button as up until it is pressed again."""

    def set_brightness(self, percent: int) -> None: ...
    def battery_millivolts(self) -> int:
        """0 where there is no battery to measure."""

    def random_seed(self) -> int: ...
    def collect(self) -> None: ...
    def memory(self, free: bool) -> int:
        """Bytes of heap free or in use, or -1 where Python does not say."""

    def pixels(self, width: int, height: int) -> Pixels: ...
    def open_scroller(self) -> Scroller | None: ...
    def open_link(self) -> Uart | None: ...
    def game_files(self) -> list[str]:
        """The names in `games/` on the drive."""

    def open_game(self, file: str) -> BinaryIO: ...
    def watch(self, game: str) -> bool:
        """End that game if it stops answering. False if a restart would lose its name."""

    def explain(self, error: BaseException, game: str) -> str:
        """An error in an owner's game, with its file and line. The console gets all of it."""

    def own_program(self) -> str:
        """The path of the program that the install put aside, if it did."""

    def run_program(self, path: str) -> None:
        """In place of Bytecade, until the next reset."""


class Scene(Protocol):
    def dismantle(self) -> None:
        """Called when it has been left."""

    def tick(self, held: int) -> None: ...
    def draw(self) -> Iterator[bool] | None:
        """Send what has changed. A change of scene gives steps: True to have garbage collected."""
