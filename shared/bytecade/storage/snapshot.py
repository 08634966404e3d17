"""A game in progress as bytes, and back. docs/formats.md has the layout."""

from __future__ import annotations

from bytecade._marks import belongs_to, by_name, cold
from bytecade.buffers import ALL
from bytecade.storage.origins import is_an_owners
from bytecade.storage.packing import RECIPE, Reader, put_bytes, put_number
from bytecade.storage.recipe import Writer
from bytecade.storage.remaking import remake
from bytecade.storage.tagged import take_game

belongs_to("making")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game, Parts, Pilot

_MISFIT = "it does not fit this game as it now is"


@cold("freeze")
def freeze(game: Game, pilots: list[Pilot], built: Sequence[str] = ()) -> bytes:
    out = bytearray()
    freeze_into(out, game, pilots, built)
    return bytes(out)


@cold("freeze")
@by_name
def freeze_into(out: bytearray, game: Game, pilots: list[Pilot], built: Sequence[str]) -> None:
    """What `built` names is the picture's. An owner's game may raise UnkeptError."""
    parts = game.saved_parts(pilots)
    if is_an_owners(game):
        Writer(out, game, pilots).write(parts, built)
        return
    for owner, attributes in parts or ():
        for attribute in attributes.split():
            value = getattr(owner, attribute)
            if isinstance(value, bytearray):
                put_bytes(out, value)
            else:
                for number in [len(value)] + value if isinstance(value, list) else [value]:
                    put_number(out, number)


def thaw(game: Game, pilots: list[Pilot], data: bytes | bytearray) -> None:
    """Set a new game, made with the same options, to a frozen state. May raise ValueError."""
    reader = Reader(data)
    parts = game.saved_parts(pilots)
    try:
        if data[0] == RECIPE:
            remake(reader, game, pilots, parts)
        elif parts is None:
            take_game(reader, game)
        else:
            _take_parts(reader, parts)
        if reader.at != len(data):
            raise IndexError
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise ValueError(_MISFIT) from None
    try:
        game.restored(parts or [])
    except (IndexError, OverflowError):
        if is_an_owners(game):
            raise
        raise ValueError(_MISFIT) from None


@by_name
def _take_parts(reader: Reader, parts: Parts) -> None:
    # Each seat has the same lists, and splitting is slow on a board.
    lists = {names: names.split() for names in {names for _, names in parts}}
    for owner, attributes in parts:
        for attribute in lists[attributes]:
            old = getattr(owner, attribute)
            if isinstance(old, bytearray):
                reader.fill(old)
            elif isinstance(old, list):
                old[ALL] = [reader.number() for _ in range(reader.number())]
            else:
                setattr(owner, attribute, type(old)(reader.number()))
