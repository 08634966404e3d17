"""Follows the steps that `recipe` wrote, on a game that has just started."""

from __future__ import annotations

from array import array
from struct import unpack

from bytecade._marks import by_name, cold
from bytecade.grid import Grid
from bytecade.storage import origins, recipe, things
from bytecade.storage.things import kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.game import Game, Parts, Pilot
    from bytecade.storage.packing import Reader

    Known = tuple[dict[int, object], dict[int, object]]

_PAGE = 32
_EMPTY = {things.LIST: list, things.BYTEARRAY: bytearray, things.SET: set, things.DICT: dict}


@cold("remaking")
@by_name
def remake(reader: Reader, game: Game, pilots: list[Pilot], parts: Parts | None) -> None:
    """Raises IndexError, KeyError, TypeError or the like if the steps do not fit this game."""
    reader.byte()
    edition, shape = reader.number(), reader.number()
    made, own_shape, _, _ = origins.started(game)
    _, copies, own_edition = origins.imported(game)
    # Its code would then count on other attributes, or on a grid of another size.
    if edition != own_edition and shape != own_shape:
        raise IndexError
    # Marks of what `start` made are below 0. One table for all might find no room.
    known = {mark: thing for mark, thing, _ in origins.constants(game)}, made
    # So that `is` still finds a constant string.
    texts = {
        v: v for _, (keys, values) in copies.values() if keys for v in values if type(v) is str
    }
    # `start` may have changed what the import made, and the game since have changed it back.
    for thing, before in copies.values():
        if origins.changes(thing, before):
            things.refill(thing, *before)
    left, fills = _follow(reader, known, origins.given(game, pilots), texts)
    # Sets and dicts come last, because the hash of a key may depend on its attributes.
    for fill in sorted(fills, key=lambda fill: things.SET <= kind_of(fill[0]) < things.OBJECT):
        if kind_of(fill[0]) >= things.OBJECT and any(map(things.is_special, fill[1])):
            raise IndexError
        things.refill(fill[0], fill[1], fill[2:])
    places = [(owner, name) for owner, names in parts or () for name in names.split()]
    if [name for _, name in places] != [left[at] for at in range(0, len(left), 2)]:
        raise IndexError
    for at, (owner, name) in enumerate(places):
        setattr(owner, name, left[2 * at + 1])


def _follow(
    reader: Reader, known: Known, given: list[object], texts: dict[str, str]
) -> tuple[list[Any], list[list[Any]]]:
    """The values left over; and each thing that is to be filled, with its keys and values."""
    stack: list[Any] = []
    # In pages, since a nearly full heap has no block for a long list.
    met: list[list[object]] = [[]]
    fills: list[list[Any]] = []
    while True:
        step = reader.byte()
        number = reader.number() if step <= recipe.FILL else 0
        if step == recipe.END:
            return stack, fills
        if step >= recipe.ZERO:
            stack.append(step - recipe.ZERO)
        elif step >= recipe.NONE:
            stack.append((None, False, True)[step - recipe.NONE])
        elif step == recipe.FRACTION:
            stack.append(unpack("<d", reader.take(8))[0])
        elif step in (recipe.WHOLE, recipe.AGAIN):
            stack.append(number if step == recipe.WHOLE else met[number // _PAGE][number % _PAGE])
        elif step == recipe.PACKED:
            data = stack.pop()
            if len(data) != number:
                data[number:] = bytes(max(0, number - len(data)))
            # Not put off, or a large field would need room twice.
            reader.fill(data)
        elif step == recipe.FILL:
            fills.append(_take(stack, number))
        else:
            if step in (recipe.KNOWN, recipe.GIVEN):
                thing = known[number < 0][number] if step == recipe.KNOWN else given[number]
            elif step == things.TEXT:
                text = reader.take(number).decode()
                thing = texts.get(text, text)
            elif step == things.BYTES:
                thing = reader.take(number)
            else:
                thing = _make(step, _take(stack, number), known)
            if len(met[-1]) == _PAGE:
                met.append([])
            met[-1].append(thing)
            stack.append(thing)


def _take(stack: list[Any], count: int) -> list[Any]:
    if not 0 <= count <= len(stack):
        raise IndexError
    parts = stack[len(stack) - count :]
    stack[len(stack) - count :] = []
    return parts


@by_name
def _make(kind: int, parts: list[Any], known: Known) -> object:
    """A recording may come from anyone, so no step calls what it is told to."""
    thing: Any = None
    if kind == things.TUPLE:
        thing = tuple(parts)
    elif kind == things.RANGE:
        thing = range(*parts)
    elif kind == things.NAMED_TUPLE and issubclass(parts[0], tuple):
        thing = parts[0](*parts[1:])
    elif kind == things.METHOD and not things.is_special(parts[1]):
        thing = getattr(parts[0], parts[1])
    elif kind >= things.LIST:
        thing = _empty(kind, parts[1:])
        # What `start` made is used again, for the sake of whatever else refers to it.
        old = known[1].get(parts[0])
        if type(old) is type(thing) and things.form_of(old) == things.form_of(thing):
            thing = old
    if kind_of(thing) != kind:
        raise IndexError
    return thing


def _empty(kind: int, parts: list[Any]) -> object:
    if kind == things.OBJECT:
        thing: Any = object.__new__(parts[0])
        if things.is_grid(thing):
            Grid.__init__(thing, 0, 0)
        return thing
    if kind == things.ARRAY:
        return array(parts[0])
    if kind in _EMPTY:
        return _EMPTY[kind]()
    # Few games need it.
    import collections

    if kind == things.DEQUE:
        return collections.deque((), *parts)  # noqa: RUF037
    return collections.OrderedDict()
