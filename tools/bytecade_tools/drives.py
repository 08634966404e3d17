"""Finds CircuitPython drives, and asks the system about them."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

import psutil

from bytecade_sim.user_files import UserError
from bytecade_tools.installer import boot_out

_FAT = ("vfat", "fat", "fat12", "fat16", "fat32", "msdos", "fuseblk", "drvfs", "9p", "lifs")
# ChromeOS shows the drives that are shared with Linux as folders here, not as mounts.
CHROMEOS = Path("/mnt/chromeos/removable")


def child(folder: Path, name: str) -> Path:
    """`folder / name`, in whatever letter case it already has there, as on FAT."""
    if not (folder / name).exists() and folder.is_dir():
        for entry in folder.iterdir():
            if entry.name.lower() == name.lower():
                return entry
    return folder / name


def find() -> list[Path]:
    """By contents, since a drive may have any name. Bootloaders count if nothing else does."""
    disks = psutil.disk_partitions(all=True)
    mounts = {Path(disk.mountpoint) for disk in disks if disk.fstype.lower() in _FAT}
    places = sorted(mounts | set(CHROMEOS.glob("*")))
    for marker in (boot_out.NAME, boot_out.BOOTLOADER):
        if found := [place for place in places if os.path.isfile(place / marker)]:
            return found
    return []


def identify(path: Path, expected_board: str) -> boot_out.Firmware:
    if not path.is_dir():
        raise UserError(f"{path} is not a folder. Plug the board in, and give its drive's path.")
    files = (child(path, name) for name in (boot_out.NAME, boot_out.BOOTLOADER))
    said, bootloader = (file.read_bytes() if file.is_file() else None for file in files)
    return boot_out.identify(str(path), said, bootloader, expected_board)


def is_whole_drive(path: Path) -> bool:
    return os.path.ismount(path.resolve()) or path.resolve().parent == CHROMEOS


def is_read_only(path: Path) -> bool:
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def room(path: Path) -> tuple[int, int]:
    """The bytes in a cluster, and how many clusters are free."""
    if sys.platform == "win32":
        sectors, size, free, total = (ctypes.c_ulong() for _ in range(4))
        root = ctypes.c_wchar_p(path.resolve().anchor)
        ctypes.windll.kernel32.GetDiskFreeSpaceW(
            root, *map(ctypes.byref, (sectors, size, free, total))
        )
        cluster = sectors.value * size.value or 4096
    else:
        cluster = os.statvfs(path).f_frsize
    return cluster, shutil.disk_usage(path).free // cluster
