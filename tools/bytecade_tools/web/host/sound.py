"""CircuitPython's ways of making a tone. Each says what it is sounding, once a tick."""

from __future__ import annotations

from math import pi, sin

from bytecade_tools.web.host.page import Thing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    Tone = tuple[float, float]
    """A square wave's hertz, and its level from 0 to 1."""

    class Source(Protocol):
        def tones(self) -> list[Tone]: ...


_TICK_SECONDS = 1 / 60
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


class Envelope:
    def __init__(
        self,
        attack_time: float = 0.1,
        decay_time: float = 0.05,
        release_time: float = 0.2,
        attack_level: float = 1,
        sustain_level: float = 0.8,
    ) -> None:
        self.peak = attack_level
        self.sustain = attack_level * sustain_level
        # How far the level moves in a tick.
        self.attack = self.peak * _TICK_SECONDS / max(attack_time, _TICK_SECONDS)
        self.decay = (self.peak - self.sustain) * _TICK_SECONDS / max(decay_time, _TICK_SECONDS)
        self.release = (
            (self.sustain or self.peak) * _TICK_SECONDS / max(release_time, _TICK_SECONDS)
        )


_FLAT = Envelope(0, 0, 0, 1, 1)


class Note:
    def __init__(
        self,
        frequency: float,
        amplitude: float = 1,
        envelope: Envelope | None = None,
    ) -> None:
        self.frequency = frequency
        self.amplitude = amplitude
        self.envelope = envelope
        self.held = self.rising = False
        self.level = 0.0

    def tick(self, envelope: Envelope) -> None:
        if not self.held:
            self.level = max(0, self.level - envelope.release)
        elif self.rising:
            self.level = min(envelope.peak, self.level + envelope.attack)
            self.rising = self.level < envelope.peak
        else:
            self.level = max(envelope.sustain, self.level - envelope.decay)


class Synthesizer:
    def __init__(self, sample_rate: int = 11025, envelope: Envelope | None = None) -> None:
        self.sample_rate = sample_rate
        self.envelope = envelope
        # A note keeps its place here, and so its voice in the page.
        self._notes: list[Note] = []

    def press(self, notes: Note | Sequence[Note]) -> None:
        for note in [notes] if isinstance(notes, Note) else notes:
            note.held = note.rising = True
            if note not in self._notes:
                self._notes.append(note)

    def release(self, notes: Note | Sequence[Note]) -> None:
        for note in [notes] if isinstance(notes, Note) else notes:
            note.held = False

    def tones(self) -> list[Tone]:
        for note in self._notes:
            note.tick(note.envelope or self.envelope or _FLAT)
        return [(note.frequency, note.amplitude * note.level) for note in self._notes]


class SampleOut:
    """A DAC, an I2S amplifier or a PWM audio output."""

    def __init__(self, *pins: str) -> None:
        self._source: Source | None = None
        sources.append(self)

    def play(self, source: Source) -> None:
        self._source = source

    def stop(self) -> None:
        self._source = None

    def tones(self) -> list[Tone]:
        return self._source.tones() if self._source else []


MODULES = {
    "audiobusio": Thing(I2SOut=SampleOut),
    "audioio": Thing(AudioOut=SampleOut),
    "pwmio": Thing(PWMOut=PWMOut),
    "rp2pio": Thing(StateMachine=StateMachine),
    "synthio": Thing(Envelope=Envelope, Note=Note, Synthesizer=Synthesizer),
}
