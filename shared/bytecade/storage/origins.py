"""What an owner's game had once it was imported, and once it had started.

Continue imports and starts the game again, so a save need not hold a function, a class or a
constant. It holds the thing's mark, and the new start has the same thing under the same mark.

The notes are plain data, because an object of a class of ours would keep this code loaded in play.
"""

from __future__ import annotations

import sys

from bytecade._marks import cold
from bytecade.storage.things import (
    ARRAY,
    BYTEARRAY,
    FIXED,
    HIDDEN,
    LIST,
    METHOD,
    OBJECT,
    OWNERS_PACKAGE,
    SPACE,
    VIEW,
    contents,
    kind_of,
    listed,
    mark_of,
    walk,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from bytecade.game import Game, Options, Pilot
    from bytecade.storage.things import Contents, Path

    Copies = dict[int, tuple[Any, Contents]]
    Imported = tuple[list[tuple[str, object]], Copies, int]
    """Its modules' globals; by id, each thing that can change, as it was; a sum of its file."""
    Started = tuple[dict[int, object], int, list[str], Options]
    """What `start` made, by mark; a sum of their shapes; the game's attributes; its options."""


@cold("origins")
def note_import(kind: type[Game], its_globals: dict[str, object], edition: int = 0) -> None:
    """`edition` differs if the game's file does."""
    roots: list[tuple[str, object]] = [("", its_globals)]
    for name in sorted(sys.modules):
        if name.startswith(OWNERS_PACKAGE) and name != its_globals["__name__"]:
            roots.append((name, sys.modules[name].__dict__))
    copies = {}
    for _, thing, _ in walk(roots, set()):
        if kind_of(thing) >= LIST:
            keys, values = contents(thing)
            copies[id(thing)] = thing, (keys, bytes(thing) if values is thing else values)
    setattr(kind, "__imported__", (roots, copies, edition))  # noqa: B010


@cold("origins")
def note_start(game: Game) -> None:
    made: dict[int, object] = {}
    shape = 0
    seen = {id(game.options), id(game.specs)}
    seen.update(imported(game)[1])
    for mark, thing, _ in walk([("self", game)], seen):
        kind = kind_of(thing)
        if kind >= FIXED:
            made[~mark] = thing
        if kind == OBJECT:
            always = listed(thing, "ALWAYS_SAVED")
            for name in contents(thing, False)[0] or ():
                shape += 0 if name in always else mark_of(name, mark)
            shape += mark_of(thing.columns, mark) if "columns" in always else 0
        elif LIST <= kind < OBJECT:
            shape += mark_of(len(thing), mark)
    notes = made, mark_of(shape), list(game.__dict__), dict(game.options)
    setattr(game, "__started__", notes)  # noqa: B010


@cold("origins")
def forget_dropped(game: Game, pilots: list[Pilot]) -> None:
    """Or the note of its start would keep a first level on the heap for the rest of the game."""
    waiting = given(game, pilots) + [thing for thing, _ in imported(game)[1].values()]
    seen = {id(thing) for thing in waiting}
    while waiting:
        thing = waiting.pop()
        kind = kind_of(thing)
        if kind in (METHOD, HIDDEN, VIEW):
            # It may hold anything.
            return
        keys, values = (None, ()) if kind in (ARRAY, BYTEARRAY) else contents(thing)
        for inner in list(values) + list(keys if keys and kind < OBJECT else ()):
            if type(inner) is not int and id(inner) not in seen:
                seen.add(id(inner))
                waiting.append(inner)
    made = started(game)[0]
    for mark in list(made):
        if id(made[mark]) not in seen and LIST <= kind_of(made[mark]) < SPACE:
            del made[mark]


def is_an_owners(game: Game | type[Game]) -> bool:
    return hasattr(game, "__imported__")


def imported(game: Game) -> Imported:
    notes: Imported = getattr(game, "__imported__")  # noqa: B009
    return notes


def started(game: Game) -> Started:
    notes: Started = getattr(game, "__started__")  # noqa: B009
    return notes


def constants(game: Game) -> Iterator[tuple[int, Any, Path]]:
    """All that the import made, by the paths that it had then."""
    roots, copies, _ = imported(game)

    def as_it_was(thing: object) -> Contents:
        return copies[id(thing)][1] if id(thing) in copies else contents(thing)

    return walk(roots, set(), as_it_was)


def given(game: Game, pilots: list[Pilot]) -> list[object]:
    """What the engine makes for each game, and a save knows by its place here."""
    things: list[object] = [game.options, game.specs, game]
    return things + list(pilots)


def has_changed_constants(game: Game) -> bool:
    return any(changes(thing, before) for thing, before in imported(game)[1].values())


def changes(thing: Any, before: Contents) -> Contents | None:
    """Its contents, if they differ from `before`. Of a SPACE, only those that do."""
    keys, values = contents(thing)
    old_keys, old_values = before
    kind = kind_of(thing)
    if kind == SPACE:
        old = dict(zip(old_keys or (), old_values))
        new = dict(zip(keys or (), values))
        keys = tuple([name for name in keys or () if not _same(new[name], old.get(name, old))])
        return (keys, [new[name] for name in keys]) if keys else None
    if keys != old_keys or len(values) != len(old_values):
        return keys, values
    is_same = values == old_values if kind == BYTEARRAY else all(map(_same, values, old_values))
    return None if is_same else (keys, values)


def _same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) in (int, float, str) and one == other)
