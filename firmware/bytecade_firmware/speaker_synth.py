"""Three voices from `synthio`, for a DAC, an I2S amplifier or an output that the board has ready.

Each voice has one note, which is never released. CircuitPython drops a released note a buffer after
it has faded, even if it has been pressed again by then.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    import synthio

    class Output(Protocol):
        def play(self, sample: synthio.Synthesizer) -> None: ...
        def stop(self) -> None: ...


# For the melody, the bass and effects: the share of the volume, which leaves room for all three.
_SHARES = (0.5, 0.3, 0.7)
# `synthio` spends no time on a note that is too high for its sample rate.
_RESTING_HERTZ = 32767


class Speaker:
    def __init__(
        self,
        output: Output,
        synthesizer: synthio.Synthesizer,
        notes: list[synthio.Note],
        dreads_stalls: bool,
    ) -> None:
        """An output that `dreads_stalls` is off from each `stop` until the next note.

        On CircuitPython 9, I2S plays on past a buffer that is not refilled in time.
        """
        self.voices = len(notes)
        self._output = output
        self._synthesizer = synthesizer
        self._notes = notes
        self._amplitudes = [0.0] * len(_SHARES)
        self._dreads_stalls = dreads_stalls
        # The first start allocates, so it must not wait for a note.
        output.play(synthesizer)
        self._is_on = True
        self.stop()

    def play(self, hertz: int, voice: int) -> None:
        note = self._notes[voice % self.voices]
        note.frequency = hertz or _RESTING_HERTZ
        note.amplitude = self._amplitudes[voice] if hertz else 0
        if hertz:
            self._synthesizer.press(note)
            if not self._is_on:
                self._output.play(self._synthesizer)
                self._is_on = True

    def stop(self) -> None:
        for voice in range(self.voices):
            self.play(0, voice)
        if self._dreads_stalls and self._is_on:
            self._output.stop()
            self._is_on = False

    def set_volume(self, percent: int) -> None:
        for voice, share in enumerate(_SHARES):
            self._amplitudes[voice] = share * percent * percent / 10000
