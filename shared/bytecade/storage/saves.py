"""Named records in nvm, as a journal of checksummed batches. docs/formats.md has the layout.

A heap that has been in use may have no block of even 1 KB. So records are read, and wait to be
written, in small pieces, and a write is put together in a block that was taken at boot.

Another simulator may write at any time, so open the saves afresh for each piece of work.
"""

from __future__ import annotations

from struct import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Nvm
    from bytecade.shell.session import Setup

    Unsaved = dict[str, list[bytes]]

MAGIC = b"BCAD"
VERSION = 1
HEADER_BYTES = 5
# Before a batch's records, after them, and before each one's name.
LENGTH_BYTES = 2
CHECKSUM_BYTES = 4
RECORD_HEAD_BYTES = 3
PIECE_BYTES = 128
ERASED = b"\xff"

# Further suspended games have a number after this.
SUSPENDED = "suspended"

# What was found in nvm.
SOUND = 0
BLANK = 1
ABSENT = 2
# The last batch is bad; one before sound ones is; every one is.
TORN = 3
DAMAGED = 4
LOST = 5
FOREIGN = 6
NEWER = 7

_END_MARK = 0xFFFF


class Saves:
    def __init__(self, nvm: Nvm | None, unsaved: Unsaved, glance: bool = False) -> None:
        """`unsaved` holds changes in pieces until they are written. No pieces delete a record.

        Reading all of nvm is slow, so at a `glance` it counts as blank if it starts so.
        """
        self.nvm = nvm
        self.unsaved = unsaved
        # Where each record's value is, and its size.
        self.places: dict[str, tuple[int, int]] = {}
        # Where the last sound batch ends, and where each bad stretch starts and ends.
        self.end = 0
        self.damage: list[tuple[int, int]] = []
        self._size = 0 if nvm is None else len(nvm)
        self.state = ABSENT if nvm is None else self._open(glance)

    def get(self, name: str) -> bytes:
        return b"".join(self.pieces(name))

    def pieces(self, name: str) -> list[bytes]:
        return self.unsaved[name] if name in self.unsaved else self._stored(name)

    def put(self, name: str, value: bytes | bytearray) -> None:
        starts = range(0, len(value), PIECE_BYTES)
        self.unsaved[name] = pieces = [bytes(value[at : at + PIECE_BYTES]) for at in starts]
        if pieces == self._stored(name):
            del self.unsaved[name]

    def holds(self, setup: Setup) -> bool:
        """Whether its record is still as it left it. Another simulator may have used the place."""
        return bool(setup.slot) and sum(map(sum, self.pieces(setup.slot))) == setup.slot_sum

    def discard(self, setup: Setup) -> None:
        if self.holds(setup):
            self.put(setup.slot, b"")

    def size(self, name: str) -> int:
        if name in self.unsaved:
            return sum(map(len, self.unsaved[name]))
        return self.places.get(name, (0, 0))[1]

    def names(self, prefix: str = "") -> list[str]:
        names = list(self.places) + [name for name in self.unsaved if name not in self.places]
        return sorted([name for name in names if name.startswith(prefix) and self.size(name)])

    def read(self, at: int, size: int) -> bytes:
        return bytes(self.nvm[at : at + size]) if self.nvm is not None and size else b""

    def is_filled(self, start: int, byte: bytes, end: int = 0) -> bool:
        """Whether nvm holds nothing but this byte from `start`, to `end` or its own."""
        piece = byte * PIECE_BYTES
        starts = range(start, end or self._size, PIECE_BYTES)
        return all(piece.startswith(self.read(at, PIECE_BYTES)) for at in starts)

    def records(self, start: int, end: int) -> dict[str, tuple[int, int]]:
        """The places of the records between these. Raises ValueError if they do not just fit."""
        places = {}
        while start + RECORD_HEAD_BYTES <= end:
            name_size, size = unpack("<BH", self.read(start, RECORD_HEAD_BYTES))
            name = self.read(start + RECORD_HEAD_BYTES, name_size).decode()
            start += RECORD_HEAD_BYTES + name_size + size
            places[name] = (start - size, size)
        if start != end:
            raise ValueError
        return places

    def _stored(self, name: str) -> list[bytes]:
        start, size = self.places.get(name, (0, 0))
        return [self._piece(at, start + size) for at in range(start, start + size, PIECE_BYTES)]

    def _piece(self, at: int, end: int) -> bytes:
        return self.read(at, min(PIECE_BYTES, end - at))

    def _is_blank(self, start: int, end: int = 0) -> bool:
        return self.is_filled(start, ERASED, end) or self.is_filled(start, b"\0", end)

    def _open(self, glance: bool) -> int:
        header = self.read(0, HEADER_BYTES)
        if header.startswith(MAGIC):
            return NEWER if VERSION < header[-1] < ERASED[0] else self._take_batches()
        if self._take_batch(HEADER_BYTES):
            # A sound batch shows that it is ours, and that only the header has suffered.
            return self._take_batches()
        # The first byte is read only once, since that is how a simulator knows a pass has begun.
        if header[0] in (0, ERASED[0]) and self._is_blank(1, PIECE_BYTES if glance else 0):
            return BLANK
        for written in range(1, len(MAGIC)):
            if header[:written] == MAGIC[:written] and self._is_blank(written):
                return LOST
        return FOREIGN

    def _take_batches(self) -> int:
        at = HEADER_BYTES
        while at + LENGTH_BYTES <= self._size and self._length(at) != _END_MARK:
            if not self._take_batch(at):
                if self._is_blank(at):
                    break
                found = self._take_batch_after(at)
                self.damage.append((at, found))
                if not found:
                    return TORN if self.end else LOST
            at = self.end
        return DAMAGED if self.damage else SOUND if self.end else LOST

    def _length(self, at: int) -> int:
        length: int = unpack("<H", self.read(at, LENGTH_BYTES))[0]
        return length

    def _take_batch_after(self, bad: int) -> int:
        """Where the next sound batch starts, or 0. The bad one's length may be what is wrong."""
        said = bad + LENGTH_BYTES + self._length(bad) + CHECKSUM_BYTES
        if self._take_batch(said):
            return said
        for at in range(bad + 1, self._size):
            if not at % PIECE_BYTES and self._is_blank(at):
                break
            if self._take_batch(at):
                return at
        return 0

    def _take_batch(self, at: int) -> bool:
        # Imported here, because a board with no nvm may have no binascii.
        from binascii import crc32

        if at + LENGTH_BYTES + CHECKSUM_BYTES > self._size:
            return False
        end = at + LENGTH_BYTES + self._length(at)
        if end + CHECKSUM_BYTES > self._size:
            return False
        crc = 0
        for start in range(at, end, PIECE_BYTES):
            crc = crc32(self._piece(start, end), crc)
        if crc != unpack("<I", self.read(end, CHECKSUM_BYTES))[0]:
            return False
        try:
            places = self.records(at + LENGTH_BYTES, end)
        except ValueError:
            return False
        if self.places:
            self.places.update(places)
        else:
            # The first batch is the large one, and a small heap has no room for a copy.
            self.places = places
        self.end = end + CHECKSUM_BYTES
        return True


def open_saves(arcade: Arcade, to_write: bool = False) -> Saves:
    return Saves(arcade.device.nvm, arcade.unsaved, not to_write)
