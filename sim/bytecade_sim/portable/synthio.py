"""`synthio` as CircuitPython 9 and 10 have it: levels move only from one buffer to the next.

So it loses the notes that the real one does. One that has faded out is dropped when the next
buffer is made, even if it has been pressed again meanwhile. And a pitch that lasts for less than a
buffer may be in none.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Tone = tuple[float, float]
    """A square wave's hertz, and its level from 0 to 1."""

_BUFFER_SAMPLES = 256
_FULL = 32767
_ATTACK, _DECAY, _RELEASE = 0, 1, 2
# By then every level has settled.
_LONGEST_MS = 2000


class Envelope:
    def __init__(
        self,
        *,
        attack_time: float = 0.1,
        decay_time: float = 0.05,
        release_time: float = 0.2,
        attack_level: float = 1,
        sustain_level: float = 0.8,
    ) -> None:
        self.peak = int(_FULL * attack_level)
        self.sustain = int(_FULL * attack_level * sustain_level)
        self._ms = [round(1000 * seconds) for seconds in (attack_time, decay_time, release_time)]
        self._spans = [self.peak, self.peak - self.sustain, self.sustain or self.peak]

    def step(self, phase: int, sample_rate: int) -> int:
        """How far the level moves with each buffer."""
        samples = self._ms[phase] * sample_rate // 1000
        return max(1, self._spans[phase] * _BUFFER_SAMPLES // samples) if samples else _FULL


_FLAT = Envelope(attack_time=0, decay_time=0, release_time=0, sustain_level=1)


class Note:
    def __init__(
        self, frequency: float, *, amplitude: float = 1, envelope: Envelope | None = None
    ) -> None:
        self.frequency = frequency
        self.amplitude = amplitude
        self.envelope = envelope


class _Channel:
    def __init__(self) -> None:
        self.note: Note | None = None
        self.phase = _RELEASE
        self.level = 0
        # What the last buffer had.
        self.made_hertz: float = 0
        self.made_amplitude: float = 0
        self.made_level = 0

    def make_buffer(self, sample_rate: int) -> None:
        if not self.level:
            self.note = None
        note = self.note
        self.made_level = 0
        if note is not None:
            if note.frequency <= sample_rate // 2:
                self.made_hertz = note.frequency
                self.made_amplitude = note.amplitude
                self.made_level = self.level
            self.step(note.envelope or _FLAT, sample_rate)

    def step(self, envelope: Envelope, sample_rate: int) -> None:
        step = envelope.step(self.phase, sample_rate)
        if self.phase == _ATTACK:
            self.level = min(self.level + step, envelope.peak)
            if self.level == envelope.peak:
                self.phase = _DECAY
        else:
            self.level = max(self.level - step, envelope.sustain if self.phase == _DECAY else 0)


class Synthesizer:
    def __init__(self, *, sample_rate: int = 11025, max_polyphony: int = 12) -> None:
        """The real one has `max_polyphony` built in."""
        self.sample_rate = sample_rate
        self.max_polyphony = max_polyphony
        self._channels = [_Channel() for _ in range(max_polyphony)]
        # In thousandths of a sample.
        self._due = 0

    def press(self, note: Note) -> None:
        quietest = None
        for channel in self._channels:
            if channel.note is note:
                channel.phase = _ATTACK
                return
            is_free = channel.note is None or channel.phase == _RELEASE
            if is_free and (quietest is None or channel.level < quietest.level):
                quietest = channel
        if quietest is not None:
            quietest.note = note
            quietest.phase = _ATTACK
            quietest.level = 0
            quietest.step(note.envelope or _FLAT, self.sample_rate)

    def release(self, note: Note) -> None:
        for channel in self._channels:
            if channel.note is note:
                channel.phase = _RELEASE

    def advance(self, ms: int) -> None:
        """Make the buffers that an output takes in this time."""
        self._due += min(ms, _LONGEST_MS) * self.sample_rate
        while self._due >= 1000 * _BUFFER_SAMPLES:
            self._due -= 1000 * _BUFFER_SAMPLES
            self.make_buffer()

    def make_buffer(self) -> None:
        for channel in self._channels:
            if channel.note is not None:
                channel.make_buffer(self.sample_rate)

    def tones(self) -> list[Tone]:
        """In the last buffer, for each channel that has been used. A silent one's level is 0."""
        used = [channel for channel in self._channels if channel.made_hertz]
        return [(each.made_hertz, each.made_amplitude * each.made_level / _FULL) for each in used]
