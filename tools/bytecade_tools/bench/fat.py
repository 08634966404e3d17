"""FAT images for the emulator's flash, made and examined by mtools and dosfstools."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bytecade_sim.user_files import UserError
from bytecade_tools.build import Files

_KIB = 1024
# CircuitPython's drives do not have a whole number of tracks.
_SETTINGS = {"MTOOLS_SKIP_CHECK": "1"}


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


def image(files: Files) -> bytes:
    with opened(b"") as disk:
        shape = ["-T", str(2 * _KIB), "-h", "1", "-s", "32", "-c", "4"]
        disk.tool("mformat", "-C", *shape, "-v", "CIRCUITPY", "::")
        disk.add(files)
        return disk.path.read_bytes()
