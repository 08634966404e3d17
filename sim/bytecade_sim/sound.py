"""The ways in which a board makes a tone. Each can say what it is sounding: hertz, and 0 to 1."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import pi, sin

from bytecade_sim.pins import Pin

SILENCE = (0.0, 0.0)


class Voice:
    def __init__(self, *pins: Pin) -> None:
        self._pins = [pin.claim() for pin in pins]
        hardware = pins[0].hardware
        if self._pins == [hardware.pins[name] for name in hardware.model.speaker]:
            hardware.voice = self

    def tone(self) -> tuple[float, float]:
        raise NotImplementedError

    def tones(self) -> list[tuple[float, float]]:
        return [] if self.tone() == SILENCE else [self.tone()]

    def deinit(self) -> None:
        for pin in self._pins:
            pin.in_use = False


class PWMOut(Voice):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        backlight = pin.hardware.model.backlight_gpio
        # An RP2 has eight slices, each serving two neighbouring pins and the two 16 above them.
        if backlight is not None and int(pin.name[4:]) // 2 % 8 == backlight // 2 % 8:
            raise RuntimeError("Internal resource(s) in use")
        super().__init__(pin)
        self.duty_cycle = duty_cycle
        self._frequency = frequency
        self._variable = variable_frequency

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        if hertz <= 0:
            raise ValueError("Invalid frequency")
        self._frequency = hertz

    def tone(self) -> tuple[float, float]:
        return (self._frequency, sin(pi * self.duty_cycle / 65536)) if self.duty_cycle else SILENCE


class StateMachine(Voice):
    """Understands only a loop of `set pins`."""

    def __init__(self, program: Sequence[int], frequency: int, *, first_set_pin: Pin) -> None:
        if any(word & 0xE0FE != 0xE000 for word in program):
            raise NotImplementedError("only `set pins` is modelled")
        super().__init__(first_set_pin)
        self.frequency = frequency
        self._cycles = sum((word >> 8 & 31) + 1 for word in program)
        self._high = sum((word >> 8 & 31) + 1 for word in program if word & 1)
        self._running = True

    def stop(self) -> None:
        self._running = False

    def restart(self) -> None:
        if self.frequency < 150_000_000 / 65536:
            raise ValueError("frequency out of range")
        self._running = True

    def run(self, instructions: Sequence[int]) -> None:
        self._pins[0].level = bool(instructions[-1] & 1)

    def tone(self) -> tuple[float, float]:
        loudness = sin(pi * self._high / self._cycles)
        return (self.frequency / self._cycles, loudness) if self._running else SILENCE


@dataclass(frozen=True, kw_only=True)
class Envelope:
    attack_time: float = 0.1
    decay_time: float = 0.05
    release_time: float = 0.2
    sustain_level: float = 0.8


class Note:
    def __init__(
        self, frequency: float, *, amplitude: float = 1, envelope: Envelope | None = None
    ) -> None:
        self.frequency = frequency
        self.amplitude = amplitude
        self.envelope = envelope
        self.pressed_ms = 0

    def loudness(self, ms: int) -> float:
        """Its attack and release are shorter than a frame or two, and are left out."""
        if self.envelope is None:
            return self.amplitude
        sunk = min(1, (ms - self.pressed_ms) / 1000 / self.envelope.decay_time)
        return self.amplitude * (1 - sunk * (1 - self.envelope.sustain_level))


class Synthesizer:
    def __init__(self, *, sample_rate: int = 11025) -> None:
        self.sample_rate = sample_rate
        self.now_ms: Callable[[], int] = int
        self.notes: list[Note] = []

    def press(self, note: Note) -> None:
        self.release(note)
        note.pressed_ms = self.now_ms()
        self.notes.append(note)

    def release(self, note: Note) -> None:
        self.notes = [other for other in self.notes if other is not note]


class SampleOut(Voice):
    """`audiobusio.I2SOut`, or a PWMAudioOut."""

    def __init__(self, *pins: Pin) -> None:
        super().__init__(*pins)
        self.source: Synthesizer | None = None

    def play(self, source: Synthesizer) -> None:
        self.source = source
        source.now_ms = lambda: self._pins[0].hardware.ms

    def stop(self) -> None:
        self.source = None

    def tone(self) -> tuple[float, float]:
        """The highest of them."""
        return max(self.tones(), default=SILENCE)

    def tones(self) -> list[tuple[float, float]]:
        ms = self._pins[0].hardware.ms
        notes = self.source.notes if self.source else []
        return [(note.frequency, note.loudness(ms)) for note in notes if note.amplitude]


class AudioOut(SampleOut):
    def __init__(self, pin: Pin) -> None:
        if pin.name not in ("PA02", "PA05"):
            raise ValueError("Invalid left_channel pin")
        super().__init__(pin)
