"""Named records in nvm, as a journal of checksummed batches. docs/formats.md has the layout."""

from __future__ import annotations

from struct import pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Nvm

MAGIC = b"BCAD"
VERSION = 1
SUSPENDED = "suspended"

# What was found in nvm.
SOUND = "sound"
BLANK = "blank"
ABSENT = "absent"
TORN = "torn"
LOST = "lost"
FOREIGN = "foreign"
NEWER = "newer"

_HEADER = MAGIC + bytes((VERSION,))
_ERASED = b"\xff"


def _is_blank(data: bytes) -> bool:
    return data == _ERASED * len(data) or data == bytes(len(data))


def _checksum(body: bytes) -> bytes:
    # Imported here, because a board with no nvm may have no binascii.
    from binascii import crc32

    return pack("<I", crc32(body))


def _batch(records: dict[str, bytes]) -> bytes:
    body = b"".join(
        [
            pack("<BH", len(name), len(records[name])) + name.encode() + records[name]
            for name in sorted(records)
        ]
    )
    body = pack("<H", len(body)) + body
    return body + _checksum(body)


def _unbatch(body: bytes) -> dict[str, bytes]:
    records = {}
    at = 2
    while at < len(body):
        if at + 3 > len(body):
            raise ValueError
        name_size, size = unpack_from("<BH", body, at)
        start = at + 3 + name_size
        if start + size > len(body):
            raise ValueError
        records[body[at + 3 : start].decode()] = body[start : start + size]
        at = start + size
    return records


class Saves:
    def __init__(self, nvm: Nvm | None, appends: bool, unsaved: dict[str, bytes]) -> None:
        """`unsaved` holds changes until they are written. An empty value deletes its record."""
        self._nvm = nvm
        self._appends = appends
        self._unsaved = unsaved
        self._records: dict[str, bytes] = {}
        # Where blank space begins, or 0 if the journal cannot be added to.
        self._end = 0
        self.state = ABSENT if nvm is None else self._read(bytes(nvm[0 : len(nvm)]))

    def get(self, name: str) -> bytes:
        return self._unsaved.get(name, self._records.get(name, b""))

    def put(self, name: str, value: bytes) -> None:
        self._unsaved[name] = value
        if value == self._records.get(name, b""):
            del self._unsaved[name]

    def changed(self) -> bool:
        return bool(self._unsaved)

    def write(self) -> None:
        """Store the changes in one assignment. OSError says why not; they are then still held."""
        nvm = self._nvm
        if nvm is None:
            raise OSError("this board has no save memory")
        records = dict(self._records)
        records.update(self._unsaved)
        start = self._end
        data = _batch(self._unsaved)
        padding = 0
        if not (self._appends and start and start + len(data) <= len(nvm)):
            start = 0
            data = _HEADER + _batch({name: value for name, value in records.items() if value})
            room = len(nvm) - len(data)
            if room < 0:
                raise OSError("the save memory is full")
            # A journal needs blank space after it. A lone batch needs only an end mark.
            padding = room if self._appends else min(room, 2)
        nvm[start : start + len(data) + padding] = data + _ERASED * padding
        self._end = start + len(data)
        self._records = records
        self._unsaved.clear()
        self.state = SOUND

    def _read(self, data: bytes) -> str:
        if _is_blank(data):
            return BLANK
        if not data.startswith(MAGIC):
            cut = any(data[:n] == MAGIC[:n] and _is_blank(data[n:]) for n in (1, 2, 3))
            return LOST if cut else FOREIGN
        if VERSION < data[len(MAGIC)] < 0xFF:
            return NEWER
        at = len(_HEADER)
        while at + 2 <= len(data) and not _is_blank(data[at : at + 2]):
            end = at + 2 + unpack_from("<H", data, at)[0]
            body = data[at:end]
            try:
                if data[end : end + 4] != _checksum(body):
                    raise ValueError
                self._records.update(_unbatch(body))
            except ValueError:
                return TORN if at > len(_HEADER) else LOST
            at = end + 4
        if data[at:] == _ERASED * (len(data) - at):
            self._end = at
        return SOUND if at > len(_HEADER) else LOST


def open_saves(arcade: Arcade) -> Saves:
    return Saves(arcade.device.nvm, arcade.device.nvm_appends, arcade.unsaved)
