"""Pins, and the simplest modules that claim them. Each object finds its board through its pin."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_sim.portable.circuit import Circuit

_FULL_SCALE_MV = 3300


class Pin:
    def __init__(self, name: str, circuit: Circuit, in_use: bool = False) -> None:
        self.name = name
        self.circuit = circuit
        self.in_use = in_use
        self.level = False

    def claim(self) -> Pin:
        if self.in_use:
            raise ValueError(f"{self.name} in use")
        self.in_use = self.circuit.keeps_claims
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
        circuit = self._pin.circuit
        name, divider = circuit.model.battery
        if self._pin is circuit.pins.get(name):
            millivolts = max(circuit.battery_millivolts - circuit.model.battery_drop_mv, 0)
            return millivolts * 65535 // (divider * _FULL_SCALE_MV)
        for axis in range(len(circuit.model.stick)):
            if self._pin is circuit.pins[circuit.model.stick[axis]]:
                return circuit.stick[axis]
        return 0
