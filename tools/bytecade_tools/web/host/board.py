"""The simulator's circuit for one board, with the page's own display, nvm and system."""

from __future__ import annotations

import gc
import io
import os
import sys
from random import getrandbits

import framebuf

from bytecade_sim.portable.circuit import Circuit, Thing, model_of
from bytecade_sim.portable.scrolling import Scrolling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Description(TypedDict):
        model: dict[str, object]
        nvmBytes: int
        nvmBlank: int
        profile: str


_COLUMNS, _ROWS, _WRITE = 0x2A, 0x2B, 0x2C


class Display:
    """Its own bus and controller too. It is always upright: the simulator checks the turning."""

    def __init__(self, circuit: Circuit) -> None:
        self.width, self.height = circuit.model.size
        self._circuit = circuit
        self.bus = self
        self._pixels = bytearray(2 * self.width * self.height)
        # The first row that has changed, and the one after the last.
        self._top, self._bottom = 0, self.height
        self._glass = framebuf.FrameBuffer(self._pixels, self.width, self.height, framebuf.RGB565)
        self._window = {_COLUMNS: (0, self.width), _ROWS: (0, self.height)}
        self._scrolling = Scrolling(circuit.model.size, circuit.model.madctl)
        self._brightness = 1.0

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        self._brightness = self._circuit.light_for(level)

    def send(self, command: int, data: bytes) -> None:
        if command in self._window:
            data = bytes(data)
            first, last = data[0] << 8 | data[1], data[2] << 8 | data[3]
            self._window[command] = (first, last + 1 - first)
        elif command == _WRITE:
            (left, width), (top, height) = self._window[_COLUMNS], self._window[_ROWS]
            self._glass.blit((data, width, height, framebuf.RGB565), left, top)
            self._top, self._bottom = min(self._top, top), max(self._bottom, top + height)
        elif self._scrolling.take(command, data):
            self._top, self._bottom = 0, self.height

    def take_changes(self) -> tuple[int, memoryview]:
        """The rows that have changed, and the number of the first."""
        top, bottom = self._top, self._bottom
        self._top, self._bottom = self.height, 0
        pixels = self._pixels
        if top < bottom and self._scrolling.is_shifted:
            top, bottom, pixels = 0, self.height, self._scrolling.seen(pixels)
        return top, memoryview(pixels)[2 * self.width * top : 2 * self.width * bottom]


class Nvm:
    """A copy of what the page has stored. The page is told of each write, and tells of others'."""

    def __init__(self, blank: bytes) -> None:
        self._blank = blank
        self._data = bytearray(blank)
        self._is_written = False

    def __len__(self) -> int:
        return len(self._blank)

    def __getitem__(self, span: slice) -> bytearray:
        return self._data[span]

    def __setitem__(self, span: slice, data: bytes) -> None:
        self._data[span] = data
        self._is_written = True

    def replace(self, stored: str) -> None:
        data = bytes.fromhex(stored)[: len(self._blank)]
        self._data = bytearray(data + self._blank[len(data) :])

    def take_changes(self) -> str:
        """All of it, or nothing if it has not been written."""
        is_written, self._is_written = self._is_written, False
        return self._data.hex() if is_written else ""


def _format_exception(error: BaseException) -> list[str]:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return [text.getvalue()]


class Board(Circuit):
    def __init__(self, description: Description) -> None:
        super().__init__(model_of(description["model"]))
        self.display = Display(self)
        blank = bytes([description["nvmBlank"]]) * description["nvmBytes"]
        self.nvm = Nvm(blank) if blank else None

    def modules(self) -> dict[str, object]:
        files = {name: getattr(os, name) for name in ("getcwd", "listdir", "stat", "sep")}
        more = {
            "displayio": Thing(release_displays=lambda: None),
            "fourwire": Thing(FourWire=lambda *_, **__: self.display),
            # A browser's figures for memory would say nothing about a board's.
            "gc": Thing(collect=gc.collect),
            "microcontroller": Thing(nvm=self.nvm),
            "os": Thing(urandom=self._urandom, **files),
            "traceback": Thing(format_exception=_format_exception),
        }
        driver = {"adafruit_st7789": Thing(ST7789=lambda *_, **__: self.display)}
        return self.built_in(self.display, more) | driver

    def _urandom(self, count: int) -> bytes:
        return bytes([getrandbits(8) for _ in range(count)])
