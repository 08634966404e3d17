"""The kinds of thing that an owner's game may hold: what is in each, and the path to it."""

from __future__ import annotations

from array import array

from bytecade._marks import by_name
from bytecade.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    Contents = tuple[tuple[Any, ...] | None, Sequence[Any]]
    """Keys or names, if it has them, and values."""
    Path = tuple["Path | None", object, object]
    """The path to what holds it, that holder, and its key there."""

# These numbers are in saves.
PLAIN = 0
TEXT = 1
BYTES = 2
# Made from their parts, and never changed.
TUPLE = 3
NAMED_TUPLE = 4
RANGE = 5
METHOD = 6
# A function, a module and the like; a part of the picture; and what has state that none can read.
FIXED = 7
PICTURE = 8
HIDDEN = 9
# From here on they can change.
LIST = 10
DEQUE = 11
ARRAY = 12
BYTEARRAY = 13
VIEW = 14
SET = 15
DICT = 16
ORDERED_DICT = 17
OBJECT = 18
# A class, or a module's globals.
SPACE = 19

_BY_NAME = {
    "NoneType": PLAIN, "bool": PLAIN, "int": PLAIN, "float": PLAIN, "str": TEXT, "bytes": BYTES,
    "tuple": TUPLE, "range": RANGE, "method": METHOD, "bound_method": METHOD, "module": FIXED,
    "closure": HIDDEN, "list": LIST, "deque": DEQUE, "array": ARRAY, "bytearray": BYTEARRAY,
    "memoryview": VIEW, "set": SET, "dict": DICT, "OrderedDict": ORDERED_DICT,
}  # fmt: skip
_OF_THE_KIT = {
    "Grid": OBJECT, "Sprite": OBJECT, "Chance": OBJECT,
    "Body": OBJECT, "Pool": OBJECT, "Particles": OBJECT, "Dialogue": OBJECT,
    "Label": PICTURE, "Pen": PICTURE, "Screen": PICTURE, "Theme": PICTURE, "Tiles": PICTURE,
}  # fmt: skip
OWNERS_PACKAGE = "games."
# A prime, and a factor that keeps a product under 2**30.
_MARKS = 1048573
_FACTOR = 1021
# A shorter string is not worth a mark.
_SHORT = 24
# A board searches all its names for each word that it splits off, and sprites share one list.
_SPLIT: dict[str, list[str]] = {}


def kind_of(thing: Any) -> int:
    name = type(thing).__name__
    if name in _BY_NAME:
        return SPACE if name == "dict" and "__name__" in thing else _BY_NAME[name]
    if isinstance(thing, type):
        return SPACE if _home(thing).startswith(OWNERS_PACKAGE) else FIXED
    if isinstance(thing, tuple):
        return NAMED_TUPLE
    if name in ("function", "builtin_function_or_method"):
        # On a computer, a closure and a built-in method have no type of their own.
        if getattr(thing, "__closure__", None):
            return HIDDEN
        return METHOD if kind_of(getattr(thing, "__self__", None)) >= LIST else FIXED
    home = _home(type(thing))
    if home.startswith("bytecade."):
        return _OF_THE_KIT.get(name, FIXED)
    if isinstance(thing, (list, dict, set, bytearray, array, int, str)):
        return HIDDEN
    if home.startswith(OWNERS_PACKAGE):
        return OBJECT
    try:
        return HIDDEN if iter(thing) is thing else FIXED
    except TypeError:
        return OBJECT if hasattr(thing, "__dict__") else FIXED


def _home(kind: type) -> str:
    return getattr(kind, "__module__", "")


def contents(thing: Any, whole: bool = True) -> Contents:
    """Unless `whole`, an object that has a SAVE gives only what that names."""
    kind = kind_of(thing)
    if kind == BYTEARRAY:
        # Itself, since a copy of a large map might find no room.
        return None, thing
    if kind < DICT:
        return None, list(thing) if kind >= LIST or kind in (TUPLE, NAMED_TUPLE) else ()
    if kind < OBJECT:
        return tuple(thing), list(thing.values())
    if kind == OBJECT:
        found = _attributes(thing)
        always = listed(thing, "ALWAYS_SAVED")
        # The rest of a plain grid is its picture's, under names that the build shortens.
        never = Grid(0, 0).__dict__ if "cells" in always else listed(thing, "NEVER_SAVED")
        chosen = () if whole else listed(thing, "SAVE")
        names = [
            name
            for name in found
            if name in always
            or not (name in never or (chosen and name not in chosen) or is_special(name))
        ]
    else:
        found = thing if isinstance(thing, dict) else thing.__dict__
        names = [name for name in found if not is_special(name)]
    if isinstance(thing, type):
        # A method that calls super() is a closure.
        names = [n for n in names if not (callable(found[n]) and kind_of(found[n]) == HIDDEN)]
    names.sort()
    return tuple(names), [found[name] for name in names]


def is_grid(thing: object) -> bool:
    # Not isinstance: the desktop's tools and a simulated board each have their own Grid.
    return "cells" in listed(thing, "ALWAYS_SAVED")


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


@by_name
def listed(thing: object, name: str) -> Sequence[str]:
    """The attributes that its SAVE, ALWAYS_SAVED or NEVER_SAVED names."""
    names = getattr(thing, name, None)
    if not isinstance(names, str):
        return ()
    if names not in _SPLIT:
        _SPLIT[names] = names.split()
    return _SPLIT[names]


@by_name
def _attributes(thing: Any) -> dict[str, object]:
    found: dict[str, object] = getattr(thing, "__dict__", {})
    # A board takes no notice of slots.
    for base in getattr(type(thing), "__mro__", ()):
        slots: Sequence[str] = getattr(base, "__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if hasattr(thing, name):
                found = found | {name: getattr(thing, name)}
    return found


@by_name
def refill(thing: Any, keys: Sequence[Any] | None, values: Sequence[Any]) -> None:
    """In place, since more than the saved state may refer to it. A SPACE loses no name."""
    kind = kind_of(thing)
    if kind == VIEW:
        for at in range(len(values)):
            thing[at] = values[at]
    elif kind == DEQUE:
        while thing:
            thing.popleft()
        for value in values:
            thing.append(value)
    elif kind in (LIST, BYTEARRAY, ARRAY):
        thing[:] = array(form_of(thing)[0], values) if kind == ARRAY else values
    elif kind == SET:
        thing.clear()
        thing.update(values)
    elif keys is None or len(keys) != len(values) or kind < LIST:
        raise TypeError
    elif isinstance(thing, dict):
        if kind != SPACE:
            thing.clear()
        for at in range(len(keys)):
            thing[keys[at]] = values[at]
    else:
        # Seldom is there any other, and finding what it would save is slow.
        if kind == OBJECT and any(name not in keys for name in _attributes(thing)):
            for name in contents(thing, False)[0] or ():
                if name not in keys and name not in listed(thing, "ALWAYS_SAVED"):
                    delattr(thing, name)
        for at in range(len(keys)):
            setattr(thing, keys[at], values[at])


def form_of(thing: Any) -> list[Any]:
    """An array's type code; a deque's greatest length, and whether it raises when full."""
    kind = kind_of(thing)
    if kind != DEQUE:
        return [repr(thing[:0])[len("array('")]] if kind == ARRAY else []
    if hasattr(thing, "maxlen"):
        return [thing.maxlen]
    # A board's does not say, until it is full.
    items = list(thing)
    form = [-1]
    try:
        while form[0] != len(thing):
            form[0] = len(thing)
            thing.append(None)
    except IndexError:
        form.append(1)
    refill(thing, None, items)
    return form


def mark_of(key: object, before: int = 0) -> int:
    for number in (key,) if isinstance(key, int) else repr(key).encode():
        before = (before * _FACTOR + number + 1) % _MARKS
    return before


def walk(
    roots: list[tuple[str, object]], seen: set[int], look: Callable[[Any], Contents] = contents
) -> Iterator[tuple[int, Any, Path]]:
    """All that can be reached and whose id is not in `seen`, nearest first, but for plain values.

    Each comes with a mark, which depends only on its path, and so is the same at the next start.
    """
    marks: set[int] = set()
    # Only what holds others waits here. Most things are functions, and would break up the heap.
    holders: list[tuple[int, Any, Path | None]] = [(0, None, None)]
    while holders:
        before, holder, above = holders.pop(0)
        for key, thing in _children(holder, kind_of(holder), look(holder)) if above else roots:
            if id(thing) in seen:
                continue
            seen.add(id(thing))
            mark = mark_of(key, before)
            while mark in marks:
                mark = mark_of(-1, mark)
            marks.add(mark)
            path = above, holder, key
            yield mark, thing, path
            kind = kind_of(thing)
            if kind in (TUPLE, NAMED_TUPLE) or (kind >= LIST and not ARRAY <= kind <= VIEW):
                holders.append((mark, thing, path))


def _children(thing: object, kind: int, held: Contents) -> list[tuple[object, object]]:
    keys, values = held
    found: list[tuple[object, object]] = []
    for at in range(len(values)):
        value = values[at]
        inner = PLAIN if type(value) is int else kind_of(value)
        if inner > BYTES or (inner != PLAIN and len(value) > _SHORT):
            key = value if kind == SET else at if keys is None else keys[at]
            # Such a key has an address in it, and is not the same at the next start.
            if isinstance(key, (int, str)) or "<" not in repr(key):
                found.append((key, value))
    if SET <= kind < OBJECT:
        found.sort(key=lambda pair: repr(pair[0]))
    if kind in (OBJECT, NAMED_TUPLE):
        found.append(("__class__", type(thing)))
    return found


def spell(path: Path | None) -> str:
    """As the game's source would, such as `self.foes[2].speed`."""
    text = ""
    while path is not None:
        path, holder, key = path
        kind = kind_of(holder)
        if holder is None or (kind == SPACE and isinstance(holder, dict)):
            return str(key) + text
        text = (f".{key}" if kind >= OBJECT else "[" + repr(key) + "]") + text
    return text
