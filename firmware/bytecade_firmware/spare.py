"""Writes the spare copy of the save, and no other byte of the drive.

Closing or flushing a file rewrites its directory, and a power cut then takes whatever else lies in
those 4 KB of flash. So the spare is written in place, and stays open.
"""

from __future__ import annotations

import gc
import os
import sys

from bytecade_firmware.spare_layout import (
    ARMED,
    COPY_AT,
    FILE,
    FILE_BYTES,
    FILES,
    FLAG_AT,
    WORD_AT,
    WORD_LEFT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO, Literal

    from bytecade.shell.ports import Bytes
    from bytecade.storage.saves import Nvm
    from bytecade_firmware.guarded_nvm import GuardedNvm

_SECTOR_BYTES = 512
_PIECE_BYTES = 128
_BLANK_BYTES = 10
_SAMD51_FLASH_BYTES = 1 << 20
# Of a save that is one batch: where its records' length is, and how much there is besides them.
_LENGTH_AT = 5
_FRAMING_BYTES = 13
_SPENT = b"\0\0\0\0"
# For reading alone, CircuitPython makes a map of a file's fragments. This is its size for one.
_MAP_OF_ONE_BYTES = 48
# The save itself is still to be written, whatever goes wrong with its spare.
_FAILURES = (OSError, RuntimeError, ImportError, MemoryError)


def write(guard: GuardedNvm, span: slice, data: Bytes) -> None:
    is_kept = False
    try:
        if guard.may_be_armed:
            _disarm_any(guard)
        if not span.start:
            _keep(guard, memoryview(data), len(data))
            is_kept = True
    except ImportError:
        # This is not CircuitPython, or has no drive that it could write to.
        pass
    except _FAILURES as error:
        print("Bytecade saves without its spare:", repr(error))
    guard.nvm[span] = data
    if is_kept and guard.nvm_appends:
        try:
            _set_flag(guard, _SPENT)
        except _FAILURES:
            # The next write tries again.
            pass


def leave_word(guard: GuardedNvm) -> None:
    """On battery Bytecade now ends with a reset, so tell the next start to run the program."""
    import supervisor

    if supervisor.runtime.usb_connected:
        return
    nvm = guard.nvm
    end = WORD_AT + len(WORD_LEFT)
    if guard.nvm_appends:
        # No batch ends with so many blank bytes.
        if nvm[end - _BLANK_BYTES : end] != b"\xff" * _BLANK_BYTES:
            return
    elif int.from_bytes(nvm[_LENGTH_AT : _LENGTH_AT + 2], "little") > WORD_AT - _FRAMING_BYTES:
        return
    else:
        try:
            _keep(guard, nvm, _SECTOR_BYTES)
        except _FAILURES:
            return
    nvm[WORD_AT:end] = WORD_LEFT


def _keep(guard: GuardedNvm, save: memoryview | Nvm, step: int) -> None:
    file = _file(guard)
    # CircuitPython may take a sector that a cut left half erased for a blank one, but only once.
    for _ in range(2):
        file.seek(COPY_AT)
        for at in range(0, len(save), step):
            file.write(save[at : at + step])
        _push(file)
        if _holds(file, save):
            if guard.nvm_appends:
                _set_flag(guard, ARMED)
            return
    raise OSError("it did not read back")


def _holds(file: BinaryIO, save: memoryview | Nvm) -> bool:
    file.seek(COPY_AT)
    for at in range(0, len(save), _PIECE_BYTES):
        piece = bytes(save[at : at + _PIECE_BYTES])
        if file.read(len(piece)) != piece:
            return False
    return True


def _disarm_any(guard: GuardedNvm) -> None:
    for number in range(1, FILES + 1):
        with open(FILE % number, "rb") as file:
            file.seek(FLAG_AT)
            if file.read(len(ARMED)) == ARMED:
                _set_flag(guard, _SPENT)
    guard.may_be_armed = False


def _set_flag(guard: GuardedNvm, flag: bytes) -> None:
    guard.may_be_armed = True
    file = _file(guard)
    file.seek(FLAG_AT)
    file.write(flag)
    _push(file)
    guard.may_be_armed = flag == ARMED


def _push(file: BinaryIO) -> None:
    """The file system holds one sector back until it needs another, and the driver a block."""
    file.seek(0)
    file.read(1)
    os.sync()


def _file(guard: GuardedNvm) -> BinaryIO:
    import atexit

    import supervisor

    if not supervisor.runtime.autoreload:
        raise OSError("with auto-reload off, a computer could move it while it is open")
    if guard.file is None:
        if not _is_erased_in_4_kb():
            raise OSError("this drive may be erased in larger blocks than it is padded for")
        file = _first_in_one_piece()
        atexit.register(guard.at_end)
        guard.file = file
    return guard.file


def _is_erased_in_4_kb() -> bool:
    """A SAMD51's is, unless it is in the chip's own flash, which has less room."""
    if sys.platform.startswith("MicroChip SAM"):
        block_bytes, _, blocks = os.statvfs("/")[:3]
        return block_bytes * blocks > _SAMD51_FLASH_BYTES
    return sys.platform in ("RP2040", "RP2350", "Espressif")


def _first_in_one_piece() -> BinaryIO:
    """At the end of a fragment, an erase would take part of another file."""
    for number in range(1, FILES + 1):
        reader, with_map = _open_and_weigh(FILE % number, "rb")
        with reader:
            size = reader.seek(0, 2)
        writer, without_map = _open_to_write(FILE % number)
        if size == FILE_BYTES and with_map - without_map == _MAP_OF_ONE_BYTES:
            return writer
        # Nothing has been written, so this writes nothing.
        writer.close()
    raise OSError("each one is in fragments")


def _open_and_weigh(path: str, mode: Literal["rb", "r+b"]) -> tuple[BinaryIO, int]:
    """Also the heap that it took, which is the only sign of how a file lies on the drive."""
    gc.disable()
    try:
        before: int = gc.mem_alloc()  # type: ignore[attr-defined]
        file = open(path, mode)
        after: int = gc.mem_alloc()  # type: ignore[attr-defined]
    finally:
        gc.enable()
    return file, after - before


def _open_to_write(path: str) -> tuple[BinaryIO, int]:
    """The drive is Python's only for this moment. An open file can still be written after it."""
    import storage

    drive = storage.getmount("/")
    if not drive.readonly:
        return _open_and_weigh(path, "r+b")
    mount: Callable[[bool, bool], None] = drive.mount  # type: ignore[assignment]
    # CircuitPython 10 allows this while a computer has the drive. On 9 it does nothing, and its
    # opposite would do harm.
    mount(False, False)
    by_remount = drive.readonly
    if by_remount:
        storage.remount("/", False)
    try:
        return _open_and_weigh(path, "r+b")
    finally:
        if by_remount:
            storage.remount("/", True)
        else:
            mount(True, False)
