"""One board's wiring and clock, and the built-in modules that reach them.

Each host adds a display, nvm and an operating system of its own.
"""

from __future__ import annotations

from bytecade_sim.portable import keypad, pins, speakers, synthio, uart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Protocol

    from bytecade_sim.models import Button, Model

    class Cable(Protocol):
        def send(self, data: bytes) -> None: ...
        def receive(self) -> bytes: ...


# `supervisor.ticks_ms` first wraps this long after power-up.
FIRST_WRAP_MS = 65536
_TICKS_MASK = (1 << 29) - 1
_STICK_CENTRE, _STICK_THROW = 32768, 30000
_STICK_AXES = (("left", "right"), ("up", "down"))


class Thing:
    """A module, or a device that only has to hold what it is given."""

    def __init__(self, *pins: object, **contents: object) -> None:
        for name in contents:
            setattr(self, name, contents[name])


def model_of(facts: Mapping[str, Any]) -> Model:
    """From `Model.facts`, for a Python that has no dataclasses."""
    model: Any = Thing(**facts)
    model.buttons = [Thing(**button) for button in facts["buttons"]]
    return model  # type: ignore[no-any-return]


class Circuit:
    def __init__(self, model: Model, keeps_claims: bool = True) -> None:
        """Unless it `keeps_claims`, the firmware may open its devices more than once."""
        self.model = model
        self.keeps_claims = keeps_claims
        self.pressed: set[Button] = set()
        self.stick = [_STICK_CENTRE, _STICK_CENTRE]
        self.battery_millivolts = 3900
        self.cable: Cable | None = None
        self.voice: speakers.Voice | None = None
        self.scanners: list[keypad.Scanner] = []
        # Bursts of noise that the speaker has made.
        self.crackles = 0
        self._ms = 0
        self.pins: dict[str, pins.Pin] = {}
        chip: dict[str, pins.Pin] = {}
        for name, pin in (pair.split("=") for pair in model.pins.split()):
            self.pins[name] = chip.setdefault(pin, pins.Pin(pin.rstrip("!"), self, pin[-1] == "!"))

    @property
    def ms(self) -> int:
        """Since power-up."""
        return self._ms

    @ms.setter
    def ms(self, ms: int) -> None:
        self.advance(ms - self._ms)

    def advance(self, ms: int) -> None:
        self._ms += ms
        if ms > 0 and (source := self._source()):
            source.advance(ms)

    def ticks_ms(self) -> int:
        return self._ms - FIRST_WRAP_MS & _TICKS_MASK

    def set_button(self, button: Button, down: bool) -> None:
        (self.pressed.add if down else self.pressed.discard)(button)
        if self.model.stick and button.place in ("left", "right", "up", "down"):
            held = {button.place for button in self.pressed}
            for axis, (low, high) in enumerate(_STICK_AXES):
                self.stick[axis] = _STICK_CENTRE + _STICK_THROW * ((high in held) - (low in held))
        for scanner in self.scanners:
            scanner.scan()

    def voices(self) -> list[synthio.Tone]:
        """Each keeps its place, and has a level of 0 while it is silent."""
        enable = self.pins.get(self.model.speaker_enable)
        return self.voice.tones() if self.voice and (enable is None or enable.level) else []

    def light_for(self, brightness: float) -> float:
        """What is seen when the display is told this."""
        if self.model.backlight == "fixed":
            raise RuntimeError("Brightness not adjustable")
        # A pin with no timer is on only for full brightness, and nothing says so.
        return brightness if self.model.backlight == "dims" else float(brightness > 0.99)

    def stall(self) -> None:
        """CircuitPython 9 on an RP2 plays on past the end of a buffer that it could not refill.

        A write to flash stalls it, and so does a collection, which follows every import.
        """
        self.crackles += self.model.nvm == "rp2" and self._source() is not None

    def built_in(self, display: object, more: Mapping[str, object]) -> dict[str, Any]:
        """Those of these modules, and of the host's `more`, that the board has."""
        model = self.model
        board = Thing(board_id=model.board_id, **self.pins)
        if not model.hat:
            board.DISPLAY = display  # type: ignore[attr-defined]
        for name, pin in model.ready_audio.items():
            self.pins[pin].in_use = False
            setattr(board, name, speakers.SampleOut(self.pins[pin]))
        every: dict[str, object] = {
            "analogio": Thing(AnalogIn=pins.AnalogIn),
            "audiobusio": Thing(I2SOut=speakers.SampleOut),
            "audioio": Thing(AudioOut=speakers.AudioOut),
            "board": board,
            "busio": Thing(SPI=Thing, UART=uart.UART),
            "digitalio": Thing(DigitalInOut=pins.DigitalInOut),
            "keypad": Thing(
                Event=keypad.Event, Keys=keypad.Keys, ShiftRegisterKeys=keypad.ShiftRegisterKeys
            ),
            "pwmio": Thing(PWMOut=speakers.PWMOut),
            "rp2pio": Thing(StateMachine=speakers.StateMachine),
            "supervisor": Thing(ticks_ms=self.ticks_ms),
            "synthio": Thing(
                Envelope=synthio.Envelope, Note=synthio.Note, Synthesizer=self._synthesizer
            ),
        }
        every.update(more)
        return {name: every[name] for name in model.modules.split() if name in every}

    def _synthesizer(self, *, sample_rate: int) -> synthio.Synthesizer:
        return synthio.Synthesizer(sample_rate=sample_rate, max_polyphony=self.model.polyphony)

    def _source(self) -> synthio.Synthesizer | None:
        return self.voice.source if isinstance(self.voice, speakers.SampleOut) else None
