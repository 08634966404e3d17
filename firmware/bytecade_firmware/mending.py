"""At the start, puts the spare copy back if the power went while nvm was being rewritten."""

from __future__ import annotations

import os
from struct import unpack

from bytecade._marks import belongs_to
from bytecade_firmware.spare_layout import (
    ARMED,
    COPY_AT,
    FILE,
    FILES,
    FLAG_AT,
    FOLDER,
    WORD_AT,
    WORD_LEFT,
    WORD_TAKEN,
)

belongs_to("boot")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Nvm

# As in docs/formats.md. The engine is about to open the save, which is too slow to do twice.
_MAGIC = b"BCAD"
_HEADER_BYTES = 5
_LENGTH_BYTES = 2
_CHECKSUM_BYTES = 4
_END_MARK = b"\xff\xff"
_PIECE_BYTES = 256


def has_spare() -> bool:
    try:
        return bool(os.listdir(FOLDER))
    except OSError:
        return False


def mend(nvm: Nvm, appends: bool) -> bool:
    """Returns whether Bytecade reset the board so as to run the owner's program."""
    end = _sound_until(nvm)
    if end and nvm[end : end + _LENGTH_BYTES] in (_END_MARK, b"\0\0", b"\xff", b""):
        wants_program = nvm[WORD_AT : WORD_AT + len(WORD_LEFT)] == WORD_LEFT and end < WORD_AT
        if wants_program:
            nvm[WORD_AT : WORD_AT + len(WORD_TAKEN)] = WORD_TAKEN
        return wants_program
    for number in range(1, FILES + 1):
        copy, is_armed = _read(number, len(nvm))
        size = _sound_until(copy)
        if size:
            # After a sound batch, a bad one is a cut in adding it, and the copy is older.
            if is_armed or (not end and _may_have_been(nvm, copy[:_HEADER_BYTES])):
                blank_until = len(nvm) if appends else min(size + _LENGTH_BYTES, len(nvm))
                copy[size:] = b"\xff" * (blank_until - size)
                nvm[:blank_until] = copy
            break
    return False


def _read(number: int, size: int) -> tuple[bytearray, bool]:
    try:
        with open(FILE % number, "rb") as file:
            file.seek(COPY_AT)
            if file.read(len(_MAGIC)) == _MAGIC:
                file.seek(FLAG_AT)
                is_armed = file.read(len(ARMED)) == ARMED
                file.seek(COPY_AT)
                copy = bytearray(size)
                file.readinto(copy)
                return copy, is_armed
    except OSError:
        pass
    return bytearray(), False


def _may_have_been(nvm: Nvm, header: bytearray) -> bool:
    """Or else it is another program's. Erasing only sets bits, but an ESP32 reads all zeros."""
    if all(found & wanted == wanted for found, wanted in zip(nvm[:_HEADER_BYTES], header)):
        return True
    return not any(any(nvm[at : at + _PIECE_BYTES]) for at in range(0, len(nvm), _PIECE_BYTES))


def _sound_until(save: Nvm | bytearray) -> int:
    """Where the sound batches at its start end, or 0 if there is none."""
    from binascii import crc32

    at = _HEADER_BYTES
    while at + _LENGTH_BYTES <= len(save):
        end = at + _LENGTH_BYTES + unpack("<H", save[at : at + _LENGTH_BYTES])[0]
        if end + _CHECKSUM_BYTES > len(save):
            break
        crc = 0
        for start in range(at, end, _PIECE_BYTES):
            crc = crc32(save[start : min(start + _PIECE_BYTES, end)], crc)
        if crc != unpack("<I", save[end : end + _CHECKSUM_BYTES])[0]:
            break
        at = end + _CHECKSUM_BYTES
    return at if at > _HEADER_BYTES else 0
