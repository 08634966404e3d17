"""Thin stand-ins for CircuitPython's devices. This runs on MicroPython, and allocates nothing once
it is set up, so whatever a frame allocates is the firmware's own doing."""

from __future__ import annotations

import sys
from array import array

from bytecade_sim.portable import synthio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WRITE = 0x2C
_RING = 1024


class Thing:
    """A module, or a device that only has to hold what it is given."""

    def __init__(self, *pins: Any, **contents: Any) -> None:
        for name in contents:
            setattr(self, name, contents[name])

    def accept(self, argument: Any = None) -> None:
        pass


class SampleOut(Thing):
    source: synthio.Synthesizer | None = None

    def play(self, source: synthio.Synthesizer) -> None:
        SampleOut.source = source

    def stop(self) -> None:
        SampleOut.source = None


class Clock:
    def __init__(self) -> None:
        # As on a board that has been on for a minute: five seconds before the wrap.
        self.ms = (1 << 29) - 5000

    def ticks_ms(self) -> int:
        return self.ms

    def advance(self, ms: int) -> None:
        self.ms = self.ms + ms & (1 << 29) - 1
        if SampleOut.source is not None:
            SampleOut.source.advance(ms)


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


class Ring:
    """A queue of bytes."""

    def __init__(self) -> None:
        self._bytes = bytearray(_RING)
        self._start = self.count = 0

    def put(self, byte: int) -> None:
        if self.count < _RING:
            self._bytes[(self._start + self.count) % _RING] = byte
            self.count += 1

    def take(self) -> int:
        self.count -= 1
        self._start = (self._start + 1) % _RING
        return self._bytes[self._start - 1]


class Keys(Ring):
    overflowed = False

    def __init__(self, *pins: Any, **settings: Any) -> None:
        super().__init__()
        self.events = self
        scanners.append(self)

    def change(self, key_number: int, pressed: int) -> None:
        self.put(key_number << 1 | pressed)

    def get_into(self, event: Any) -> bool:
        if not self.count:
            return False
        code = self.take()
        event.key_number = code >> 1
        event.pressed = code & 1
        return True


class Uart(Ring):
    """Every two that are opened are joined by a cable."""

    def __init__(self, *pins: Any, **settings: Any) -> None:
        super().__init__()
        self._number = len(uarts)
        uarts.append(self)

    def write(self, data: Any) -> None:
        if self._number ^ 1 < len(uarts):
            for byte in data:
                uarts[self._number ^ 1].put(byte)

    def readinto(self, buffer: bytearray) -> int | None:
        count = min(self.count, len(buffer))
        for at in range(count):
            buffer[at] = self.take()
        return count or None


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
        self, onto: Bitmap, source: Bitmap, x: int, y: int, x1: int, y1: int, skip_source_index: int
    ) -> None:
        fits = 0 <= x1 <= source.width and 0 <= y1 <= source.height
        if not (fits and 0 <= x <= onto.width and 0 <= y <= onto.height):
            raise ValueError("out of range")
        source.painter.stamp(source, onto, onto.width, x - x1, y - y1, skip_source_index)


_BYTES = (bytes, bytearray)
_arrays: Any = __import__("fake_arrays")
clock = Clock()
bus = Bus()
scanners: list[Keys] = []
uarts: list[Uart] = []


def _device(methods: str, **contents: Any) -> Any:
    def make(*pins: Any, **settings: Any) -> Thing:
        thing = Thing(**dict(contents, **settings))
        for name in methods.split():
            setattr(thing, name, thing.accept)
        return thing

    return make


def install(board_id: str, pins: list[str], size: tuple[int, int], built_in: bool) -> None:
    display = Thing(bus=bus, width=size[0], height=size[1])
    board = Thing(board_id=board_id, BUZZ=SampleOut(), **{name: name for name in pins})
    if built_in:
        board.DISPLAY = display  # type: ignore[attr-defined]
    bitmaps = Bitmaps()
    modules: Any = sys.modules
    modules.update(
        {
            "adafruit_st7789": Thing(ST7789=lambda *bus, **settings: display),
            "analogio": Thing(AnalogIn=_device("", value=39000)),
            "audiobusio": Thing(I2SOut=SampleOut),
            "audioio": Thing(AudioOut=SampleOut),
            "bitmaptools": bitmaps,
            "board": board,
            "busio": Thing(UART=Uart, SPI=Thing),
            "digitalio": Thing(DigitalInOut=_device("switch_to_output")),
            "displayio": Thing(Bitmap=bitmaps, release_displays=display.accept),
            "fourwire": Thing(FourWire=lambda *spi, **settings: bus),
            "keypad": Thing(
                Keys=Keys, ShiftRegisterKeys=Keys, Event=_device("", key_number=0, pressed=0)
            ),
            "microcontroller": Thing(nvm=bytearray(b"\xff" * 4096)),
            "pwmio": Thing(PWMOut=Thing),
            "rp2pio": Thing(StateMachine=_device("stop restart run deinit", frequency=0)),
            "supervisor": Thing(ticks_ms=clock.ticks_ms),
            "synthio": synthio,
        }
    )
    if sys.implementation.name == "micropython":
        modules["os"] = Thing(urandom=bytes, listdir=__import__("os").listdir)
        # Built in on a board, but here a Python module whose import needs a deep stack.
        __import__("binascii")
