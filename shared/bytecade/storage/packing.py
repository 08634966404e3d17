"""Numbers and bytearrays in few bytes. docs/formats.md has the layout."""

from __future__ import annotations

from bytecade._marks import belongs_to

belongs_to("resume")

# Minus zero, which no number is written as. It begins the state of an owner's game.
RECIPE = 1


class UnkeptError(Exception):
    """Its text names what a save cannot keep, and why."""


def put_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, lowest first, after a sign bit."""
    rest = abs(number)
    byte = (rest & 63) << 1 | (number < 0)
    rest >>= 6
    while rest:
        out.append(byte | 128)
        byte = rest & 127
        rest >>= 7
    out.append(byte)


def put_bytes(out: bytearray, data: bytes | bytearray) -> None:
    """Without its trailing zeros, and with no more bits a byte than the largest needs."""
    count = len(data)
    while count and not data[count - 1]:
        count -= 1
    largest = max(data) if count else 0
    bits = 8 if largest > 15 else 4 if largest > 3 else 2
    put_number(out, count)
    out.append(bits)
    for at in range(count):
        shift = at * bits % 8
        if not shift:
            out.append(0)
        out[-1] |= data[at] << shift


class Reader:
    def __init__(self, data: bytes | memoryview) -> None:
        self.data = data
        self.at = 0

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def take(self, count: int) -> bytes:
        if not 0 <= count <= len(self.data) - self.at:
            raise IndexError
        self.at += count
        return bytes(self.data[self.at - count : self.at])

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
        if bits not in (2, 4, 8) or not 0 <= count <= len(target):
            raise IndexError
        # In place, since a second copy of a large field might not find room.
        if any(target):
            for at in range(count, len(target)):
                target[at] = 0
        byte = 0
        for at in range(count):
            shift = at * bits % 8
            if not shift:
                byte = self.byte()
            target[at] = byte >> shift & (1 << bits) - 1
