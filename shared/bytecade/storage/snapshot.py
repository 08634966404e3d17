"""A game in progress as bytes, and back. docs/formats.md has the layout."""

from __future__ import annotations

from bytecade._marks import belongs_to, by_name
from bytecade.buffers import ALL
from bytecade.storage.packing import Reader, put_bytes, put_number

belongs_to("resume")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Pilot


def freeze(game: Game, pilots: list[Pilot]) -> bytes:
    out = bytearray()
    freeze_into(out, game, pilots)
    return bytes(out)


@by_name
def freeze_into(out: bytearray, game: Game, pilots: list[Pilot]) -> None:
    parts = game.saved_parts(pilots)
    if parts is None:
        from bytecade.storage.tagged import put_game

        put_game(out, game)
    for owner, attributes in parts or ():
        for attribute in attributes.split():
            value = getattr(owner, attribute)
            if isinstance(value, bytearray):
                put_bytes(out, value)
            else:
                for number in [len(value)] + value if isinstance(value, list) else [value]:
                    put_number(out, number)


@by_name
def thaw(game: Game, pilots: list[Pilot], data: bytes | memoryview) -> None:
    """Set a new game, made with the same options, to a frozen state. May raise ValueError."""
    reader = Reader(data)
    parts = game.saved_parts(pilots)
    try:
        if parts is None:
            from bytecade.storage.tagged import take_game

            take_game(reader, game)
        # Each seat has the same lists, and splitting is slow on a board.
        lists = {names: names.split() for names in {names for _, names in parts or ()}}
        for owner, attributes in parts or ():
            for attribute in lists[attributes]:
                old = getattr(owner, attribute)
                if isinstance(old, bytearray):
                    reader.fill(old)
                elif isinstance(old, list):
                    old[ALL] = [reader.number() for _ in range(reader.number())]
                else:
                    setattr(owner, attribute, type(old)(reader.number()))
        if reader.at != len(data):
            raise IndexError
        game.restored(parts or [])
    except (IndexError, OverflowError):
        raise ValueError("it does not fit this game as it now is") from None
