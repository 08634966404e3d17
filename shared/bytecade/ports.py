"""What the engine asks of a device, and of a game. Types only: no board loads this file."""

from collections.abc import Callable
from typing import Any, Protocol

Bytes = bytes | bytearray
Options = dict[str, Any]
Box = tuple[int, int, int, int]
"""x, y, width and height, in pixels."""


class Shape(Protocol):
    """The facts about a board that decide which options it can offer."""

    width: int
    height: int
    seats: int
    buttons: int
    has_link: bool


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


class Canvas(Protocol):
    """A small RGB565 picture. Colours come from `ink`; only `line` may leave the picture."""

    pixels: Any

    def ink(self, colour: bytes) -> Any: ...
    def copy(self, other: "Canvas") -> None: ...
    def fill(self, left: int, top: int, right: int, bottom: int, ink: Any) -> None: ...
    def line(self, x0: int, y0: int, x1: int, y1: int, ink: Any) -> None: ...


class Device(Protocol):
    name: str
    pads: list[int]
    """The buttons that are down, a mask for each seat."""
    send: Callable[[int, Any], None]
    nvm: Nvm | None
    nvm_appends: bool
    """Whether blank bytes can be written without erasing the rest."""
    has_battery: bool
    slowest_ms: int
    """The longest frame since this was last set to 0."""

    @property
    def shape(self) -> Shape: ...
    @property
    def speaker(self) -> Speaker | None: ...
    def label(self, button: int, seat: int = 0) -> str: ...
    def set_brightness(self, percent: int) -> None: ...
    def battery_millivolts(self) -> int: ...
    def collect(self) -> None: ...
    def memory_used(self) -> int: ...
    def memory_free(self) -> int: ...
    def canvas(self, width: int, height: int) -> Canvas: ...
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
    people: int
    """How many seats take input."""
    ticks: int
    over: bool
    effect: int
    """A sound to play, which the listener sets back to 0."""

    def tick(self, actions: list[int]) -> None: ...


class View(Protocol):
    def paint(self) -> None:
        """Draw everything but the background."""

    def draw(self) -> None:
        """Draw what has changed, as far as one frame's budget goes."""
