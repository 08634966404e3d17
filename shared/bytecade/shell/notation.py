"""Reads tunes and effects that are written as words. `sound.notes` is the way in."""

from __future__ import annotations

_SCALE = b"c d ef g a b"
_BREATH_TICKS = 2
_REST = b"."
_HOLD = b"-"


def score_of(ticks_a_step: int, steps: str) -> bytes:
    pairs = bytearray()
    # A breath after each note keeps repeated ones apart, where there is time for one.
    breath = _BREATH_TICKS if ticks_a_step > 2 * _BREATH_TICKS else 0
    # Most words come many times.
    known: dict[bytes, bytes] = {}
    # As bytes, because a board searches all its names for each string that it makes.
    for word in steps.encode().lower().split():
        if word == _HOLD and pairs:
            at = -3 if breath else -1
            pairs[at] = min(255, pairs[at] + ticks_a_step)
            continue
        if word not in known:
            step = (_note(word), ticks_a_step - breath, 0, breath)
            known[word] = bytes(step if breath else step[:2])
        pairs += known[word]
    return bytes(pairs)


def _note(word: bytes) -> int:
    if word == _REST:
        return 0
    step, octave = _SCALE.find(word[:1]), word[-1] - ord("0")
    if step < 0 or word[1:-1] not in (b"", b"#") or not 1 <= octave <= 7:
        raise ValueError(f"'{word.decode()}' is not a note such as c5 or f#4, a - or a .")
    return step + len(word) - 2 + 12 * (octave + 1)
