"""A display controller: takes commands and pixels from the bus, and keeps the picture."""

from array import array
from struct import unpack

from PIL import Image

_COLUMNS, _ROWS, _WRITE, _MADCTL = 0x2A, 0x2B, 0x2C, 0x36
# A 240 x 240 ST7789 shows part of a 240 x 320 memory. By MADCTL's three address bits: the address
# of its first column and row, and how far the picture is turned.
_ST7789_WAYS = {0x00: (0, 0, 0), 0x60: (0, 0, 90), 0xC0: (0, 80, 180), 0xA0: (80, 0, 270)}


def to_image(pixels: bytes, size: tuple[int, int]) -> Image.Image:
    swapped = array("H", pixels)
    swapped.byteswap()
    return Image.frombytes("RGB", size, swapped.tobytes(), "raw", "BGR;16")


class Panel:
    """Stricter than the real thing: a write that misses the glass or its window is an error."""

    def __init__(self, size: tuple[int, int], upright: int | None = None) -> None:
        """`upright` is the turn that a panel needs if the firmware has not started it."""
        self.size = size
        self.pixels = bytearray(2 * size[0] * size[1])
        # Since the last `new_frame`.
        self.boxes: list[tuple[int, int, int, int]] = []
        self.bytes_sent = 0
        self._upright = upright
        self._way = _ST7789_WAYS[0]
        self._window = {_COLUMNS: (0, size[0] - 1), _ROWS: (0, size[1] - 1)}
        self._command = 0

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
        elif self._command == _MADCTL and self._upright is not None:
            self._way = _ST7789_WAYS[data[0] & 0xE0]

    def image(self) -> Image.Image:
        """As someone holding the device sees it."""
        image = to_image(bytes(self.pixels), self.size)
        return image if self._upright is None else image.rotate(self._upright - self._way[2])

    def _write(self, data: bytes) -> None:
        left, right = (n - self._way[0] for n in self._window[_COLUMNS])
        top, bottom = (n - self._way[1] for n in self._window[_ROWS])
        box = (left, top, right + 1 - left, bottom + 1 - top)
        if not (0 <= left <= right < self.size[0] and 0 <= top <= bottom < self.size[1]):
            raise ValueError(f"the box {box} is not on a {self.size} display")
        stride = 2 * box[2]
        if len(data) != stride * box[3]:
            raise ValueError(f"{len(data)} bytes do not fill the box {box}")
        self.boxes.append(box)
        at = 2 * (top * self.size[0] + left)
        for start in range(0, len(data), stride):
            self.pixels[at : at + stride] = data[start : start + stride]
            at += 2 * self.size[0]
