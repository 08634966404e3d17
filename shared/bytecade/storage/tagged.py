"""The state of a game that lists no parts: each value with a tag that says what kind it is."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.storage.snapshot import put_bytes, put_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.storage.snapshot import Reader

_NONE = 0
_FALSE = 1
_TRUE = 2
_WHOLE = 3
_FRACTION = 4
_TEXT = 5
_BYTEARRAY = 6
_LIST = 7
_TUPLE = 8
_OBJECT = 9
# Any other kind stays as `start` makes it.
_UNKEPT = 10

_BASE = "ticks score held chance "
# Objects may refer to each other in a circle, and the stack is small.
_DEEPEST = 4


def put_game(out: bytearray, game: Game) -> None:
    put_number(out, sum(game.saved_names.encode()))
    for name in (_BASE + game.saved_names).split():
        _put(out, getattr(game, name), game, _DEEPEST)


def take_game(reader: Reader, game: Game) -> None:
    # The game may have been edited since.
    if reader.number() != sum(game.saved_names.encode()):
        raise IndexError
    for name in (_BASE + game.saved_names).split():
        setattr(game, name, _take(reader, getattr(game, name), _DEEPEST))


def _names(thing: object) -> list[str]:
    names: str = getattr(thing, "SAVE", "")
    return names.split() or sorted(thing.__dict__)


def _put(out: bytearray, value: object, game: Game, depth: int) -> None:
    if value is None or isinstance(value, bool):
        out.append(_NONE if value is None else _TRUE if value else _FALSE)
    elif isinstance(value, int):
        out.append(_WHOLE)
        put_number(out, value)
    elif isinstance(value, (float, str)):
        out.append(_TEXT if isinstance(value, str) else _FRACTION)
        text = str(value).encode()
        put_number(out, len(text))
        out.extend(text)
    elif isinstance(value, bytearray):
        out.append(_BYTEARRAY)
        put_number(out, len(value))
        put_bytes(out, value)
    elif depth and isinstance(value, (list, tuple)):
        out.append(_LIST if isinstance(value, list) else _TUPLE)
        put_number(out, len(value))
        for item in value:
            _put(out, item, game, depth - 1)
    elif depth and hasattr(value, "__dict__") and not callable(value) and value is not game:
        out.append(_OBJECT)
        for name in _names(value):
            _put(out, getattr(value, name), game, depth - 1)
    else:
        out.append(_UNKEPT)


def _take(reader: Reader, old: object, depth: int) -> object:
    """Lists, bytearrays and objects are filled in place, since others may refer to them."""
    tag = reader.byte()
    if tag <= _TRUE:
        return (None, False, True)[tag]
    if tag == _WHOLE:
        return reader.number()
    if tag in (_FRACTION, _TEXT):
        text = bytes([reader.byte() for _ in range(reader.number())]).decode()
        return text if tag == _TEXT else float(text)
    if tag == _BYTEARRAY:
        size = reader.number()
        if not 0 <= size <= 0xFFFF:
            raise IndexError
        data = old if isinstance(old, bytearray) else bytearray()
        if len(data) != size:
            data[ALL] = bytes(size)
        reader.fill(data)
        return data
    if depth and tag in (_LIST, _TUPLE):
        olds = old if isinstance(old, (list, tuple)) else []
        items = []
        for at in range(reader.number()):
            items.append(_take(reader, olds[at] if at < len(olds) else None, depth - 1))
        if tag == _LIST and isinstance(old, list):
            old[ALL] = items
            return old
        return items if tag == _LIST else tuple(items)
    if depth and tag == _OBJECT and hasattr(old, "__dict__"):
        for name in _names(old):
            setattr(old, name, _take(reader, getattr(old, name), depth - 1))
    elif tag != _UNKEPT:
        raise IndexError
    return old
