"""A game in progress as bytes, and back. Each game's `suspend` module says what to keep."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.shell.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.ports import Game, Pilot


def _put_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, lowest first, after a sign bit."""
    rest = abs(number)
    byte = (rest & 63) << 1 | (number < 0)
    rest >>= 6
    while rest:
        out.append(byte | 128)
        byte = rest & 127
        rest >>= 7
    out.append(byte)


def _put_bytes(out: bytearray, data: bytearray) -> None:
    """Without its trailing zeros, and with no more bits a byte than the largest needs."""
    count = len(data)
    while count and not data[count - 1]:
        count -= 1
    largest = max(data) if count else 0
    bits = 8 if largest > 15 else 4 if largest > 3 else 2
    _put_number(out, count)
    out.append(bits)
    for at in range(count):
        shift = at * bits % 8
        if not shift:
            out.append(0)
        out[-1] |= data[at] << shift


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def number(self) -> int:
        first = byte = self.byte()
        number = first >> 1 & 63
        shift = 6
        while byte & 128:
            byte = self.byte()
            number |= (byte & 127) << shift
            shift += 7
        return -number if first & 1 else number

    def fill(self, target: bytearray) -> None:
        count = self.number()
        bits = self.byte()
        target[ALL] = bytes(len(target))
        byte = 0
        for at in range(count):
            shift = at * bits % 8
            if not shift:
                byte = self.byte()
            target[at] = byte >> shift & (1 << bits) - 1


def freeze(name: str, game: Game, pilots: list[Pilot]) -> bytes:
    out = bytearray()
    for owner, attributes in load(name + ".suspend").parts(game, pilots):
        for attribute in attributes.split():
            value: Any = getattr(owner, attribute)
            if isinstance(value, bytearray):
                _put_bytes(out, value)
            else:
                for number in [len(value)] + value if isinstance(value, list) else [value]:
                    _put_number(out, number)
    return bytes(out)


def thaw(name: str, game: Game, pilots: list[Pilot], data: bytes) -> None:
    """Set a new game, made with the same options, to a frozen state. May raise ValueError."""
    suspend = load(name + ".suspend")
    reader = _Reader(data)
    kept = suspend.parts(game, pilots)
    try:
        for owner, attributes in kept:
            for attribute in attributes.split():
                old = getattr(owner, attribute)
                if isinstance(old, bytearray):
                    reader.fill(old)
                elif isinstance(old, list):
                    old[ALL] = [reader.number() for _ in range(reader.number())]
                else:
                    setattr(owner, attribute, type(old)(reader.number()))
        if reader.at != len(data):
            raise IndexError
        suspend.rebuild(game, kept)
    except IndexError:
        raise ValueError("it is not a game of " + name) from None
