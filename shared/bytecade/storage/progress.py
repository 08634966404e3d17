"""The numbers in a game's `kept`, which outlive the game and the power."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.options import from_text, to_text

belongs_to("progress")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Progress
    from bytecade.storage.saves import Saves

KEPT = "kept "
# Every game's share the 4 KB with the scores.
_MOST_BYTES = 512


def stored(saves: Saves, game: str, first: Progress) -> Progress:
    """A name that the game no longer has is still there, in case it comes back."""
    return with_words(first, from_text(saves.get(KEPT + game)))


def with_words(first: Progress, words: Options) -> Progress:
    values = dict(first)
    for name, word in words.items():
        for kind in (int, float):
            try:
                values[name] = kind(word)
                break
            except ValueError:
                pass
    return values


def as_words(values: Progress) -> Options:
    """Raises TypeError or ValueError for what cannot be kept."""
    words = {}
    for name, value in values.items():
        is_number = isinstance(value, (bool, int, float)) and value == value
        if not (is_number and name and isinstance(name, str)):
            raise TypeError(f"KEEP and self.kept hold only named numbers, not {name!r}: {value!r}")
        words[name] = value + 0
    if len(to_text(words)) > _MOST_BYTES:
        raise ValueError(f"self.kept is over {_MOST_BYTES} bytes, names included")
    return words


def store(saves: Saves, game: str, first: Progress, before: Progress, now: Progress) -> None:
    """Only what differs from `before` is touched, since another simulator may have played too."""
    values = stored(saves, game, first)
    values.update({name: now[name] for name in now if now[name] != before.get(name)})
    saves.put(KEPT + game, to_text(as_words(values)))
