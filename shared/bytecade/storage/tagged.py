"""Reads an owner's game as version 0.2 suspended it: each value after a tag that gives its kind.

Objects cannot be made from those bytes, so those that `start` has just made are filled in, wherever
the game had since moved them to.
"""

from __future__ import annotations

from array import array
from struct import unpack

from bytecade._marks import by_name, cold
from bytecade.grid import Grid
from bytecade.storage import origins
from bytecade.storage.things import is_grid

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
_ENGINES = "options seed specs chance ticks score held pressed effect news over own_effect"
_OF_A_SPRITE = "x y width height picture"
_NEWER = "winner due_effect due_notes due_action"
# The stack is small.
_DEEPEST = 5


def _names(thing: object) -> list[str]:
    is_sprite = "picture" in getattr(thing, "ALWAYS_SAVED", "")
    usual = "cells" if is_grid(thing) else _OF_A_SPRITE if is_sprite else ""
    names: str = getattr(thing, "SAVE", usual)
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


@cold("tagged")
@by_name
def take_game(reader: Reader, game: Game) -> None:
    """Raises IndexError if the game has been edited since, so that the state no longer fits."""
    own = sorted(set(origins.started(game)[2]) - set(f"{_ENGINES} {_NEWER}".split()))
    # `winner` counted only if `start` set it, which can no longer be seen.
    lists = [game.SAVE or " ".join(names) for names in (own, sorted(own + ["winner"]))]
    mark = reader.number()
    names = (_BASE + [each for each in lists if _mark(each) == mark][0]).split()  # noqa: RUF015
    taker = _Taker(reader, set(origins.imported(game)[1]))
    for name in names:
        taker.gather(getattr(game, name), game, _DEEPEST)
    for name in names:
        setattr(game, name, taker.take(getattr(game, name), _DEEPEST))


@cold("tagged")
class _Taker:
    def __init__(self, reader: Reader, constants: set[int]) -> None:
        """Nothing is filled in whose id is among the `constants`."""
        self._reader = reader
        self._met: list[object] = []
        # The new game's objects by their kind, and the ids of all that have been filled in.
        self._objects: dict[int, list[Any]] = {}
        self._used = constants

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
            return unpack("<d", reader.take(8))[0]
        number = reader.number()
        if tag == _WHOLE:
            return number
        if not 0 <= number <= 0xFFFF:
            raise IndexError
        if tag == _AGAIN:
            return self._met[number]
        if tag in (_TEXT, _BYTES):
            return reader.take(number).decode() if tag == _TEXT else reader.take(number)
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
            # Its size was not kept.
            if is_grid(thing) and len(thing.cells) != thing.columns * thing.rows:
                raise IndexError
            return thing
        olds = list(_items(old)) if type(old) in _COLLECTIONS else []
        items = []
        for at in range(number):
            items.append(self.take(olds[at] if at < len(olds) else None, depth - 1))
        return self._collection(_COLLECTIONS[tag - _COLLECTION], items, old)

    def _meet(self, thing: object) -> object:
        self._met.append(thing)
        self._used.add(id(thing))
        return thing

    def _object(self, kind: int, old: object) -> tuple[Any, object]:
        """The one to fill in, which is `old` if that will do, and one that has its attributes."""
        known = self._objects.get(kind, [])
        free = [thing for thing in known if id(thing) not in self._used]
        for thing in [thing for thing in free if thing is old] + free:
            return self._meet(thing), thing
        thing = object.__new__(type(known[0]))
        if is_grid(thing):
            Grid.__init__(thing, known[0].columns, known[0].rows, known[0].upward)
        return self._meet(thing), known[0]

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
