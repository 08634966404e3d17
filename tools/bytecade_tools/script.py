"""A scenario's input words, as a pilot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bytecade.checks import Words
from bytecade.game import Pilot
from bytecade_sim.user_files import start_of, unknown

MOST_TICKS = 5_000_000

_WORD = re.compile(r"([<>]?)([a-z_+]+)(?::(\d{1,12}))?(?:\*(\d{1,12}))?", re.ASCII)
_LOOSE_JOINT = re.compile(r" ?([+*:]) ?")
_LOOSE_ARROW = re.compile(r"([<>]) ")


@dataclass(frozen=True, slots=True)
class Word:
    kind: str
    """`press`, `>`, `<`, `wait`, or one of the game's own ways to wait."""
    actions: int = 0
    ticks: int = 1
    times: int = 1

    def length(self, step_ticks: int) -> int:
        """In ticks. A `settle` may take none, but counts one so that it too has a limit."""
        lengths = {"press": self.ticks + 1, "step": step_ticks, ">": 0, "<": 0}
        return self.times * lengths.get(self.kind, self.ticks)


def parse(text: str, game: Words[Any], step_ticks: int) -> list[Word]:
    """Raises ValueError."""
    text = _LOOSE_ARROW.sub(r"\1", _LOOSE_JOINT.sub(r"\1", " ".join(text.lower().split())))
    known: dict[str, Word] = {}
    words = []
    for typed in text.split():
        if typed not in known:
            known[typed] = _word(typed, game)
        words.append(known[typed])
    if sum(word.length(step_ticks) for word in words) > MOST_TICKS:
        raise ValueError(f"it is over the limit of {MOST_TICKS:,} ticks")
    return words


def _word(typed: str, game: Words[Any]) -> Word:
    found = _WORD.fullmatch(typed)
    if not found:
        forms = "left, left:20, left+cw, left*3, >left or <left"
        raise ValueError(f"expected a word such as {forms}, not '{start_of(typed)}'")
    arrow, names, ticks, times = found[1], found[2], int(found[3] or 1), int(found[4] or 1)
    waits = ["wait", *game.waits]
    if not ticks or (found[3] and (arrow or names in game.waits)):
        raise ValueError(f"expected 1 tick or more, after a plain action, in '{start_of(typed)}'")
    if names in waits and not arrow:
        return Word(names, 0, ticks, times)
    actions = 0
    for name in names.split("+"):
        if name not in game.actions:
            alone = not arrow and name == names
            raise ValueError(unknown("word", name, [*game.actions, *(waits if alone else [])]))
        actions |= game.actions[name]
    return Word(arrow or "press", actions, ticks, times)


class Script(Pilot):
    def __init__(self, words: list[Word], game_words: Words[Any], game: object, seat: int) -> None:
        self._ticks = self._play(words, game_words, game, seat)
        self._held = 0
        self._next: int | None = None

    def finished(self) -> bool:
        """Whether the words are used up, as the game now stands."""
        if self._next is None:
            self._next = next(self._ticks, None)
        return self._next is None

    def read(self, held: int) -> int:
        actions = self._held if self.finished() else self._next
        self._next = None
        return actions or 0

    def _play(
        self, words: list[Word], game_words: Words[Any], game: object, seat: int
    ) -> Iterator[int]:
        for word in words:
            if word.kind == ">":
                self._held |= word.actions
            elif word.kind == "<":
                self._held &= ~word.actions
            else:
                for _ in range(word.times):
                    if word.kind in game_words.waits:
                        yield from (self._held for _ in game_words.waits[word.kind](game, seat))
                        continue
                    yield from (self._held | word.actions for _ in range(word.ticks))
                    if word.kind == "press":
                        self._held &= ~word.actions
                        yield self._held
