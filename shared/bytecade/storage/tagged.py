"""The state of a game that lists no parts: each value with a tag that says what kind it is.

Objects cannot be made from bytes, so those that `start` has just made are filled in, wherever the
game has since moved them to. Something met twice is written once, and is one thing again after.
"""

from __future__ import annotations

from array import array
from struct import pack, unpack

from bytecade._marks import by_name
from bytecade.storage.packing import put_bytes, put_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from bytecade.game import Game
    from bytecade.storage.packing import Reader

_NONE = 0
_FALSE = 1
_TRUE = 2
_WHOLE = 3
_FRACTION = 4
_TEXT = 5
_BYTES = 6
_BYTEARRAY = 7
_OBJECT = 8
_AGAIN = 9
# Any other kind stays as `start` makes it.
_UNKEPT = 10
# A collection's tag is this, plus its place in _COLLECTIONS.
_COLLECTION = 11
_COLLECTIONS = (list, tuple, set, dict, array)

_BASE = "seed ticks score held chance "
# The stack is small.
_DEEPEST = 5


def _names(thing: object) -> list[str]:
    names: str = getattr(thing, "SAVE", "")
    return names.split() or sorted(thing.__dict__)


def _mark(words: str) -> int:
    mark = 0
    for letter in words.encode():
        mark = (mark * 31 + letter) % 8191
    return mark


def _kind(thing: object) -> int:
    """It changes if the class is edited to keep other things."""
    return _mark(type(thing).__name__ + " ".join(_names(thing)))


def _is_object(value: object, game: Game) -> bool:
    is_module = type(value).__name__ == "module"
    return hasattr(value, "__dict__") and not (callable(value) or is_module or value is game)


def _items(value: Any) -> Collection[object]:
    """A dict's keys and values take turns."""
    items: Collection[object] = value
    return [part for key in value for part in (key, value[key])] if type(value) is dict else items


@by_name
def put_game(out: bytearray, game: Game) -> None:
    put_number(out, _mark(game.saved_names))
    met: list[int] = []
    for name in (_BASE + game.saved_names).split():
        _put(out, getattr(game, name), game, met, _DEEPEST)


@by_name
def _put(out: bytearray, value: Any, game: Game, met: list[int], depth: int) -> None:
    kind = type(value)
    if value is None or kind is bool:
        out.append(_NONE if value is None else _TRUE if value else _FALSE)
    elif kind is int or id(value) in met:
        out.append(_WHOLE if kind is int else _AGAIN)
        put_number(out, value if kind is int else met.index(id(value)))
    elif kind is float:
        out.append(_FRACTION)
        out.extend(pack("<d", value))
    elif kind is str or kind is bytes:
        out.append(_TEXT if kind is str else _BYTES)
        value = value.encode() if kind is str else value
        put_number(out, len(value))
        out.extend(value)
    elif kind is bytearray:
        met.append(id(value))
        out.append(_BYTEARRAY)
        put_number(out, len(value))
        put_bytes(out, value)
    elif depth and kind in _COLLECTIONS:
        out.append(_COLLECTION + _COLLECTIONS.index(kind))
        items = _items(value)
        put_number(out, len(items))
        for item in items:
            _put(out, item, game, met, depth - 1)
        if kind is not tuple:
            met.append(id(value))
    elif depth and _is_object(value, game):
        met.append(id(value))
        out.append(_OBJECT)
        put_number(out, _kind(value))
        for name in _names(value):
            _put(out, getattr(value, name), game, met, depth - 1)
    else:
        out.append(_UNKEPT)


@by_name
def take_game(reader: Reader, game: Game) -> None:
    """Raises IndexError if the game has been edited since, so that the state no longer fits."""
    if reader.number() != _mark(game.saved_names):
        raise IndexError
    taker = _Taker(reader)
    names = (_BASE + game.saved_names).split()
    for name in names:
        taker.gather(getattr(game, name), game, _DEEPEST)
    try:
        for name in names:
            setattr(game, name, taker.take(getattr(game, name), _DEEPEST))
    except (TypeError, UnicodeError):
        raise IndexError from None


class _Taker:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._met: list[object] = []
        # The new game's objects by their kind, and the ids of all that have been filled in.
        self._objects: dict[int, list[object]] = {}
        self._used: set[int] = set()

    @by_name
    def gather(self, value: object, game: Game, depth: int) -> None:
        if depth and type(value) in _COLLECTIONS:
            for item in _items(value):
                self.gather(item, game, depth - 1)
        elif depth and _is_object(value, game):
            self._objects.setdefault(_kind(value), []).append(value)
            for name in _names(value):
                self.gather(getattr(value, name), game, depth - 1)

    @by_name
    def take(self, old: Any, depth: int) -> object:
        reader = self._reader
        tag = reader.byte()
        if tag <= _TRUE:
            return (None, False, True)[tag]
        if tag == _UNKEPT:
            return old
        if tag == _FRACTION:
            return unpack("<d", self._bytes(8))[0]
        number = reader.number()
        if tag == _WHOLE:
            return number
        if not 0 <= number <= 0xFFFF:
            raise IndexError
        if tag == _AGAIN:
            return self._met[number]
        if tag in (_TEXT, _BYTES):
            return self._bytes(number).decode() if tag == _TEXT else self._bytes(number)
        if tag == _BYTEARRAY:
            fits = type(old) is bytearray and len(old) == number and id(old) not in self._used
            data = old if fits else bytearray(number)
            reader.fill(data)
            return self._meet(data)
        if not depth:
            raise IndexError
        if tag == _OBJECT:
            thing, model = self._object(number, old)
            for name in _names(model):
                setattr(thing, name, self.take(getattr(model, name), depth - 1))
            return thing
        olds = list(_items(old)) if type(old) in _COLLECTIONS else []
        items = []
        for at in range(number):
            items.append(self.take(olds[at] if at < len(olds) else None, depth - 1))
        return self._collection(_COLLECTIONS[tag - _COLLECTION], items, old)

    def _bytes(self, count: int) -> bytes:
        return bytes([self._reader.byte() for _ in range(count)])

    def _meet(self, thing: object) -> object:
        self._met.append(thing)
        self._used.add(id(thing))
        return thing

    def _object(self, kind: int, old: object) -> tuple[object, object]:
        """The one to fill in, which is `old` if that will do, and one that has its attributes."""
        known = self._objects.get(kind, [])
        free = [thing for thing in known if id(thing) not in self._used]
        for thing in [thing for thing in free if thing is old] + free:
            return self._meet(thing), thing
        return self._meet(object.__new__(type(known[0]))), known[0]

    def _collection(self, kind: type, items: list[Any], old: Any) -> object:
        """A new one, since the old may be one of the game's constants."""
        if kind is tuple:
            return tuple(items)
        if kind is dict:
            return self._meet({items[at]: items[at + 1] for at in range(0, len(items), 2)})
        if kind is not array:
            return self._meet(kind(items))
        if type(old) is not array:
            raise IndexError
        # Only by slicing can a board make an array of the same type.
        numbers = old[:0]
        for item in items:
            numbers.append(item)
        return self._meet(numbers)
