"""A tone from `synthio`, for a DAC, an I2S amplifier or an output that the board has ready.

Starting a sample allocates, so one note is started now and only its pitch and level ever change.
"""

from __future__ import annotations

import synthio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Speaker:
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
        self._level = 0.0
        self._note = synthio.Note(frequency=440, amplitude=0)
        self._synthesizer = synthio.Synthesizer(sample_rate=sample_rate)
        self._synthesizer.press(self._note)
        self.start()

    def start(self) -> None:
        self._output.play(self._synthesizer)

    def stop(self) -> None:
        self._output.stop()

    def play(self, hertz: int) -> None:
        if hertz:
            self._note.frequency = hertz
        self._note.amplitude = self._level if hertz else 0

    def set_volume(self, percent: int) -> None:
        self._level = percent * percent / 10000
