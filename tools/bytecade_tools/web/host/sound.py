"""CircuitPython's ways of making a tone. Each says what it is sounding, once a tick."""

from __future__ import annotations

from math import pi, sin

from bytecade_sim.portable.synthio import Envelope, Note, Synthesizer
from bytecade_tools.web.host.page import Thing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    Tone = tuple[float, float]
    """A square wave's hertz, and its level from 0 to 1."""

    class Source(Protocol):
        def tones(self) -> list[Tone]: ...


_TICK_MS = 17
# Whatever the firmware has opened.
sources: list[Source] = []


class PWMOut:
    def __init__(
        self, pin: str, duty_cycle: int = 0, frequency: int = 500, variable_frequency: bool = False
    ) -> None:
        self.duty_cycle = duty_cycle
        self.frequency = frequency
        sources.append(self)

    def tones(self) -> list[Tone]:
        return [(self.frequency, sin(pi * self.duty_cycle / 65536))]

    def deinit(self) -> None:
        sources.remove(self)


class StateMachine:
    """Understands only a loop of `set pins`."""

    def __init__(self, program: Sequence[int], frequency: int, first_set_pin: str) -> None:
        self.frequency = frequency
        self._cycles = sum((word >> 8 & 31) + 1 for word in program)
        self._high = sum((word >> 8 & 31) + 1 for word in program if word & 1)
        self._running = True
        sources.append(self)

    def stop(self) -> None:
        self._running = False

    def restart(self) -> None:
        self._running = True

    def run(self, instructions: Sequence[int]) -> None:
        pass

    def tones(self) -> list[Tone]:
        level = sin(pi * self._high / self._cycles) if self._running else 0
        return [(self.frequency / self._cycles, level)]

    def deinit(self) -> None:
        sources.remove(self)


class SampleOut:
    """A DAC, an I2S amplifier or a PWM audio output."""

    def __init__(self, *pins: str) -> None:
        self._source: Synthesizer | None = None
        sources.append(self)

    def play(self, source: Synthesizer) -> None:
        self._source = source

    def stop(self) -> None:
        self._source = None

    def tones(self) -> list[Tone]:
        if self._source is None:
            return []
        self._source.advance(_TICK_MS)
        return self._source.tones()


MODULES = {
    "audiobusio": Thing(I2SOut=SampleOut),
    "audioio": Thing(AudioOut=SampleOut),
    "pwmio": Thing(PWMOut=PWMOut),
    "rp2pio": Thing(StateMachine=StateMachine),
    "synthio": Thing(Envelope=Envelope, Note=Note, Synthesizer=Synthesizer),
}
