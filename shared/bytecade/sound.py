"""Effects, tunes, and the sequencer that plays them.

A speaker with three voices has the melody, the bass and an effect at once. On one with a single
voice there is no bass, and an effect cuts in over the melody, which runs on underneath it.
"""

from __future__ import annotations

from bytecade._marks import IN_PLAY, PAINTING, belongs_to, cold

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    Tune = tuple[int, str | bytes] | tuple[int, str | bytes, str | bytes]
    """Ticks a step, the melody's steps, and perhaps as many for the bass."""

    class Speaker(Protocol):
        voices: int

        def play(self, hertz: int, voice: int) -> None:
            """Sound a tone until the next call for that voice; 0 is silence. Must not allocate."""

        def stop(self) -> None:
            """Silence every voice. The processor may then be busy for a long while."""

        def set_volume(self, percent: int) -> None: ...


# Of two effects at once, the higher is heard.
MOVE = 1
TURN = 2
LAND = 3
# Where a game's own effect stands among these.
OWN = 4
EAT = 5
CLEAR = 6
QUAD = 7
LEVEL = 8
BONUS = 9
CRASH = 10
OVER = 11
COUNT = 12
GO = 13

# A score is pairs of bytes: a MIDI note (0 is a rest), and for how many ticks. The effects' scores
# are one object, since each object costs 32 bytes. The first and OWN's are empty.
_END = 255
# In place of a note: the one before goes on, being too long for one byte.
_TIED = 254
_EFFECTS = bytes((
    _END,
    81, 1, _END,
    84, 1, 88, 2, _END,
    55, 2, 48, 2, _END,
    _END,
    88, 2, 93, 2, 100, 2, _END,
    76, 3, 81, 3, 85, 5, _END,
    76, 3, 81, 3, 85, 3, 88, 3, 85, 3, 88, 3, 93, 8, _END,
    74, 5, 0, 1, 74, 3, 81, 5, 86, 12, _END,
    91, 2, 79, 2, 93, 2, 81, 2, 95, 2, 83, 2, 98, 6, _END,
    62, 2, 50, 2, 58, 2, 46, 3, 53, 3, 43, 8, _END,
    76, 10, 72, 10, 74, 10, 68, 14, 0, 4, 57, 30, _END,
    69, 5, _END,
    81, 10, _END,
))  # fmt: skip
_STARTS = bytes([at for at in range(len(_EFFECTS)) if _EFFECTS[at - 1] == _END])
# MIDI notes 108 to 119; each octave below is half.
_HERTZ = (4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902)

_MELODY = 0
_BASS = 1
_EFFECT = 2
VOICES = 3

# Later than any tick. A stopped voice's end is this, plus the ticks that its note had left.
_NEVER = 1 << 29

_LONGEST = 255
_SCALE = b"c d ef g a b"
_BREATH_TICKS = 2
_REST = b"."
_HOLD = b"-"


@cold("notes")
def notes(ticks_a_step: int, steps: str) -> bytes:
    """Each word is a step: a note from `c1` to `b7`, as `f#4` or `bb3`; `-` holds; `.` rests."""
    pairs = bytearray()
    # A breath after each note keeps repeated ones apart, where there is time for one.
    breath = _BREATH_TICKS if ticks_a_step > 2 * _BREATH_TICKS else 0
    pitches: list[int] = []
    lengths: list[int] = []
    # As bytes, because a board searches all its names for each string that it makes.
    for word in steps.encode().lower().split():
        if word == _HOLD and pitches:
            lengths[-1] += ticks_a_step
        else:
            pitches.append(_note(word))
            lengths.append(ticks_a_step - breath)
    for note, ticks in zip(pitches, lengths):
        while ticks > _LONGEST:
            pairs += bytes((note, _LONGEST))
            note = _TIED
            ticks -= _LONGEST
        pairs += bytes((note, ticks, 0, breath) if breath else (note, ticks))
    return bytes(pairs)


def _note(word: bytes) -> int:
    if word == _REST:
        return 0
    step, octave = _SCALE.find(word[:1]), word[-1] - ord("0")
    signs = (b"b", b"", b"#")
    if step < 0 or word[1:-1] not in signs or not 1 <= octave <= 7:
        raise ValueError(f"'{word.decode()}' is not a note such as c5, f#4 or bb3, a - or a .")
    return step + signs.index(word[1:-1]) - 1 + 12 * (octave + 1)


class Sound:
    @cold("boot")
    def __init__(self, speaker: Speaker | None) -> None:
        self.effects_on = True
        self._speaker = speaker
        self._is_single = speaker is None or speaker.voices < VOICES
        # For each voice: its score, how far it has got, and the tick on which its note ends.
        self._scores = [b"", b"", b""]
        self._places = [0, 0, 0]
        self._ends = [_NEVER] * VOICES
        # `tick` looks only at the earliest of those ends.
        self._due = _NEVER
        self._now = self._effect = self._melody_note = 0

    @cold("shell", kept=PAINTING)
    def set_tune(self, tune: Tune | None) -> None:
        """Choose the music. It waits for `resume`."""
        self.stop()
        for voice in (_MELODY, _BASS):
            heard = tune[1:][voice:] if tune and not (voice and self._is_single) else ()
            steps: str | bytes = heard[0] if heard else b""
            # The build has made scores of our own tunes already.
            if isinstance(steps, str):
                steps = notes(tune[0] if tune else 0, steps)
            self._scores[voice] = steps
            self._places[voice] = 0
            self._ends[voice] = _NEVER + bool(self._scores[voice])

    def resume(self) -> None:
        for voice in (_MELODY, _BASS):
            if self._ends[voice] > _NEVER:
                self._ends[voice] += self._now - _NEVER
        self._due = min(self._ends)

    def stop(self) -> None:
        for voice in range(VOICES):
            if self._ends[voice] < _NEVER:
                self._ends[voice] += _NEVER - self._now
        if self._speaker is not None:
            self._speaker.stop()
        self._ends[_EFFECT] = self._due = _NEVER
        self._now = self._effect = self._melody_note = 0

    def play(self, effect: int, own: bytes = b"") -> None:
        if self.effects_on and effect >= self._effect:
            self._effect = effect
            self._scores[_EFFECT] = own if effect == OWN else _EFFECTS
            self._places[_EFFECT] = 0 if effect == OWN else _STARTS[effect]
            self._ends[_EFFECT] = self._due = self._now + 1

    def tick(self) -> bool:
        """Returns whether a note began or ended."""
        if self._due >= _NEVER:
            return False
        self._now = now = self._now + 1
        changes = self._due == now
        while self._due == now:
            self._next_note(self._ends.index(now))
            self._due = min(self._ends)
        return changes

    def _next_note(self, voice: int) -> None:
        score = self._scores[voice]
        at = self._places[voice]
        if voice != _EFFECT or (at < len(score) and score[at] != _END):
            at %= len(score)
            note = score[at]
            self._places[voice] = at + 2
            self._ends[voice] = self._now + (score[at + 1] or 1)
            if note == _TIED:
                return
        else:
            note = self._melody_note
            self._ends[voice] = _NEVER
            self._effect = 0
        if self._is_single and voice == _MELODY:
            # It is heard again when the effect ends.
            self._melody_note = note
            if self._effect:
                return
        if self._speaker is not None:
            self._speaker.play(_HERTZ[note % 12] >> 9 - note // 12 if note else 0, voice)
