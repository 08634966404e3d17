"""`busio.SPI`, which leads to the display if it is on the right pins."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from collections.abc import Iterable

    from bytecade_sim.hardware import Hardware
    from bytecade_sim.portable.pins import Pin


class SPI:
    def __init__(self, clock: Pin, mosi: Pin) -> None:
        self._hardware = hardware = cast("Hardware", clock.circuit)
        self._pins = [clock.claim(), mosi.claim()]
        self._wired = self._pins == hardware.display_pins[:2]
        self._locked = False

    def try_lock(self) -> bool:
        was_locked = self._locked
        self._locked = True
        return not was_locked

    def unlock(self) -> None:
        self._locked = False

    def configure(self, **settings: int) -> None:
        pass

    def write(self, buffer: Iterable[int]) -> None:
        select, command = self._hardware.display_pins[2:]
        # Blinka on Linux takes each item for a byte. CircuitPython takes the buffer's memory.
        data = bytes(array("B", buffer) if self._hardware.model.on_blinka else buffer)
        if not (data and self._wired and select.in_use) or select.level:
            return
        if command.level:
            self._hardware.panel.data(data)
        else:
            self._hardware.panel.command(data[0])

    def deinit(self) -> None:
        for pin in self._pins:
            pin.in_use = False
