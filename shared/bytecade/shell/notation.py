"""Reads tunes and effects that are written as words. `sound.notes` is the way in."""

from __future__ import annotations

from bytecade.sound import TIED

_LONGEST = 255
_SCALE = b"c d ef g a b"
_BREATH_TICKS = 2
_REST = b"."
_HOLD = b"-"


def score_of(ticks_a_step: int, steps: str) -> bytes:
    pairs = bytearray()
    # A breath after each note keeps repeated ones apart, where there is time for one.
    breath = _BREATH_TICKS if ticks_a_step > 2 * _BREATH_TICKS else 0
    notes: list[int] = []
    lengths: list[int] = []
    # As bytes, because a board searches all its names for each string that it makes.
    for word in steps.encode().lower().split():
        if word == _HOLD and notes:
            lengths[-1] += ticks_a_step
        else:
            notes.append(_note(word))
            lengths.append(ticks_a_step - breath)
    for note, ticks in zip(notes, lengths):
        while ticks > _LONGEST:
            pairs += bytes((note, _LONGEST))
            note = TIED
            ticks -= _LONGEST
        pairs += bytes((note, ticks, 0, breath) if breath else (note, ticks))
    return bytes(pairs)


def _note(word: bytes) -> int:
    if word == _REST:
        return 0
    step, octave = _SCALE.find(word[:1]), word[-1] - ord("0")
    if step < 0 or word[1:-1] not in (b"", b"#") or not 1 <= octave <= 7:
        raise ValueError(f"'{word.decode()}' is not a note such as c5 or f#4, a - or a .")
    return step + len(word) - 2 + 12 * (octave + 1)
