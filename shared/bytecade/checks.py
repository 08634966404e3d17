"""Checks on a scenario's `[start]` table. Desktop only. Each raises ValueError naming the key."""

from collections.abc import Sequence
from typing import Any


def table(value: Any, key: str, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{key}: expected a table with any of {', '.join(known)}")
    for name in value:
        if name not in known:
            raise ValueError(f"{key}.{name}: unknown key; expected one of {', '.join(known)}")
    return value


def number(value: Any, key: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{key}: expected a whole number from {least} to {most}, not {value!r}")
    return value


def items(value: Any, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{key}: expected a list in square brackets, not {value!r}")
    return value


def choice(value: Any, key: str, names: Sequence[str]) -> int:
    """Where the value is among the names, whatever its case."""
    lowered = [name.lower() for name in names]
    word = str(value).strip().lower()
    if word not in lowered:
        raise ValueError(f"{key}: expected one of {', '.join(names)}, not {value!r}")
    return lowered.index(word)


def points(value: Any, key: str, sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Different points, each inside a box of these sizes."""
    form = "[" + ", ".join(f"{axis} from 0 to {n - 1}" for axis, n in zip("xyz", sizes)) + "]"
    found: dict[tuple[int, ...], None] = {}
    for point in items(value, key):
        fits = isinstance(point, list) and len(point) == len(sizes)
        if not fits or not all(type(n) is int and 0 <= n < size for n, size in zip(point, sizes)):
            raise ValueError(f"{key}: expected {form}, not {point!r}")
        if tuple(point) in found:
            raise ValueError(f"{key}: expected each place once, but {point} is there twice")
        found[tuple(point)] = None
    return list(found)
