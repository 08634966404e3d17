"""Three voices from `synthio`, for a DAC, an I2S amplifier or an output that the board has ready.

Starting a sample allocates, so the synthesizer plays from now on, and each voice has one note
that is tuned, pressed and released.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import synthio

# For the melody, the bass and effects: the share of the volume, which leaves room for all three.
_SHARES = (0.5, 0.3, 0.7)


class Speaker:
    voices = 3

    def __init__(
        self, output: Any, synthesizer: synthio.Synthesizer, notes: list[synthio.Note]
    ) -> None:
        self._output = output
        self._synthesizer = synthesizer
        self._notes = notes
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
        for note, share in zip(self._notes, _SHARES):
            note.amplitude = share * percent * percent / 10000
