"""The bottom right corner in play: a warning for a low battery, or the meter."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.screen import CORNER_HEIGHT, CORNER_WIDTH
from bytecade.text import Label, Pen

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.shell.ports import Device
    from bytecade.themes import Theme


def is_low(device: Device) -> bool:
    # Far below this range there is no cell at all, and the board runs from USB.
    return 2500 < device.battery_millivolts() < 3500


class Icon:
    """A nearly empty cell, in the meter's corner while the meter is off."""

    @cold("curtain")
    def __init__(self, device: Device, screen: Screen, theme: Theme) -> None:
        self._device = device
        self._screen = screen
        self._ink = theme.danger
        self._paper = theme.paper
        self._shown = False
        # The boxes that `draw` fills, which a window would scroll away.
        x, y = screen.width - 22, screen.height - 11
        for overlay in screen.overlays:
            overlay.reserve((x, y, 17, 9), theme.paper)
            overlay.reserve((x + 17, y + 2, 2, 5), theme.paper)
            overlay.reserve((x + 4, y + 1, 12, 7), None)

    def draw(self) -> None:
        if self._shown != is_low(self._device):
            self._shown = not self._shown
            screen = self._screen
            x = screen.width - 22
            y = screen.height - 11
            screen.fill(x, y, 17, 9, self._ink if self._shown else self._paper)
            screen.fill(x + 17, y + 2, 2, 5, self._ink if self._shown else self._paper)
            screen.fill(x + 4, y + 1, 12, 7, self._paper)


@cold("meter")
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
