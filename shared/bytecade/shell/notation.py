"""Turns written tunes into scores for the sequencer."""

_SCALE = "c d ef g a b"
_BREATH_TICKS = 2


def score(ticks_per_step: int, steps: str) -> bytes:
    """Each word is a step: a note such as `c5` or `f#4`, `-` to hold it, or `.` for a rest."""
    pairs = bytearray()
    for word in steps.split():
        if word == "-":
            pairs[-3] += ticks_per_step
        else:
            note = 0
            if word != ".":
                note = _SCALE.index(word[0]) + (word[1] == "#") + 12 * (int(word[-1]) + 1)
            # A breath after each note keeps repeated ones apart.
            pairs.extend(bytes((note, ticks_per_step - _BREATH_TICKS, 0, _BREATH_TICKS)))
    return bytes(pairs)
