"""Named records in nvm, as a journal of checksummed batches. docs/formats.md has the layout.

A heap that has been in use may have no block of even 1 KB. So records are read, and wait to be
written, in small pieces, and a write is put together in a block that was taken at boot.
"""

from __future__ import annotations

from struct import unpack

from bytecade._marks import SETTING_UP, cold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Nvm(Protocol):
        def __len__(self) -> int: ...
        def __getitem__(self, span: slice) -> bytearray: ...
        def __setitem__(self, span: slice, data: bytes | bytearray) -> None: ...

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
# What a host had to say as it closed, for the next start.
NOTICE = "notice"
NOTICE_BYTES = 160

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


@cold("saves", kept=SETTING_UP)
class Saves:
    def __init__(self, nvm: Nvm | None, unsaved: Unsaved, glance: bool = False) -> None:
        """`unsaved` holds changes in pieces until they are written. No pieces delete a record.

        Reading all of nvm is slow, so at a `glance` it counts as blank if it starts so.
        """
        self.nvm = nvm
        self.unsaved = unsaved
        # Where each record starts, and a byte of its name's hash. A dict of a full save's names
        # would take 3.5 KB.
        self._starts: list[int] = []
        self._hashes = b""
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

    def holds(self, record: tuple[str, int]) -> bool:
        """Whether that name's bytes still have that sum. Another simulator may have used it."""
        return bool(record[0]) and sum(map(sum, self.pieces(record[0]))) == record[1]

    def discard(self, record: tuple[str, int]) -> None:
        if self.holds(record):
            self.put(record[0], b"")

    def size(self, name: str) -> int:
        if name in self.unsaved:
            return sum(map(len, self.unsaved[name]))
        return self.place(name)[1]

    def batch_size(self, names: list[str]) -> int:
        records = sum([RECORD_HEAD_BYTES + len(name.encode()) + self.size(name) for name in names])
        return LENGTH_BYTES + records + CHECKSUM_BYTES

    def place(self, name: str) -> tuple[int, int]:
        """Where the stored value is, and its size. Both are 0 if there is none."""
        word = name.encode()
        index = self._find(word)
        if index < 0:
            return 0, 0
        start = self._starts[index]
        return start + RECORD_HEAD_BYTES + len(word), self._number(start + 1)

    def names(self, prefix: str = "") -> list[str]:
        word = prefix.encode()
        names = [name for name in self.unsaved if name.startswith(prefix) and self.unsaved[name]]
        for start in self._starts:
            if self.read(start + RECORD_HEAD_BYTES, len(word)) == word and self._number(start + 1):
                try:
                    name = self.name_at(start).decode()
                except ValueError:
                    # No name of ours. Or another simulator has just written over it.
                    continue
                if name.startswith(prefix) and name not in self.unsaved:
                    names.append(name)
        names.sort()
        return names

    def name_at(self, start: int) -> bytes:
        return self.read(start + RECORD_HEAD_BYTES, self.read(start, 1)[0])

    def read(self, at: int, size: int) -> bytes:
        return bytes(self.nvm[at : at + size]) if self.nvm is not None and size else b""

    def is_filled(self, start: int, byte: bytes, end: int = 0) -> bool:
        """Whether nvm holds nothing but this byte from `start`, to `end` or its own."""
        piece = byte * PIECE_BYTES
        starts = range(start, end or self._size, PIECE_BYTES)
        return all(piece.startswith(self.read(at, PIECE_BYTES)) for at in starts)

    def records(self, start: int, end: int) -> list[int]:
        """Where each record between these starts. Raises ValueError if they do not just fit."""
        starts = []
        while start + RECORD_HEAD_BYTES <= end:
            starts.append(start)
            start += RECORD_HEAD_BYTES + sum(unpack("<BH", self.read(start, RECORD_HEAD_BYTES)))
        if start != end:
            raise ValueError
        return starts

    def _find(self, word: bytes) -> int:
        """Its index in `_starts`, or -1."""
        index = -1
        while True:
            index = self._hashes.find(_hash(word), index + 1)
            if index < 0 or self.name_at(self._starts[index]) == word:
                return index

    def _stored(self, name: str) -> list[bytes]:
        start, size = self.place(name)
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
        while at + LENGTH_BYTES <= self._size and self._number(at) != _END_MARK:
            if not self._take_batch(at):
                if self._is_blank(at):
                    break
                found = self._take_batch_after(at)
                self.damage.append((at, found))
                if not found:
                    return TORN if self.end else LOST
            at = self.end
        return DAMAGED if self.damage else SOUND if self.end else LOST

    def _number(self, at: int) -> int:
        number: int = unpack("<H", self.read(at, 2))[0]
        return number

    def _take_batch_after(self, bad: int) -> int:
        """Where the next sound batch starts, or 0. The bad one's length may be what is wrong."""
        said = bad + LENGTH_BYTES + self._number(bad) + CHECKSUM_BYTES
        if self._take_batch(said):
            return said
        for at in range(bad + 1, self._size):
            if not at % PIECE_BYTES and self._is_blank(at):
                break
            if self._take_batch(at):
                return at
        return 0

    def _take_batch(self, at: int) -> bool:
        if at + LENGTH_BYTES + CHECKSUM_BYTES > self._size:
            return False
        end = at + LENGTH_BYTES + self._number(at)
        if end + CHECKSUM_BYTES > self._size:
            return False
        # First, since in a search through damage it rules out nearly every place, and sooner.
        try:
            starts = self.records(at + LENGTH_BYTES, end)
        except ValueError:
            return False
        # Here, because a board with no nvm may lack it, and each import searches the drive.
        from binascii import crc32

        crc = 0
        for start in range(at, end, PIECE_BYTES):
            crc = crc32(self._piece(start, end), crc)
        if crc != unpack("<I", self.read(end, CHECKSUM_BYTES))[0]:
            return False
        for start in starts:
            word = self.name_at(start)
            index = self._find(word)
            if index < 0:
                self._starts.append(start)
                self._hashes += _hash(word)
            else:
                self._starts[index] = start
        self.end = end + CHECKSUM_BYTES
        return True


def _hash(word: bytes) -> bytes:
    return bytes((hash(word) & 255,))
