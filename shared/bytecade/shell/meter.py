"""The bottom right corner in play: frame time and allocation, or a low battery."""

from __future__ import annotations

from bytecade.screen import CORNER_HEIGHT, CORNER_WIDTH
from bytecade.shell.battery import is_low
from bytecade.text import Label, Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.shell.ports import Device
    from bytecade.themes import Theme


class Meter:
    def __init__(self, device: Device, screen: Screen, theme: Theme) -> None:
        pen = Pen(screen, 1, theme.accent, theme.paper, False)
        x = device.specs.width - CORNER_WIDTH
        y = device.specs.height - CORNER_HEIGHT
        self._device = device
        self._upper = Label(pen, x, y, 7)
        self._lower = Label(pen, x, y + 6, 7)
        self._used = -1

    def draw(self) -> None:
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
