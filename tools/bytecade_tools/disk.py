"""A mounted drive, or any folder, as the installer's `FileSystem`.

On FAT under Linux a rename makes an entry with no size, which is filled in up to half a minute
later, and reads come from the cache. So each change is flushed, and the cache is dropped.
"""

import ctypes
import errno
import os
import sys
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar, cast

from bytecade_tools import drives
from bytecade_tools.installer.steps import FILE, FOLDER, LINK, SWAP
from bytecade_tools.installer.tree import shadow

# CircuitPython holds the last block that it was sent for a second before it writes it.
_BOARD_CACHE_SECONDS = 1.5
_CANNOT_FLUSH = (errno.EINVAL, errno.ENOTSUP, errno.EBADF)
# Windows opens a folder only with this flag, which `os` does not name.
_O_OBTAIN_DIR = 0x2000

_Result = TypeVar("_Result")


def finish(work: Coroutine[None, None, _Result]) -> _Result:
    """A `Disk` never waits, so it needs no event loop, which would hold Ctrl-C back."""
    try:
        work.send(None)
    except StopIteration as stop:
        return cast(_Result, stop.value)
    raise RuntimeError("something waited")


@contextmanager
def _opened(path: Path, flags: int = 0) -> Iterator[int]:
    # Windows flushes only what is open for writing.
    descriptor = os.open(path, flags | (os.O_RDWR if sys.platform == "win32" else os.O_RDONLY))
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _flush(*paths: Path) -> None:
    for path in paths:
        if path.is_symlink():
            continue
        if sys.platform == "win32" and (path.is_dir() or drives.is_read_only(path)):
            continue
        with _opened(path) as descriptor:
            try:
                os.fsync(descriptor)
            except OSError as error:
                # Some file systems cannot flush a folder. Any other failure is a failed write.
                if not (path.is_dir() and error.errno in _CANNOT_FLUSH):
                    raise


def _kind(entry: os.DirEntry[str]) -> str:
    if entry.is_dir(follow_symlinks=False):
        return FOLDER
    return FILE if entry.is_file(follow_symlinks=False) else LINK


class Disk:
    def __init__(self, root: Path) -> None:
        self._root = root

    @contextmanager
    def _without_attributes(self, path: str) -> Iterator[None]:
        """macOS gives them to whatever is made, and each would waste a cluster."""
        attributes = self._root / shadow(path)
        had_attributes = os.path.lexists(attributes)
        yield
        if not had_attributes:
            attributes.unlink(missing_ok=True)

    async def entries(self, folder: str) -> list[tuple[str, str]]:
        with os.scandir(self._root / folder) as entries:
            return [(entry.name, _kind(entry)) for entry in entries]

    async def read(self, path: str) -> bytes:
        with (self._root / path).open("rb") as file:
            if hasattr(os, "posix_fadvise"):
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()

    async def write(self, path: str, data: bytes) -> None:
        swap = self._root / (path + SWAP)
        with self._without_attributes(path):
            file = swap.open("xb")
            try:
                with file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                await self.move(path + SWAP, path)
            finally:
                with suppress(OSError):
                    swap.unlink()

    async def move(self, path: str, new_path: str) -> None:
        old, new = self._root / path, self._root / new_path
        os.replace(old, new)
        _flush(new, *dict.fromkeys([new.parent, old.parent]))

    async def make_folder(self, path: str) -> None:
        with self._without_attributes(path):
            (self._root / path).mkdir()
        _flush(self._root / path, (self._root / path).parent)

    async def remove(self, path: str) -> None:
        place = self._root / path
        if place.is_dir() and not place.is_symlink():
            place.rmdir()
        else:
            # macOS removes a file's attributes along with it.
            place.unlink(missing_ok=True)
        _flush(place.parent)

    async def sync(self) -> None:
        _flush(self._root)
        if not drives.is_whole_drive(self._root):
            return
        if sys.platform == "linux":
            with _opened(self._root) as descriptor:
                if ctypes.CDLL(None, use_errno=True).syncfs(descriptor):
                    raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        elif sys.platform == "win32":
            # Flushing its root flushes a whole volume, and so the last removal too.
            with suppress(PermissionError), _opened(self._root, _O_OBTAIN_DIR) as descriptor:
                os.fsync(descriptor)
        else:
            os.sync()
        time.sleep(_BOARD_CACHE_SECONDS)
