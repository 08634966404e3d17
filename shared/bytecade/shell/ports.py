"""What the engine asks of a device, and of a game. Types only: no board loads this file."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from bytecade.screen import Pixels

Bytes = bytes | bytearray
Options = dict[str, Any]


class Specs(Protocol):
    """The facts about a board that decide which options it can offer."""

    width: int
    height: int
    seats: int
    buttons: int
    has_link: bool
    has_backlight: bool
    has_speaker: bool
    has_memory_to_spare: bool
    without: tuple[str, ...]
    """Games that the board cannot run."""


class Speaker(Protocol):
    def play(self, hertz: int) -> None:
        """Sound a tone until the next call; 0 is silence. Must not allocate."""

    def set_volume(self, percent: int) -> None: ...


class Nvm(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, span: slice) -> bytearray: ...
    def __setitem__(self, span: slice, data: Bytes) -> None: ...


class Uart(Protocol):
    def readinto(self, buffer: bytearray) -> int | None: ...
    def write(self, data: Bytes) -> int | None: ...


class Device(Protocol):
    pads: list[int]
    """The buttons that are down, a mask for each seat."""
    send: Callable[[int, Any], None]
    nvm: Nvm | None
    nvm_appends: bool
    """Whether blank bytes can be written without erasing the rest."""
    name: str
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
    def open_link(self) -> Uart | None: ...
    def show_page(self, title: str, text: str, page: int, colours: tuple[int, int, int]) -> int:
        """Show one page of word-wrapped text, and return how many pages there are."""


class Scene(Protocol):
    def tick(self, held: int) -> None: ...
    def draw(self) -> bool | None:
        """Send what has changed. True means that the time this took is not game time."""


class Pilot(Protocol):
    """Plays one seat: a person's controls, a computer player or a script."""

    def read(self, held: int) -> int:
        """This tick's actions, given the seat's buttons."""


class Game(Protocol):
    seats: int
    people: int
    """The first this many seats are not the computer's."""
    ticks: int
    over: bool
    effect: int
    """A sound to play, which the listener sets back to 0."""

    def tick(self, actions: list[int]) -> None: ...


class View(Protocol):
    def draw(self) -> int:
        """Draw what has changed, within one frame's budget. Non-zero while more remains."""
