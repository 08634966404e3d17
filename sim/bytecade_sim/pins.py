"""Pins, and the modules that claim them. Each object finds its board through its pin."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bytecade_sim.hardware import Hardware

_FULL_SCALE_MV = 3300


@dataclass(eq=False)
class Pin:
    name: str
    hardware: Hardware
    in_use: bool = False
    level: bool = False

    def claim(self) -> Pin:
        if self.in_use:
            raise ValueError(f"{self.name} in use")
        self.in_use = True
        return self


class DigitalInOut:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin.claim()

    def switch_to_output(self, value: bool = False) -> None:
        self.value = value

    @property
    def value(self) -> bool:
        return self._pin.level

    @value.setter
    def value(self, level: bool) -> None:
        self._pin.level = bool(level)

    def deinit(self) -> None:
        self._pin.in_use = False


class AnalogIn:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin.claim()

    @property
    def value(self) -> int:
        hardware = self._pin.hardware
        name, divider = hardware.model.battery
        if self._pin is hardware.pins.get(name):
            millivolts = max(hardware.battery_millivolts - hardware.model.battery_drop_mv, 0)
            return millivolts * 65535 // (divider * _FULL_SCALE_MV)
        for axis, name in enumerate(hardware.model.stick):
            if self._pin is hardware.pins[name]:
                return hardware.stick[axis]
        return 0


class SPI:
    def __init__(self, clock: Pin, mosi: Pin) -> None:
        self._hardware = hardware = clock.hardware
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

    def write(self, buffer: Any) -> None:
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


class UART:
    def __init__(
        self, tx: Pin, rx: Pin, *, baudrate: int, timeout: float, receiver_buffer_size: int = 64
    ) -> None:
        self._hardware = hardware = tx.hardware
        if [tx, rx] != [hardware.pins[name] for name in hardware.model.uart]:
            raise ValueError("Invalid pins")
        tx.claim()
        rx.claim()
        self._room = receiver_buffer_size
        self._received = bytearray()

    def write(self, data: bytes | bytearray) -> int:
        if self._hardware.cable is not None:
            self._hardware.cable.send(bytes(data))
        return len(data)

    def readinto(self, buffer: bytearray) -> int | None:
        if self._hardware.cable is not None:
            self._received += self._hardware.cable.receive()
        del self._received[self._room :]
        count = min(len(buffer), len(self._received))
        buffer[:count] = self._received[:count]
        del self._received[:count]
        return count or None
