"""The ways in which a board makes a tone."""

from __future__ import annotations

from math import pi, sin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade_sim.portable.pins import Pin
    from bytecade_sim.portable.synthio import Synthesizer, Tone

# A state machine divides the chip's clock, of 150 MHz at the most here, by no more than 65,536.
_SLOWEST_HERTZ = 2289


class Voice:
    def __init__(self, *pins: Pin) -> None:
        self._pins = [pin.claim() for pin in pins]
        circuit = pins[0].circuit
        if self._pins == [circuit.pins[name] for name in circuit.model.speaker]:
            circuit.voice = self

    def tones(self) -> list[Tone]:
        """One for each of its voices, even if that is silent."""
        raise NotImplementedError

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
        backlight = pin.circuit.model.backlight_gpio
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

    def tones(self) -> list[Tone]:
        return [(self._frequency, sin(pi * self.duty_cycle / 65536))]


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

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        if hertz < _SLOWEST_HERTZ:
            raise ValueError("frequency out of range")
        self._frequency = hertz

    def stop(self) -> None:
        self._running = False

    def restart(self) -> None:
        self._running = True

    def run(self, instructions: Sequence[int]) -> None:
        self._pins[0].level = bool(instructions[-1] & 1)

    def tones(self) -> list[Tone]:
        loudness = sin(pi * self._high / self._cycles) if self._running else 0
        return [(self._frequency / self._cycles, loudness)]


class SampleOut(Voice):
    """`audiobusio.I2SOut`, or a PWMAudioOut."""

    def __init__(self, *pins: Pin) -> None:
        super().__init__(*pins)
        self.source: Synthesizer | None = None

    def play(self, source: Synthesizer) -> None:
        self.source = source

    def stop(self) -> None:
        self.source = None

    def tones(self) -> list[Tone]:
        return self.source.tones() if self.source else []


class AudioOut(SampleOut):
    def __init__(self, pin: Pin) -> None:
        if pin.name not in ("PA02", "PA05"):
            raise ValueError("Invalid left_channel pin")
        super().__init__(pin)
