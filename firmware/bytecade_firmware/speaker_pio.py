"""A tone from an RP2 state machine, for a speaker whose PWM channel is taken."""

from __future__ import annotations

from array import array

import rp2pio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `set pins, 0`. Bit 0 is the level, and bits 8 to 12 add that many cycles.
_SET_PINS = 0xE000
_LOW_CYCLES = 32
# A state machine divides the chip's clock, of up to 200 MHz, by 65,536 at the most.
_SLOWEST_HERTZ = 3052


class Speaker:
    voices = 1

    def __init__(self, pin: Any) -> None:
        self._pin = pin
        self._quiet = array("H", (_SET_PINS,))
        self._high_cycles = 0
        self._machine = self._start(1)

    def play(self, hertz: int, voice: int) -> None:
        if not (hertz and self._high_cycles):
            self.stop()
            return
        frequency = hertz * (self._high_cycles + _LOW_CYCLES)
        while frequency < _SLOWEST_HERTZ:
            frequency *= 2
        self._machine.frequency = frequency
        self._machine.restart()

    def stop(self) -> None:
        self._machine.stop()
        self._machine.run(self._quiet)

    def set_volume(self, percent: int) -> None:
        high_cycles = (_LOW_CYCLES * percent * percent + 9999) // 10000
        if high_cycles and high_cycles != self._high_cycles:
            self._machine.deinit()
            self._machine = self._start(high_cycles)
        self._high_cycles = high_cycles

    def _start(self, high_cycles: int) -> rp2pio.StateMachine:
        program = (_SET_PINS | _LOW_CYCLES - 1 << 8, _SET_PINS | high_cycles - 1 << 8 | 1)
        # It starts low and slowly, and is stopped before it goes high.
        machine = rp2pio.StateMachine(array("H", program), 4000, first_set_pin=self._pin)
        machine.stop()
        machine.run(self._quiet)
        return machine
