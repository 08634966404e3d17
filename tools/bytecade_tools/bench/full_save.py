"""As full a save as the first release could write, in its format, which every release opens."""

import struct
from binascii import crc32
from dataclasses import replace
from itertools import count, product

from bytecade_tools import boards
from bytecade_tools.bench.workloads import WORKLOADS

_FULLEST_BYTES = 3877
_HEADER = b"BCAD\x01"
_LENGTH, _CHECKSUM = struct.Struct("<H"), struct.Struct("<I")
_TABLES = [
    *product(["blocks"], ["modern", "classic", "ladder"], "endless lines points timed dig".split()),
    *product(["pit"], ["flat", "basic", "extended"]),
    ("snake",),
]
# Low, so that any game earns a place.
_FIVE_SCORES = struct.pack("<3sI", b"AAA", 1) * 5


def _record(name: str, value: bytes) -> bytes:
    return struct.pack("<BH", len(name), len(value)) + name.encode() + value


def _journal(records: bytes) -> bytes:
    batch = _LENGTH.pack(len(records)) + records
    return _HEADER + batch + _CHECKSUM.pack(crc32(batch))


def save_of(records: dict[str, bytes]) -> bytes:
    return _journal(b"".join(_record(name, value) for name, value in records.items()))


def full_save(board_id: str, initials: bytes = b"AAA") -> bytes:
    """Every score table, a suspended match of four, and a later release's tables for the rest."""
    match = next(workload for workload in WORKLOADS if "players" in workload.options)
    suspended = replace(match, input="wait").compiled(boards.profile(board_id))[2]
    records = _record("suspended", suspended) + _record("initials", initials)
    records += b"".join(_record(" ".join(["scores", *words]), _FIVE_SCORES) for words in _TABLES)
    room = _FULLEST_BYTES - len(_HEADER) - _LENGTH.size - _CHECKSUM.size
    for number in count():
        extra = _record(f"scores later {number}", _FIVE_SCORES)
        if len(records) + len(extra) > room:
            break
        records += extra
    return _journal(records)
