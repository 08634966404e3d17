"""A board for MicroPython: its circuit, with a display that only counts what it is sent.

It allocates nothing once it is set up, so whatever a frame allocates is the firmware's own doing.
"""

from __future__ import annotations

import sys
from array import array

from bytecade_sim.portable.circuit import FIRST_WRAP_MS, Circuit, model_of
from bytecade_sim.portable.circuit import Thing as Thing
from bytecade_sim.portable.uart import UART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade_sim.portable.keypad import Scanner
    from bytecade_sim.portable.pins import Pin

_WRITE = 0x2C
# MicroPython's table of names doubles. This many leave it room for 2,000 more.
_FILLER_NAMES = 2560
SOON_TO_WRAP_MS = FIRST_WRAP_MS - 5000


class Bus:
    def __init__(self) -> None:
        self.tiles = self.bytes = 0
        # Called with each command and its data, if set.
        self.tap: Any = None

    def send(self, command: int, data: Any) -> None:
        self.tiles += command == _WRITE
        self.bytes += 1 + len(data) * (1 if isinstance(data, _BYTES) else 2)
        if self.tap is not None:
            self.tap(command, data)


class Display(Thing):
    circuit: Circuit
    light = 1.0

    @property
    def brightness(self) -> float:
        return self.light

    @brightness.setter
    def brightness(self, level: float) -> None:
        self.light = self.circuit.light_for(level)


class JoinedUart(UART):
    """Every two that are opened are joined by a cable."""

    def __init__(self, tx: Pin, rx: Pin, **settings: int) -> None:
        super().__init__(tx, rx, **settings)
        self._number = len(_uarts)
        _uarts.append(self)

    def write(self, data: bytes | bytearray) -> int:
        if self._number ^ 1 < len(_uarts):
            _uarts[self._number ^ 1].arrive(data)
        return len(data)


class Bitmap(array):  # type: ignore[type-arg]
    """An array that knows its size."""

    width: int
    height: int
    painter: Any


class Bitmaps:
    """`displayio.Bitmap` and `bitmaptools`, as strict about coordinates as the real ones."""

    def __init__(self) -> None:
        self._painter = _arrays.Arrays(0, 0)
        self._size = (0, 0)

    def __call__(self, width: int, height: int, values: int) -> Bitmap:
        if (width, height) != self._size:
            self._size = (width, height)
            self._painter = _arrays.Arrays(width, height)
        picture = Bitmap("H", bytes(2 * width * height))
        picture.width, picture.height, picture.painter = width, height, self._painter
        return picture

    def fill(self, picture: Bitmap, value: int) -> None:
        self.fill_region(picture, 0, 0, picture.width, picture.height, value)

    def fill_region(self, picture: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        width = picture.width
        if not (0 <= x1 <= x2 <= width and 0 <= y1 <= y2 <= picture.height):
            raise ValueError("out of range")
        for y in range(y1, y2):
            for at in range(y * width + x1, y * width + x2):
                picture[at] = value

    def draw_line(self, picture: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        picture.painter.line(picture, x1, y1, x2, y2, value)

    def blit(
        self, onto: Bitmap, source: Bitmap, x: int, y: int, x1: int, y1: int, x2: int = -1,
        y2: int = -1, *, skip_source_index: int,
    ) -> None:  # fmt: skip
        x2 = source.width if x2 == -1 else x2
        y2 = source.height if y2 == -1 else y2
        fits = 0 <= x1 <= x2 <= source.width and 0 <= y1 <= y2 <= source.height
        if not (fits and 0 <= x <= onto.width and 0 <= y <= onto.height):
            raise ValueError("out of range")
        for row in range(min(y2 - y1, onto.height - y)):
            for column in range(min(x2 - x1, onto.width - x)):
                ink = source[(y1 + row) * source.width + x1 + column]
                if ink != skip_source_index:
                    onto[(y + row) * onto.width + x + column] = ink


_BYTES = (bytes, bytearray)
_arrays: Any = __import__("fake_arrays")
_uarts: list[JoinedUart] = []
bus = Bus()
clock: Circuit
scanners: list[Scanner]


def install(facts: dict[str, object], nvm_bytes: int, blank: bytes) -> None:
    global clock, scanners
    model = model_of(facts)
    # A test may start the firmware twice, as the two ends of a link.
    clock = circuit = Circuit(model, keeps_claims=False)
    scanners = circuit.scanners
    circuit.ms = SOON_TO_WRAP_MS
    display = Display(circuit=circuit, bus=bus, width=model.size[0], height=model.size[1])
    bitmaps = Bitmaps()
    more = {
        "bitmaptools": bitmaps,
        "busio": Thing(UART=JoinedUart, SPI=Thing),
        "displayio": Thing(Bitmap=bitmaps, release_displays=lambda: None),
        "fourwire": Thing(FourWire=lambda *spi, **settings: bus),
        "microcontroller": Thing(nvm=bytearray(blank * nvm_bytes) or None),
    }
    modules: Any = sys.modules
    modules.update(circuit.built_in(display, more))
    modules["adafruit_st7789"] = Thing(ST7789=lambda *bus, **settings: display)
    if sys.implementation.name == "micropython":
        modules["os"] = Thing(urandom=bytes, listdir=__import__("os").listdir)
        # Built in on a board, but here a Python module whose import needs a deep stack.
        __import__("binascii")
        # Or the stand-ins' own names would decide whether it doubles during a measurement.
        for number in range(_FILLER_NAMES):
            hasattr(Thing, str(number))
