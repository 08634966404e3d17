"""`microcontroller.nvm`, as each family of chips writes it."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bytecade_firmware.save_file import read_padded, replace
from bytecade_sim.user_files import UserError

# Size, and what a blank byte reads.
KINDS = {"rp2": (4096, b"\xff"), "samd51": (8192, b"\xff"), "esp": (8192, b"\x00")}

_LOCK_SECONDS = 2


def save_path(given: Path) -> Path:
    """With links followed, so that a write keeps them and every window takes the same lock."""
    path = Path(os.path.realpath(given))
    if path.is_dir():
        raise UserError(f"{given}: expected a save file, not a directory")
    if os.path.lexists(path) and not (path.is_file() and os.access(path, os.R_OK)):
        raise UserError(f"{given}: expected a save file that can be read, or a name for a new one")
    return path


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    # It is slow to import, and most runs never save.
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        # This kind leaves no file behind, and is taken over if its process has died.
        with filelock.SoftFileLock(f"{path}.lock", timeout=_LOCK_SECONDS):
            yield
    except filelock.Timeout:
        raise OSError(errno.EBUSY, "Another window is holding the save file") from None


class Nvm:
    """Several windows may share its file. A reader starts at offset 0, and if the file changes
    after that, its write raises BlockingIOError and it must read again."""

    def __init__(self, kind: str, path: Path | None = None) -> None:
        self.kind = kind
        size, self._blank = KINDS[kind]
        self.data = bytearray(self._blank * size)
        self.reads = self.writes = self.erases = 0
        self.on_write: Callable[[int, bytes], None] = lambda start, data: None
        self._path = path
        self._refresh()
        self._stale = False

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, span: slice) -> bytearray:
        self.reads += 1
        self._refresh()
        if span.indices(len(self.data))[0] == 0:
            self._stale = False
        return self.data[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        start, stop, _ = span.indices(len(self.data))
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        self.on_write(start, bytes(data))
        if self._path is not None:
            self._store(self._path, self.data[:start] + data + self.data[stop:])
        self.writes += 1
        self.erases += not self.appends(start, stop)
        self.data[start:stop] = data

    def _refresh(self) -> None:
        if self._path is not None:
            found = read_padded(str(self._path), len(self.data), self._blank)
            if found != self.data:
                self.data[:] = found
                self._stale = True

    def _store(self, path: Path, data: bytearray) -> None:
        with _locked(path):
            self._refresh()
            if self._stale:
                raise BlockingIOError(errno.EAGAIN, "Another window has just saved")
            # Whatever the file holds beyond this board's nvm is another board's, and is kept.
            rest = path.read_bytes()[len(data) :] if path.exists() else b""
            replace(str(path), data + rest)

    def cuts(self, start: int, data: bytes) -> Iterator[bytes]:
        """What a power cut could leave, at each byte of this write."""
        old = bytes(self.data)
        new = old[:start] + data + old[start + len(data) :]
        blank = self._blank * len(old)
        yield old
        if self.appends(start, start + len(data)):
            yield from (new[:at] + old[at:] for at in range(start, start + len(data) + 1))
        elif self.kind == "esp":
            # The old blob is deleted, and the new one counts only once it is whole.
            yield from (blank, new)
        else:
            yield from (blank[:at] + old[at:] for at in range(len(old)))
            yield from (new[:at] + blank[at:] for at in range(len(old) + 1))

    def appends(self, start: int, stop: int) -> bool:
        return self.kind == "rp2" and self.data[start:stop] == b"\xff" * (stop - start)
