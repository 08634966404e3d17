"""A drive's files as a FAT image, for the emulator's flash."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from bytecade_sim.user_files import UserError
from bytecade_tools.build import Files

_KIB = 1024


def image(files: Files) -> bytes:
    if not (shutil.which("mformat") and shutil.which("mcopy")):
        raise UserError("--firmware needs mtools, to make the emulated drive: install that package")
    with TemporaryDirectory() as scratch:
        folder, disk = Path(scratch, "files"), Path(scratch, "drive.img")
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        shape = ["-T", str(2 * _KIB), "-h", "1", "-s", "32", "-c", "4"]
        subprocess.run(["mformat", "-C", "-i", disk, *shape, "-v", "CIRCUITPY", "::"], check=True)
        subprocess.run(["mcopy", "-s", "-i", disk, *sorted(folder.iterdir()), "::"], check=True)
        return disk.read_bytes()
