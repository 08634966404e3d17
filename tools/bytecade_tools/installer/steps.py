"""The few things that are ever done to a drive, and the doing of them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class FileSystem(Protocol):
        """Paths are from the drive's root, with `/`, spelt as they are listed. Faults are OSError.

        It is asynchronous because a browser's is. A `write` or `move` that is cut short may leave
        an empty file where there was none, a swap file beside it, or both ends of the move.
        """

        async def entries(self, folder: str) -> list[tuple[str, str]]:
            """Each name, and whether it is a FILE, a FOLDER or a LINK."""

        async def read(self, path: str) -> bytes: ...
        async def write(self, path: str, data: bytes) -> None: ...
        async def move(self, path: str, new_path: str) -> None: ...
        async def make_folder(self, path: str) -> None: ...
        async def remove(self, path: str) -> None:
            """A file, or an empty folder."""

        async def sync(self) -> None:
            """Return once the cable could be pulled."""


FILE, FOLDER, LINK = "file", "folder", "link"
WRITE, MOVE, MAKE_FOLDER, REMOVE, SYNC = "write", "move", "make folder", "remove", "sync"
# What `write` adds to a name while the file is arriving: on a desktop, and in Chrome.
SWAP, BROWSER_SWAP = ".bytecade-part", ".crswap"
# A name takes up to four directory entries of 32 bytes.
_ENTRY_BYTES = 128


class Step:
    def __init__(
        self, action: str, path: str = "", data: bytes | None = None, to: str = "", frees: int = 0
    ) -> None:
        self.action = action
        self.path = path
        self.data = data
        self.to = to
        self.frees = frees


def clusters_needed(steps: list[Step], cluster: int) -> int:
    """The most that are in use at any moment, beyond those in use now."""
    used = most = names = 0
    for step in steps:
        if step.action == WRITE:
            used += -(-len(step.data or b"") // cluster)
        used += step.action == MAKE_FOLDER
        names += step.action in (WRITE, MOVE, MAKE_FOLDER) and not step.frees
        most = max(most, used)
        used -= -(-step.frees // cluster)
    return most + -(-names * _ENTRY_BYTES // cluster)


async def carry_out(
    steps: list[Step], drive: FileSystem, progress: Callable[[int, int], object]
) -> None:
    for number, step in enumerate(steps, 1):
        if step.action == WRITE:
            await drive.write(step.path, step.data or b"")
            if await drive.read(step.path) != step.data:
                await drive.remove(step.path)
                raise OSError(f"{step.path} did not read back as it was written")
        elif step.action == MOVE:
            await drive.move(step.path, step.to)
            if step.data is not None and await drive.read(step.to) != step.data:
                # This may be the only copy left.
                await drive.write(step.to, step.data)
                raise OSError(f"{step.to} did not read back as it was moved")
        elif step.action == MAKE_FOLDER:
            await drive.make_folder(step.path)
        elif step.action == REMOVE:
            await drive.remove(step.path)
        else:
            await drive.sync()
        progress(number, len(steps))
