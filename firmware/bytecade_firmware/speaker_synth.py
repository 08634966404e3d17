"""Three voices from `synthio`, for a DAC, an I2S amplifier or an output that the board has ready.

Starting a sample allocates, so the synthesizer plays from now on, and each voice has one note
that is tuned, pressed and released.
"""

from __future__ import annotations

import synthio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# For the melody, the bass and effects: the share of the volume, which leaves room for all three;
# and the seconds that a note takes to sink to the level that it then holds, and that level.
_VOICES = ((0.5, 0.12, 0.6), (0.3, 0.3, 0.5), (0.7, 0.05, 0.8))
_ATTACK_SECONDS = 0.004
_RELEASE_SECONDS = 0.03


def _note(decay: float, sustain: float) -> synthio.Note:
    envelope = synthio.Envelope(
        attack_time=_ATTACK_SECONDS,
        decay_time=decay,
        sustain_level=sustain,
        release_time=_RELEASE_SECONDS,
    )
    return synthio.Note(frequency=440, amplitude=0, envelope=envelope)


class Speaker:
    voices = 3

    def __init__(self, kind: str, pins: list[Any], sample_rate: int) -> None:
        if kind == "dac":
            import audioio

            self._output: Any = audioio.AudioOut(pins[0])
        elif kind == "i2s":
            import audiobusio

            self._output = audiobusio.I2SOut(*pins)
        elif kind == "ready":
            self._output = pins[0]
        else:
            raise ValueError("a speaker is pwm, pio, dac, i2s or ready, not " + kind)
        self._notes = [_note(decay, sustain) for _, decay, sustain in _VOICES]
        self._synthesizer = synthio.Synthesizer(sample_rate=sample_rate)
        self.start()

    def start(self) -> None:
        self._output.play(self._synthesizer)

    def stop(self) -> None:
        self._output.stop()

    def play(self, hertz: int, voice: int) -> None:
        note = self._notes[voice]
        self._synthesizer.release(note)
        if hertz:
            note.frequency = hertz
            self._synthesizer.press(note)

    def set_volume(self, percent: int) -> None:
        for note, voice in zip(self._notes, _VOICES):
            note.amplitude = voice[0] * percent * percent / 10000
