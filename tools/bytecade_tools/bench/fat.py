"""FAT images for the emulator's flash, made and examined by mtools and dosfstools."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bytecade_sim.user_files import UserError
from bytecade_tools.build import Files
from bytecade_tools.installer.steps import FILE, FOLDER, SWAP

_KIB = 1024
# CircuitPython's drives do not have a whole number of tracks.
_SETTINGS = {"MTOOLS_SKIP_CHECK": "1", "LC_ALL": "C.UTF-8"}


class Disk:
    """A drive's image, as a computer sees it."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self.path = scratch / "drive.img"

    def tool(self, name: str, *arguments: str | Path) -> str:
        command = [_find(name, "mtools"), "-i", self.path, *arguments]
        done = subprocess.run(command, env=os.environ | _SETTINGS, capture_output=True, text=True)
        if done.returncode:
            raise OSError(f"{name}: {done.stderr.strip()}")
        return done.stdout

    def add(self, files: Files) -> None:
        with TemporaryDirectory(dir=self._scratch) as folder:
            for name, data in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(data)
            self.tool("mcopy", "-s", "-o", *sorted(Path(folder).iterdir()), "::")

    def files(self) -> Files:
        with TemporaryDirectory(dir=self._scratch) as folder:
            self.tool("mcopy", "-s", "::*", folder)
            paths = [path for path in Path(folder).rglob("*") if path.is_file()]
            return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    def fragments(self, path: str) -> int:
        return self.tool("mshowfat", "::" + path).count("<")

    def faults(self) -> str:
        """What `fsck.fat` finds."""
        command: list[str | Path] = [_find("fsck.fat", "dosfstools"), "-n", self.path]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        return " ".join(done.stdout.splitlines()[1:4]) if done.returncode else ""


class Mounted:
    """A `Disk` as the installer's `FileSystem`. As `flash` does, it writes and then renames."""

    def __init__(self, disk: Disk, on_change: Callable[[], object] = int) -> None:
        self._disk = disk
        self._on_change = on_change
        self._copy = disk.path.with_name("copy")

    async def entries(self, folder: str) -> list[tuple[str, str]]:
        paths = self._disk.tool("mdir", "-b", "-a", f"::/{folder}").splitlines()
        return [(p.rstrip("/").rpartition("/")[2], FOLDER if p[-1] == "/" else FILE) for p in paths]

    async def read(self, path: str) -> bytes:
        self._disk.tool("mcopy", "-n", f"::/{path}", self._copy)
        return self._copy.read_bytes()

    async def write(self, path: str, data: bytes) -> None:
        self._copy.write_bytes(data)
        self._change("mcopy", "-D", "s", self._copy, f"::/{path}{SWAP}")
        await self.move(path + SWAP, path)

    async def move(self, path: str, new_path: str) -> None:
        self._change("mmove", "-D", "o", f"::/{path}", f"::/{new_path}")

    async def make_folder(self, path: str) -> None:
        self._change("mmd", "-D", "s", f"::/{path}")

    async def remove(self, path: str) -> None:
        folder, _, name = path.rpartition("/")
        self._change(
            "mrd" if (name, FOLDER) in await self.entries(folder) else "mdel", f"::/{path}"
        )

    async def sync(self) -> None:
        """Each change is in the image at once."""

    def _change(self, name: str, *arguments: str | Path) -> None:
        self._disk.tool(name, *arguments)
        self._on_change()


def _find(name: str, package: str) -> str:
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    if not found:
        raise UserError(f"--firmware needs {package}, for the emulated drive: install that package")
    return found


@contextmanager
def opened(contents: bytes) -> Iterator[Disk]:
    with TemporaryDirectory() as scratch:
        disk = Disk(Path(scratch))
        disk.path.write_bytes(contents)
        yield disk


def image(files: Files, kilobytes: int = _KIB) -> bytes:
    with opened(b"") as disk:
        shape = ["-T", str(2 * kilobytes), "-h", "1", "-s", "32", "-c", "4"]
        disk.tool("mformat", "-C", *shape, "-v", "CIRCUITPY", "::")
        disk.add(files)
        return disk.path.read_bytes()
