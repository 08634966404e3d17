"""The bottom right corner in play: frame time and allocation, or a low battery."""

from __future__ import annotations

from bytecade.shell.battery import is_low
from bytecade.text import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Device
    from bytecade.text import Pen

# Every game's layout leaves this much of the corner free, in pixels.
WIDTH = 28
HEIGHT = 12


class Meter:
    def __init__(self, device: Device, pen: Pen) -> None:
        x = device.specs.width - WIDTH
        y = device.specs.height - HEIGHT
        self._device = device
        self._upper = Label(pen, x, y, 7)
        self._lower = Label(pen, x, y + 6, 7)
        self._used = -1

    def draw(self, frame: int) -> None:
        """Read on frame 0. The screen sends the labels when it has time."""
        if not frame:
            self._read()

    def _read(self) -> None:
        device = self._device
        if is_low(device):
            self._upper.text(b"LOW")
            self._lower.text(b"BATTERY")
        else:
            used = device.memory(False)
            self._upper.text(b"MS ", device.slowest_ms)
            if self._used >= 0:
                self._lower.text(b"B  ", max(0, used - self._used))
            self._used = used
            device.slowest_ms = 0
