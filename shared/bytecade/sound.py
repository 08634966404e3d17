"""A one-voice sequencer. An effect cuts in over the music, which runs on underneath it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Speaker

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

# A score is pairs of bytes: a MIDI note (0 is a rest), and for how many ticks.
_EFFECTS = (
    b"",
    bytes((81, 1)),
    bytes((84, 1, 88, 2)),
    bytes((55, 2, 48, 2)),
    b"",
    bytes((88, 2, 93, 2, 100, 2)),
    bytes((76, 3, 81, 3, 85, 5)),
    bytes((76, 3, 81, 3, 85, 3, 88, 3, 85, 3, 88, 3, 93, 8)),
    bytes((74, 5, 0, 1, 74, 3, 81, 5, 86, 12)),
    bytes((91, 2, 79, 2, 93, 2, 81, 2, 95, 2, 83, 2, 98, 6)),
    bytes((62, 2, 50, 2, 58, 2, 46, 3, 53, 3, 43, 8)),
    bytes((76, 10, 72, 10, 74, 10, 68, 14, 0, 4, 57, 30)),
    bytes((69, 5)),
    bytes((81, 10)),
)
# MIDI notes 108 to 119; each octave below is half.
_HERTZ = (4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902)

_SCALE = "c d ef g a b"
_BREATH_TICKS = 2


def notes(ticks_a_step: int, steps: str) -> bytes:
    """Each word is a step: a note from `c1` to `b7`, as `f#4`; `-` to hold it; or `.` to rest."""
    pairs = bytearray()
    # A breath after each note keeps repeated ones apart, where there is time for one.
    breath = _BREATH_TICKS if ticks_a_step > 2 * _BREATH_TICKS else 0
    for word in steps.lower().split():
        if word == "-" and pairs:
            at = -3 if breath else -1
            pairs[at] = min(255, pairs[at] + ticks_a_step)
            continue
        note = 0
        if word != ".":
            if word[0] not in _SCALE or word[1:-1] not in ("", "#") or word[-1] not in "1234567":
                raise ValueError(f"'{word}' is not a note such as c5 or f#4, a - or a .")
            note = _SCALE.index(word[0]) + len(word) - 2 + 12 * (int(word[-1]) + 1)
        pairs.extend(bytes((note, ticks_a_step - breath, 0, breath)[: 4 if breath else 2]))
    return bytes(pairs)


class Sound:
    def __init__(self, speaker: Speaker | None) -> None:
        self.effects_on = True
        self._speaker = speaker
        self._sounding = 0
        self._tune = b""
        self._tune_at = 0
        self._tune_ticks = 0
        self._tune_note = 0
        self._effect = 0
        self._score = b""
        self._effect_at = 0
        self._effect_ticks = 0

    def set_tune(self, tune: bytes) -> None:
        """Choose the music, b"" for none. It waits for `resume`."""
        self.stop()
        self._tune = tune
        self._tune_at = 0

    def resume(self) -> None:
        if self._tune and not self._tune_ticks:
            self._tune_ticks = 1

    def stop(self) -> None:
        self._tune_ticks = self._tune_note = self._effect = self._effect_ticks = 0
        self._sound(0)

    def play(self, effect: int, own: bytes = b"") -> None:
        if self.effects_on and effect >= self._effect:
            self._effect = effect
            self._score = own if effect == OWN else _EFFECTS[effect]
            self._effect_at = 0
            self._effect_ticks = 1

    def tick(self) -> None:
        ticks = self._tune_ticks
        if ticks > 1:
            self._tune_ticks = ticks - 1
        elif ticks:
            self._next_tune_note()
        if self._effect:
            self._effect_ticks -= 1
            if not self._effect_ticks:
                self._next_effect_note()

    def _next_tune_note(self) -> None:
        tune = self._tune
        at = self._tune_at
        self._tune_note = tune[at]
        self._tune_ticks = tune[at + 1]
        self._tune_at = (at + 2) % len(tune)
        if not self._effect:
            self._sound(tune[at])

    def _next_effect_note(self) -> None:
        score = self._score
        at = self._effect_at
        if at == len(score):
            self._effect = 0
            self._sound(self._tune_note)
        else:
            self._effect_at = at + 2
            self._effect_ticks = score[at + 1]
            self._sound(score[at])

    def _sound(self, note: int) -> None:
        if note != self._sounding and self._speaker is not None:
            self._sounding = note
            self._speaker.play(_HERTZ[note % 12] >> 9 - note // 12 if note else 0)
