"""CircuitPython's modules for one board, from the simulator's model of it."""

from __future__ import annotations

import gc
import io
import os
import sys

import framebuf

from bytecade_tools.web.host import sound
from bytecade_tools.web.host.page import Thing, ignore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypedDict

    from bytecade_tools.web.host.page import Hardware

    class Button(TypedDict):
        place: str
        pin: str

    class Model(TypedDict):
        """The part of `bytecade_sim.models.Model` that is used here."""

        board_id: str
        size: list[int]
        modules: str
        pins: str
        buttons: list[Button]
        stick: list[str]
        battery: tuple[str, int]
        battery_drop_mv: int
        hat: object
        ready_audio: dict[str, str]

    class Description(TypedDict):
        model: Model
        nvmBytes: int
        nvmBlank: int


_COLUMNS, _ROWS, _WRITE = 0x2A, 0x2B, 0x2C
_TICKS_WRAP = (1 << 29) - 1
_STICK_CENTRE, _STICK_THROW = 32768, 30000
_STICK_AXES = (("left", "right"), ("up", "down"))
_BATTERY_MILLIVOLTS = 3900


class Display:
    """Its own bus and controller too. It is always upright: the simulator checks the turning."""

    def __init__(self, size: list[int], hardware: Hardware) -> None:
        self.width, self.height = size
        self.bus = self
        self._pixels = bytearray(2 * self.width * self.height)
        # The first row that has changed, and the one after the last.
        self._top, self._bottom = 0, self.height
        self._glass = framebuf.FrameBuffer(self._pixels, self.width, self.height, framebuf.RGB565)
        self._window = {_COLUMNS: (0, self.width), _ROWS: (0, self.height)}
        self._hardware = hardware
        self.brightness = 1.0

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        self._brightness = level
        self._hardware.light(level)

    def send(self, command: int, data: bytes) -> None:
        if command in self._window:
            data = bytes(data)
            first, last = data[0] << 8 | data[1], data[2] << 8 | data[3]
            self._window[command] = (first, last + 1 - first)
        elif command == _WRITE:
            (left, width), (top, height) = self._window[_COLUMNS], self._window[_ROWS]
            self._glass.blit((data, width, height, framebuf.RGB565), left, top)
            self._top, self._bottom = min(self._top, top), max(self._bottom, top + height)

    def take_changes(self) -> tuple[int, memoryview]:
        """The rows that have changed, and the number of the first."""
        top, bottom = self._top, self._bottom
        self._top, self._bottom = self.height, 0
        return top, memoryview(self._pixels)[2 * self.width * top : 2 * self.width * bottom]


class Nvm:
    """Read afresh once in each call from the page, because another tab may have the same board.

    The engine reads and then writes within one call, during which a browser's storage holds still.
    """

    def __init__(self, blank: bytes, hardware: Hardware) -> None:
        self._blank = blank
        self._hardware = hardware
        self._data = b""

    def __len__(self) -> int:
        return len(self._blank)

    def __getitem__(self, span: slice) -> bytearray:
        return bytearray(self._stored()[span])

    def __setitem__(self, span: slice, data: bytes) -> None:
        new = bytearray(self._stored())
        new[span] = data
        if not self._hardware.store(new.hex()):
            raise OSError("the browser refuses to save")
        self._data = bytes(new)

    def forget(self) -> None:
        self._data = b""

    def _stored(self) -> bytes:
        if not self._data:
            data = bytes.fromhex(self._hardware.load())[: len(self._blank)]
            self._data = data + self._blank[len(data) :]
        return self._data


class Event:
    key_number = 0
    pressed = False


class Scanner:
    """`keypad.Keys`, and its queue of events."""

    overflowed = False

    def __init__(self, buttons: list[int]) -> None:
        """`buttons` has each key's place in the model."""
        self.events = self
        self.buttons = buttons
        self.queue: list[tuple[int, bool]] = []

    def get_into(self, event: Event) -> bool:
        if not self.queue:
            return False
        event.key_number, event.pressed = self.queue.pop(0)
        return True


class AnalogIn:
    def __init__(self, levels: dict[str, int], pin: str) -> None:
        self._levels = levels
        self._pin = pin

    @property
    def value(self) -> int:
        return self._levels[self._pin]


def _format_exception(error: BaseException) -> list[str]:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return [text.getvalue()]


class Board:
    def __init__(self, description: Description, hardware: Hardware) -> None:
        self._model = model = description["model"]
        self._hardware = hardware
        self.display = Display(model["size"], hardware)
        self.ms = 0
        blank = bytes([description["nvmBlank"]]) * description["nvmBytes"]
        self.nvm = Nvm(blank, hardware) if blank else None
        self._scanner = Scanner([])
        self._held: set[str] = set()
        self._levels = dict.fromkeys(model["stick"], _STICK_CENTRE)
        pin, divider = model["battery"]
        if pin:
            millivolts = (_BATTERY_MILLIVOLTS - model["battery_drop_mv"]) // divider
            self._levels[pin] = millivolts * 65536 // 3300

    def ticks_ms(self) -> int:
        return self.ms

    def advance(self, ms: int) -> None:
        self.ms = self.ms + ms & _TICKS_WRAP

    def set_button(self, number: int, down: bool) -> None:
        if number in self._scanner.buttons:
            self._scanner.queue.append((self._scanner.buttons.index(number), down))
        place = self._model["buttons"][number]["place"]
        held = self._held = self._held | {place} if down else self._held - {place}
        for pin, (low, high) in zip(self._model["stick"], _STICK_AXES):
            self._levels[pin] = _STICK_CENTRE + _STICK_THROW * ((high in held) - (low in held))

    def modules(self) -> dict[str, Thing]:
        """There is no `bitmaptools`, so the firmware draws with its own `arrays`."""
        model = self._model
        names: dict[str, object] = {"board_id": model["board_id"]}
        names |= {pair.split("=")[0]: pair.split("=")[0] for pair in model["pins"].split()}
        names |= {name: sound.SampleOut() for name in model["ready_audio"]}
        names |= {} if model["hat"] else {"DISPLAY": self.display}
        files = {name: getattr(os, name) for name in ("getcwd", "listdir", "stat", "sep")}
        every = sound.MODULES | {
            "analogio": Thing(AnalogIn=lambda pin: AnalogIn(self._levels, pin)),
            "board": Thing(**names),
            # Nothing is at the other end of the link cable.
            "busio": Thing(SPI=Thing, UART=lambda *_, **__: Thing(write=ignore, readinto=ignore)),
            "digitalio": Thing(DigitalInOut=lambda pin: Thing(switch_to_output=ignore)),
            "displayio": Thing(release_displays=ignore),
            "fourwire": Thing(FourWire=lambda *_, **__: self.display),
            # A browser's figures for memory would say nothing about a board's.
            "gc": Thing(collect=gc.collect),
            "keypad": Thing(Event=Event, Keys=self._keys, ShiftRegisterKeys=self._register),
            "microcontroller": Thing(nvm=self.nvm),
            "os": Thing(urandom=self._urandom, **files),
            "supervisor": Thing(ticks_ms=self.ticks_ms),
            "traceback": Thing(format_exception=_format_exception),
        }
        found = {name: every[name] for name in model["modules"].split() if name in every}
        return found | {"adafruit_st7789": Thing(ST7789=lambda *_, **__: self.display)}

    def _keys(self, pins: Sequence[str], **settings: object) -> Scanner:
        wired = [button["pin"] for button in self._model["buttons"]]
        self._scanner = Scanner([wired.index(pin) for pin in pins])
        return self._scanner

    def _register(self, key_count: int, **settings: object) -> Scanner:
        self._scanner = Scanner(list(range(key_count)))
        return self._scanner

    def _urandom(self, count: int) -> bytes:
        return bytes([self._hardware.random() for _ in range(count)])
