"""Checksummed frames of one size over a UART, from fixed buffers."""

from __future__ import annotations

from bytecade.buffers import ALL, FIRST, roomy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Uart

SYNC = 0xBC
# Where things are in a frame.
KIND = 1
SENDER = 2
RECEIVER = 4
BODY = 6
CHECK = 17
SIZE = 20

# Kinds.
HELLO = 1
OFFER = 2
PLAY = 3

_POLYNOMIAL = 0x864CFB


def _remainder(byte: int) -> int:
    crc = byte << 16
    for _ in range(8):
        crc = (crc << 1 ^ (_POLYNOMIAL if crc & 0x800000 else 0)) & 0xFFFFFF
    return crc


# CRC-24, because a 32-bit result would be allocated.
_TABLE = [_remainder(byte) for byte in range(256)]


def _crc(frame: bytearray) -> int:
    crc = 0xB704CE
    table = _TABLE
    for at in range(CHECK):
        crc = (crc & 0xFFFF) << 8 ^ table[crc >> 16 ^ frame[at]]
    return crc


class Frames:
    def __init__(self, uart: Uart, tag: int) -> None:
        """A tag names one device's visit to the lobby, so that older frames can be told apart."""
        self.tag = tag
        self.peer = 0
        self.outgoing = bytearray(SIZE)
        self.incoming = roomy(SIZE)
        self._uart = uart
        self._chunk = bytearray(2 * SIZE)
        self._used = self._filled = 0

    def send(self, kind: int) -> None:
        """Send `outgoing`, whose body the caller has filled."""
        frame = self.outgoing
        frame[0] = SYNC
        frame[KIND] = kind
        self.put(SENDER, self.tag)
        self.put(RECEIVER, self.peer)
        crc = _crc(frame)
        frame[CHECK] = crc >> 16
        self.put(CHECK + 1, crc)
        self._uart.write(frame)

    def put(self, at: int, number: int) -> None:
        self.outgoing[at] = number >> 8 & 255
        self.outgoing[at + 1] = number & 255

    def get(self, at: int) -> int:
        return self.incoming[at] << 8 | self.incoming[at + 1]

    def receive(self) -> bool:
        """Whether `incoming` now holds a sound frame. One call reads the UART at most once."""
        frame = self.incoming
        if len(frame) == SIZE:
            frame[ALL] = b""
        if self._used == self._filled:
            self._used = 0
            self._filled = self._uart.readinto(self._chunk) or 0
        for at in range(self._used, self._filled):
            byte = self._chunk[at]
            if frame or byte == SYNC:
                frame.append(byte)
            if len(frame) == SIZE:
                if _crc(frame) == frame[CHECK] << 16 | self.get(CHECK + 1):
                    self._used = at + 1
                    return True
                # A frame may begin inside the damaged one.
                frame[FIRST] = b""
                while frame and frame[0] != SYNC:
                    frame[FIRST] = b""
        self._used = self._filled
        return False
