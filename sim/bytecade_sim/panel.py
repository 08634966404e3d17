"""A display controller: takes commands and pixels from the bus, and keeps the picture."""

from array import array
from functools import cache
from struct import unpack

from PIL import Image

from bytecade_sim.models import Turn
from bytecade_sim.portable.scrolling import Scrolling

_COLUMNS, _ROWS, _WRITE, _MADCTL = 0x2A, 0x2B, 0x2C, 0x36
_MIRROR_ROWS, _MIRROR_COLUMNS, _EXCHANGE = 0x80, 0x40, 0x20
# A 240 x 240 ST7789 shows part of a 240 x 320 memory. By MADCTL's three address bits: the address
# of its first column and row, and how far the picture is turned.
_ST7789_WAYS = {0x00: (0, 0, 0), 0x60: (0, 0, 90), 0xC0: (0, 80, 180), 0xA0: (80, 0, 270)}
_MOST_UNSEEN = 4096

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


def to_image(pixels: bytes, size: tuple[int, int]) -> Image.Image:
    swapped = array("H", pixels)
    swapped.byteswap()
    return Image.frombytes("RGB", size, swapped.tobytes(), "raw", "BGR;16")


class Panel:
    """Stricter than the real thing: a write that misses the glass or its window is an error."""

    def __init__(
        self, size: tuple[int, int], upright: int | None = None, madctl: int | None = None
    ) -> None:
        """`upright` is the turn that a panel needs if the firmware has not started it.

        `madctl` is what the firmware has set, in a controller that can scroll.
        """
        self.scrolling = Scrolling(size, madctl)
        self.size = size
        self._pixels = bytearray(2 * size[0] * size[1])
        # Writes that nobody has looked at yet, oldest first. With no window, most never are.
        self._unseen: dict[Box, bytes] = {}
        # Since the last `new_frame`.
        self.boxes: list[Box] = []
        self.bytes_sent = 0
        self._upright = upright
        self._way = _ST7789_WAYS[0]
        self._window = {_COLUMNS: (0, size[0] - 1), _ROWS: (0, size[1] - 1)}
        self._command = 0

    @property
    def pixels(self) -> bytearray:
        """As they are seen. While the controller has shifted them, this is a copy."""
        self._paint()
        return self.scrolling.seen(self._pixels)

    def new_frame(self) -> None:
        self.boxes = []
        self.bytes_sent = 0

    def command(self, command: int) -> None:
        self._command = command
        self.bytes_sent += 1

    def data(self, data: bytes) -> None:
        self.bytes_sent += len(data)
        if self._command in self._window:
            self._window[self._command] = unpack(">HH", data)
        elif self._command == _WRITE:
            self._write(data)
        else:
            self.scrolling.take(self._command, data)
            if self._command == _MADCTL and self._upright is not None:
                self._way = _ST7789_WAYS[data[0] & 0xE0]

    def image(self) -> Image.Image:
        """As someone holding the device sees it."""
        image = to_image(bytes(self.pixels), self.size)
        return image if self._upright is None else image.rotate(self._upright - self._way[2])

    def _write(self, data: bytes) -> None:
        (left, right), (top, bottom) = self._window[_COLUMNS], self._window[_ROWS]
        x, y, _ = self._way
        box = (left - x, top - y, right + 1 - left, bottom + 1 - top)
        if not (x <= left <= right < x + self.size[0] and y <= top <= bottom < y + self.size[1]):
            raise ValueError(f"the box {box} is not on a {self.size} display")
        if len(data) != 2 * box[2] * box[3]:
            raise ValueError(f"{len(data)} bytes do not fill the box {box}")
        self.boxes.append(box)
        self._unseen.pop(box, None)
        self._unseen[box] = data
        if len(self._unseen) > _MOST_UNSEEN:
            self._paint()

    def _paint(self) -> None:
        pixels, row = memoryview(self._pixels), 2 * self.size[0]
        for (left, top, width, _), data in self._unseen.items():
            at = top * row + 2 * left
            # Whole rows follow one another, and can go as one.
            stride = len(data) if width == self.size[0] else 2 * width
            for start in range(0, len(data), stride):
                pixels[at : at + stride] = data[start : start + stride]
                at += row
        self._unseen.clear()


Point = tuple[int, int]


def _cell(address: Point, madctl: int, size: Point) -> Point:
    """Where an address leads in the memory of a controller that lies on its side."""
    column, row = address[::-1] if madctl & _EXCHANGE else address
    return (
        size[1] - 1 - column if madctl & _MIRROR_COLUMNS else column,
        size[0] - 1 - row if madctl & _MIRROR_ROWS else row,
    )


@cache
def _places(turn: Turn, size: Point) -> dict[Point, Point]:
    """Where each cell is seen, given that displayio draws upright as the firmware starts it."""
    width, height = size

    def address(x: int, y: int) -> Point:
        return (y, width - 1 - x) if turn.rotation == 270 else (height - 1 - y, x)

    return {
        _cell(address(x, y), turn.madctl, size): (x, y) for x in range(width) for y in range(height)
    }


class TurnedPanel(Panel):
    """A portrait panel mounted as landscape. Its `pixels` are as they are seen."""

    def __init__(self, size: Point, turn: Turn) -> None:
        super().__init__(size)
        self.madctl = turn.madctl
        self._places = _places(turn, size)
        self._is_upright = self._leads_straight()

    def data(self, data: bytes) -> None:
        if self._command == _MADCTL:
            self.madctl = data[0]
            self._is_upright = self._leads_straight()
        super().data(data)

    def _leads_straight(self) -> bool:
        cells = {address: _cell(address, self.madctl, self.size) for address in ((0, 0), (1, 0))}
        return all(self._places.get(cell) == address for address, cell in cells.items())

    def _place(self, address: Point) -> Point:
        place = self._places.get(_cell(address, self.madctl, self.size))
        if place is None:
            raise ValueError(f"{address} is not on the display, with MADCTL {self.madctl:#04x}")
        return place

    def _write(self, data: bytes) -> None:
        if self._is_upright:
            super()._write(data)
            return
        (left, right), (top, bottom) = self._window[_COLUMNS], self._window[_ROWS]
        addresses = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        pixels = self.pixels
        for address, start in zip(addresses, range(0, len(data), 2), strict=True):
            x, y = self._place(address)
            at = 2 * (y * self.size[0] + x)
            pixels[at : at + 2] = data[start : start + 2]
