"""Finds CircuitPython drives, and reads what they say about themselves."""

import ctypes
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from bytecade_sim.user_files import UserError

_FAT = ("vfat", "fat", "fat12", "fat16", "fat32", "msdos", "fuseblk", "drvfs", "9p", "lifs")
_BOOT_OUT = "boot_out.txt"
_BOOTLOADER = "INFO_UF2.TXT"
_VERSION = re.compile(r"Adafruit CircuitPython ((\d+)\.(\d+)\.(\d+)\S*)")
_BOARD_ID = re.compile(r"^\s*Board ID:\s*(\S+)", re.MULTILINE)
_OLDEST = 9


@dataclass(frozen=True)
class Drive:
    path: Path
    board_id: str
    version: str
    numbers: tuple[int, ...]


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
    mounts = sorted({Path(disk.mountpoint) for disk in disks if disk.fstype.lower() in _FAT})
    for marker in (_BOOT_OUT, _BOOTLOADER):
        if found := [mount for mount in mounts if os.path.isfile(mount / marker)]:
            return found
    return []


def _download_page(board_id: str) -> str:
    return "https://circuitpython.org/" + (f"board/{board_id}/" if board_id else "downloads")


def read(path: Path, expected_board: str) -> Drive:
    if not path.is_dir():
        raise UserError(f"{path} is not a folder. Plug the board in, and give its drive's path.")
    boot_out = child(path, _BOOT_OUT)
    if not boot_out.is_file() and child(path, _BOOTLOADER).is_file():
        said = child(path, _BOOTLOADER).read_text(errors="replace").strip().partition("\n")[0]
        raise UserError(
            f"{path} is a bootloader ({said.strip()}), not CircuitPython. "
            f"Copy the UF2 from {_download_page(expected_board)} onto it, then try again."
        )
    text = boot_out.read_text("utf-8", errors="replace") if boot_out.is_file() else ""
    version = _VERSION.search(text)
    if version is None:
        raise UserError(
            f"{path} is not a CircuitPython drive: no {_BOOT_OUT} there names a version. "
            "Reset the board, and give the path of its CIRCUITPY drive."
        )
    board_id = found[1] if (found := _BOARD_ID.search(text)) else ""
    drive = Drive(path, board_id, version[1], tuple(map(int, version.groups()[1:])))
    page = _download_page(board_id or expected_board)
    if drive.numbers[0] < _OLDEST:
        raise UserError(
            f"{path} has CircuitPython {drive.version}, and Bytecade needs {_OLDEST} or later. "
            f"Update it from {page}"
        )
    if drive.numbers == (9, 2, 0) and "rp2350" in text.lower():
        raise UserError(
            f"CircuitPython {drive.version} crashes this chip on saving. Update it from {page}"
        )
    return drive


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
