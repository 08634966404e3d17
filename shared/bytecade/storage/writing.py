"""Writes the changes to the saves, in one assignment to nvm."""

from __future__ import annotations

from binascii import crc32
from struct import pack, pack_into

from bytecade._marks import belongs_to
from bytecade.buffers import ALL
from bytecade.screen import STRIP_BYTES
from bytecade.storage.saves import (
    CHECKSUM_BYTES,
    ERASED,
    HEADER_BYTES,
    LENGTH_BYTES,
    MAGIC,
    RECORD_HEAD_BYTES,
    SOUND,
    SUSPENDED,
    VERSION,
    Saves,
)

belongs_to("store")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Nvm
    from bytecade.storage.saves import Unsaved

_EAGAIN = 11
_TRIES = 5


def write(nvm: Nvm, appends: bool, unsaved: Unsaved, block: bytearray) -> None:
    """`block` is borrowed. OSError says why nothing was written.

    Whatever could not be written stays in `unsaved`. When room is short, that is suspended games:
    first new ones, then stored ones. Nothing else ever gives way.
    """
    asked = dict(unsaved)
    for tries_left in range(_TRIES - 1, -1, -1):
        try:
            _write(Saves(nvm, unsaved), nvm, appends, block)
            return
        except OSError as error:
            # Another simulator wrote meanwhile.
            overtaken = type(error).__name__ == "BlockingIOError" or error.errno == _EAGAIN
            if not (overtaken and tries_left):
                raise
            # A game that was taken out to make room may no longer be what is stored.
            unsaved.clear()
            unsaved.update(asked)


def _write(saves: Saves, nvm: Nvm, appends: bool, block: bytearray) -> None:
    waiting = _take_out_what_does_not_fit(saves, min(len(nvm), STRIP_BYTES))
    try:
        changed = sorted(saves.unsaved)
        start = saves.end
        has_room = start + _batch_size(saves, changed) <= len(nvm)
        block[ALL] = b""
        if not changed:
            return
        if appends and saves.state == SOUND and has_room and saves.is_filled(start, ERASED):
            _add_batch(block, saves, changed)
        else:
            start = 0
            names = saves.names()
            room = len(nvm) - HEADER_BYTES - _batch_size(saves, names)
            if room < 0:
                raise OSError("the save memory is full")
            block += MAGIC + bytes((VERSION,))
            _add_batch(block, saves, names)
            # A journal needs blank space after it. A lone batch needs only an end mark.
            for _ in range(room if appends else min(room, LENGTH_BYTES)):
                block += ERASED
        nvm[start : start + len(block)] = block
        saves.unsaved.clear()
    finally:
        saves.unsaved.update(waiting)


def _take_out_what_does_not_fit(saves: Saves, room: int) -> Unsaved:
    waiting: Unsaved = {}
    for stored in (False, True):
        for name in reversed(saves.names(SUSPENDED)):
            if HEADER_BYTES + _batch_size(saves, saves.names()) + LENGTH_BYTES <= room:
                return waiting
            if stored:
                waiting[name] = waiting.get(name) or saves.pieces(name)
                saves.unsaved[name] = []
            elif name in saves.unsaved:
                waiting[name] = saves.unsaved.pop(name)
    return waiting


def _batch_size(saves: Saves, names: list[str]) -> int:
    records = sum([RECORD_HEAD_BYTES + len(name.encode()) + saves.size(name) for name in names])
    return LENGTH_BYTES + records + CHECKSUM_BYTES


def _add_batch(block: bytearray, saves: Saves, names: list[str]) -> None:
    start = len(block)
    block += bytes(LENGTH_BYTES)
    for name in names:
        word, pieces = name.encode(), saves.pieces(name)
        block += pack("<BH", len(word), sum(map(len, pieces))) + word
        for piece in pieces:
            block += piece
    pack_into("<H", block, start, len(block) - start - LENGTH_BYTES)
    block += pack("<I", crc32(memoryview(block)[start:]))
