"""The bottom right corner in play: frame time and allocation, or a low battery."""

from __future__ import annotations

from bytecade.text import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.ports import Device
    from bytecade.text import Pen

# Every game's layout leaves this much of the corner free, in pixels.
WIDTH = 28
HEIGHT = 12

_GLYPHS_A_FRAME = 20


def battery_is_low(device: Device) -> bool:
    # Far below this range there is no cell at all, and the board runs from USB.
    return 2500 < device.battery_millivolts() < 3500


class Meter:
    def __init__(self, device: Device, pen: Pen, measuring: bool) -> None:
        x = device.shape.width - WIDTH
        y = device.shape.height - HEIGHT
        self._device = device
        self._measuring = measuring
        self._upper = Label(pen, x, y, 7)
        self._lower = Label(pen, x, y + 6, 7)
        self._used = -1

    def draw(self, frame: int) -> None:
        """Read on frame 0, and draw over the next few."""
        if not frame:
            self._read()
        elif self._upper.stale:
            self._upper.draw(_GLYPHS_A_FRAME)
        elif self._lower.stale:
            self._lower.draw(_GLYPHS_A_FRAME)

    def _read(self) -> None:
        device = self._device
        if battery_is_low(device):
            self._upper.text(b"LOW")
            self._lower.text(b"BATTERY")
        elif self._measuring:
            used = device.memory(False)
            self._upper.text(b"MS ", device.slowest_ms)
            if self._used >= 0:
                self._lower.text(b"B  ", max(0, used - self._used))
            self._used = used
            device.slowest_ms = 0
        else:
            self._upper.text(b"")
            self._lower.text(b"")
