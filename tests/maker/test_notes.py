"""The words of a tune."""

import pytest

from bytecade.sound import notes


def test_a_flat_is_the_semitone_below():
    assert notes(1, "db4 Eb4 gb4 ab4 bb4 Bb3 b3 cb4 fb4") == notes(
        1, "c#4 d#4 f#4 g#4 a#4 a#3 b3 b3 e4"
    )
    assert list(notes(1, "a4 bb4 b4")[::2]) == [69, 70, 71]


@pytest.mark.parametrize("word", ["bb", "bbb4", "c#b4", "hb4", "eb8"])
def test_what_is_no_note_is_named(word):
    with pytest.raises(ValueError, match=f"'{word}' is not a note"):
        notes(1, word)
