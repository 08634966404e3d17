"""A tone from a PWM pin. The hardware keeps it going, whatever Python is doing."""

from __future__ import annotations

import pwmio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Speaker:
    voices = 1

    def __init__(self, pin: Any) -> None:
        self._pwm = pwmio.PWMOut(pin, duty_cycle=0, frequency=440, variable_frequency=True)
        self._duty = 0

    def play(self, hertz: int, voice: int) -> None:
        if hertz:
            self._pwm.frequency = hertz
        self._pwm.duty_cycle = self._duty if hertz else 0

    def stop(self) -> None:
        self._pwm.duty_cycle = 0

    def set_volume(self, percent: int) -> None:
        # Narrower pulses are quieter, and a square wave is loudest.
        self._duty = 32768 * percent * percent // 10000
