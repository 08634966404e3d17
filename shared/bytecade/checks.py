"""A game's words in a scenario, and checks on its `[start]` table. Desktop only.

Each check raises ValueError naming the key.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

_Game = TypeVar("_Game")


@dataclass(frozen=True)
class Words(Generic[_Game]):
    actions: Mapping[str, int]
    """The bit that each word of the input holds down."""
    end_state: Callable[[_Game], dict[str, Any]]
    waits: Mapping[str, Callable[[_Game, int], Iterator[None]]] = field(default_factory=dict)
    """Further ways to wait. Given the game and a seat, each yields once for every tick."""
    start: Sequence[str] = ()
    """The keys that `[start]` may have."""
    apply_start: Callable[[_Game, int, dict[str, Any]], None] = lambda game, seat, start: None
    begin: Callable[[_Game], None] = lambda game: None
    """Called after every seat's start has been applied."""
    step_ticks: Callable[[_Game], int] = lambda game: 0
    """How long the wait called `step` lasts, if there is one."""


_QUOTED_LETTERS = 40


def _start(text: str) -> str:
    return text if len(text) <= _QUOTED_LETTERS else text[:_QUOTED_LETTERS] + "..."


def table(value: Any, key: str, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key}: expected a table with any of {', '.join(known)}")
    for name in value:
        if name not in known:
            raise ValueError(
                f"{key}.{_start(name)}: unknown key; expected one of {', '.join(known)}"
            )
    return value


def number(value: Any, key: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        wanted = f"a whole number from {least} to {most}"
        raise ValueError(f"{key}: expected {wanted}, not {_start(repr(value))}")
    return value


def items(value: Any, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{key}: expected a list in square brackets, not {_start(repr(value))}")
    return value


def choice(value: Any, key: str, names: Sequence[str]) -> int:
    """Where the value is among the names, whatever its case."""
    lowered = [name.lower() for name in names]
    word = str(value).strip().lower()
    if word not in lowered:
        raise ValueError(f"{key}: expected one of {', '.join(names)}, not {_start(repr(value))}")
    return lowered.index(word)


def points(value: Any, key: str, sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Different points, each inside a box of these sizes."""
    form = "[" + ", ".join(f"{axis} from 0 to {n - 1}" for axis, n in zip("xyz", sizes)) + "]"
    found: dict[tuple[int, ...], None] = {}
    for point in items(value, key):
        fits = isinstance(point, list) and len(point) == len(sizes)
        if not fits or not all(type(n) is int and 0 <= n < size for n, size in zip(point, sizes)):
            raise ValueError(f"{key}: expected {form}, not {_start(repr(point))}")
        if tuple(point) in found:
            raise ValueError(f"{key}: expected each place once, but {point} is there twice")
        found[tuple(point)] = None
    return list(found)
