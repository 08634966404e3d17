"""Numbers and bytearrays in few bytes. docs/formats.md has the layout."""

from __future__ import annotations

from bytecade._marks import belongs_to, cold

belongs_to("freeze")

# Minus zero, which no number is written as. It begins the state of an owner's game.
RECIPE = 1
# In place of the bits to an entry; and the length up to which that is never worth trying.
_RUNS = 0
_LONG = 256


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


def _bits_for(data: bytes | bytearray) -> int:
    largest = max(data) if data else 0
    return 8 if largest > 15 else 4 if largest > 3 else 2


def put_bytes(out: bytearray, data: bytes | bytearray) -> None:
    """Without its trailing zeros, and with no more bits a byte than the largest needs."""
    count = len(data)
    while count and not data[count - 1]:
        count -= 1
    bits = _bits_for(data)
    put_number(out, count)
    out.append(bits)
    for at in range(count):
        shift = at * bits % 8
        if not shift:
            out.append(0)
        out[-1] |= data[at] << shift


def put_runs(out: bytearray, data: bytearray) -> None:
    """As `put_bytes`, unless it is shorter as runs of one byte, as a large map is."""
    runs = sum(data[at] != data[at - 1] for at in range(len(data))) if len(data) > _LONG else -1
    if runs < 0 or 16 * runs >= len(data) * _bits_for(data):
        put_bytes(out, data)
        return
    put_number(out, len(data))
    out.append(_RUNS)
    start = 0
    for at in range(1, len(data) + 1):
        if at == len(data) or data[at] != data[start] or at - start == 255:
            out.append(at - start)
            out.append(data[start])
            start = at


@cold("making")
class Reader:
    def __init__(self, data: bytes | bytearray) -> None:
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
        if bits == _RUNS and count == len(target):
            at = 0
            while at < count:
                end, byte = at + self.byte(), self.byte()
                while at < end:
                    target[at] = byte
                    at += 1
            return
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
