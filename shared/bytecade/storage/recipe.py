"""Writes the state of an owner's game as steps that make it again. docs/formats.md lists them.

Nothing here calls itself, because a board's stack would allow only a few levels. For the same
reason the longer methods are generators of what is to be put, whose frames are on the heap.
"""

from __future__ import annotations

from struct import pack

from bytecade._marks import by_name, cold
from bytecade.storage import origins, things
from bytecade.storage.packing import RECIPE, UnkeptError, put_number, put_runs
from bytecade.storage.things import contents, kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from bytecade.game import Game, Parts, Pilot
    from bytecade.storage.things import Contents, Path

    Values = Iterator[tuple[object, Path]]

# A step under 32 makes a thing of that kind. A number follows each step up to FILL.
WHOLE = 32
AGAIN = 33
KNOWN = 34
GIVEN = 35
PACKED = 36
FILL = 37
FRACTION = 38
END = 39
NONE = 40
# False and True come next. From here on, a step is a small number.
ZERO = 64

_CLOSURE = "a function made inside another"
_WHAT = {"closure": _CLOSURE, "function": _CLOSURE, "dict": "a module's globals"}
_SELF: Path = (None, None, "self")


@cold("recipe")
class Writer:
    def __init__(self, out: bytearray, game: Game, pilots: list[Pilot]) -> None:
        self._out = out
        self._game = game
        self._pilots = pilots
        self._given = origins.given(game, pilots)
        self._made = made = origins.started(game)[0]
        # By id: of what `start` made, and of what the import did. As one they might find no room.
        self._marks = {id(made[mark]): mark for mark in made}
        self._constants_marks: dict[int, int] = {}
        self._constants: list[tuple[Any, Path]] = []
        # The place of each thing already written: by its id, and by its value if it is text. As
        # one table they would need a larger block than a nearly full heap has.
        self._places: tuple[dict[object, int], ...] = ({}, {})
        # Held, so that no id in `_places` is used again.
        self._written: list[object] = []
        # Each with its path, and whether it is wanted whole.
        self._unfilled: list[tuple[object, Path, bool]] = []
        # Objects with the same attributes share one tuple of their names.
        self._names: dict[object, object] = {}

    def write(self, parts: Parts | None, built: Sequence[str]) -> None:
        """What `built` names is the picture's. UnkeptError names what cannot be kept."""
        for value, path in self._values(parts, built):
            self._put(value, path)

    @by_name
    def _values(self, parts: Parts | None, built: Sequence[str]) -> Values:
        game = self._game
        for mark, thing, path in origins.constants(game):
            self._constants_marks[id(thing)] = mark
            # Most are functions, whose paths would take more heap than all the rest of a save.
            if kind_of(thing) >= things.HIDDEN:
                self._constants.append((thing, path))
        _, shape, _, options = origins.started(game)
        if game.options != options:
            raise UnkeptError("self.options, which the game has changed")
        self._out.append(RECIPE)
        put_number(self._out, origins.imported(game)[2])
        put_number(self._out, shape)
        yield from self._changed_constants()
        if parts is None:
            names, values = contents(game, False)
            values = [None if name in built else value for name, value in zip(names or (), values)]
            yield from self._fill(game, _SELF, (names, values))
            for pilot in self._pilots[game.people :]:
                if kind_of(pilot) == things.OBJECT:
                    self._unfilled.append((pilot, (None, None, "pilot"), False))
        for owner, attributes in parts or ():
            for name in attributes.split():
                yield name, _SELF
                yield getattr(owner, name), (_SELF, game, name)
        filled = set()
        while self._unfilled:
            thing, path, whole = self._unfilled.pop()
            if id(thing) not in filled:
                filled.add(id(thing))
                yield from self._fill(thing, path, contents(thing, whole))
        self._out.append(END)

    def _changed_constants(self) -> Values:
        copies = origins.imported(self._game)[1]
        for thing, path in self._constants:
            kind = kind_of(thing)
            if kind == things.HIDDEN:
                raise _refusal(thing, path)
            if id(thing) not in copies:
                continue
            keys, values = before = copies[id(thing)][1]
            changed = origins.changes(thing, before)
            if kind == things.SPACE:
                for name in set(keys or ()) - set(contents(thing)[0] or ()):
                    raise UnkeptError(things.spell((path, thing, name)) + ", which was deleted")
            elif things.SET <= kind < things.OBJECT:
                # What has no mark may have changed unseen.
                for item in list(keys or ()) + list(values):
                    if kind_of(item) >= things.LIST and self._mark_of(item) is None:
                        changed = contents(thing)
            if changed:
                yield from self._fill(thing, path, changed)

    def _fill(self, thing: object, path: Path, held: Contents) -> Values:
        keys, values = held
        yield thing, path
        if isinstance(values, bytearray):
            self._step(PACKED, len(values))
            put_runs(self._out, values)
            return
        is_named = kind_of(thing) >= things.OBJECT
        yield self._names.setdefault(keys, keys) if is_named else keys, path
        for at in range(len(values)):
            if not self._put_plain(values[at]):
                yield values[at], (path, thing, at if keys is None else keys[at])
        self._step(FILL, len(values) + 2)

    def _put(self, value: object, path: Path) -> None:
        """After these steps the reader has the value. What is in it may be filled in later."""
        # Each with how many parts it has, once those are on their way.
        todo: list[tuple[Any, int]] = [(value, -1)]
        while todo:
            thing, count = todo.pop()
            kind = kind_of(thing)
            if count >= 0:
                self._remember(thing, kind, count)
            elif not (self._put_plain(thing) or self._put_reference(thing, kind, path)):
                parts = list(self._parts(thing, kind, path))
                todo.append((thing, len(parts)))
                todo += [(part, -1) for part in reversed(parts)]
                if kind >= things.LIST:
                    self._unfilled.append((thing, path, True))

    def _put_plain(self, value: object) -> bool:
        if value is None or isinstance(value, bool):
            self._out.append(NONE + (0 if value is None else 1 + value))
        elif type(value) is int and 0 <= value < 256 - ZERO:
            self._out.append(ZERO + value)
        elif type(value) is int:
            self._step(WHOLE, value)
        elif type(value) is float:
            self._out.append(FRACTION)
            self._out.extend(pack("<d", value))
        else:
            return False
        return True

    def _put_reference(self, thing: Any, kind: int, path: Path) -> bool:
        """For what the reader has already, or needs no parts for."""
        key = _key(thing)
        places = self._places[type(thing) is str]
        mark = self._mark_of(thing)
        place = self._place_among_given(thing)
        # Of these, only the one that `start` makes has what the save leaves out.
        is_partial = kind in (things.VIEW, things.SPACE) or things.listed(thing, "SAVE")
        if key in places:
            self._step(AGAIN, places[key])
        elif kind == things.HIDDEN:
            raise _refusal(thing, path)
        elif place >= 0:
            self._remember(thing, GIVEN, place)
            if kind == things.OBJECT and place > self._place_among_given(self._game):
                self._unfilled.append((thing, path, False))
        elif mark is not None and (mark >= 0 or kind < things.LIST or is_partial):
            self._remember(thing, KNOWN, mark)
            if mark < 0 and kind >= things.LIST:
                self._unfilled.append((thing, path, False))
        elif kind in (things.TEXT, things.BYTES):
            data = thing.encode() if kind == things.TEXT else thing
            self._remember(thing, kind, len(data))
            self._out.extend(data)
        elif kind == things.PICTURE:
            # `build` runs before play goes on.
            self._out.append(NONE)
        else:
            return False
        return True

    def _parts(self, thing: Any, kind: int, path: Path) -> Iterator[object]:
        """What it is made from. One that can change begins with its mark, if `start` made it."""
        if kind >= things.LIST:
            yield self._mark_of(thing)
        if kind in (things.OBJECT, things.NAMED_TUPLE):
            yield type(thing)
        if kind == things.TUPLE or (kind == things.NAMED_TUPLE and _is_made_again(thing)):
            yield from thing
        elif kind == things.RANGE:
            yield from (thing.start, thing.stop, thing.step)
        elif kind == things.METHOD:
            yield from self._owner_and_name(thing, path)
        elif kind in (things.ARRAY, things.DEQUE):
            yield from things.form_of(thing)
        elif kind < things.LIST or kind in (things.VIEW, things.SPACE):
            raise _refusal(thing, path)

    @by_name
    def _owner_and_name(self, method: object, path: Path) -> Iterator[object]:
        """A board does not say what a method is bound to, nor what a built-in one is called."""
        name = getattr(method, "__name__", "")
        roots: list[tuple[str, object]] = [("", self._given)]
        roots += [("", self._made)] + origins.imported(self._game)[0]
        for _, owner, _ in things.walk(roots, set()):
            kind = kind_of(owner)
            home = owner if isinstance(owner, type) else type(owner)
            names = [name] if name else home.__dict__ if things.LIST <= kind < things.OBJECT else []
            for each in names:
                if hasattr(home, each) and getattr(owner, each) == method:
                    yield from (owner, each)
                    return
        raise UnkeptError(things.spell(path) + ", a method of something that is not saved")

    def _mark_of(self, thing: object) -> int | None:
        return self._constants_marks.get(id(thing), self._marks.get(id(thing)))

    def _place_among_given(self, thing: object) -> int:
        for place in range(len(self._given)):
            if self._given[place] is thing:
                return place
        return -1

    def _remember(self, thing: object, step: int, number: int) -> None:
        self._step(step, number)
        self._places[type(thing) is str][_key(thing)] = len(self._written)
        self._written.append(thing)

    def _step(self, step: int, number: int) -> None:
        self._out.append(step)
        put_number(self._out, number)


def _key(thing: object) -> object:
    return thing if type(thing) is str else id(thing)


def _refusal(thing: object, path: Path) -> UnkeptError:
    name = type(thing).__name__
    return UnkeptError(f"{things.spell(path)}, which holds {_WHAT.get(name, 'a ' + name)}")


def _is_made_again(record: Any) -> bool:
    """Whether a tuple's class takes its items as a named tuple's does, and has no more to it."""
    try:
        return type(record)(*record) == record and not getattr(record, "__dict__", None)
    except TypeError:
        return False
