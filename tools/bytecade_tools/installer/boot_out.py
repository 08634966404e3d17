"""What a drive says about its board and its CircuitPython."""

from __future__ import annotations

import re

from bytecade_tools.installer import InstallError
from bytecade_tools.installer.manifest import lines

NAME = "boot_out.txt"
BOOTLOADER = "INFO_UF2.TXT"

_OLDEST = 9
_NEWEST_KNOWN = 10
_VERSION = re.compile(r"Adafruit CircuitPython ((\d+)\.(\d+)\.(\d+)\S*)")
_BOARD_ID = re.compile(r"^Board ID: *(\S+)")
_TO_THE_BOOTLOADER = (
    "To reach the bootloader, press reset twice quickly, or on an RP2040 or RP2350 hold BOOT "
    "(on a PicoSystem, X) while switching on."
)


class Firmware:
    def __init__(self, board_id: str, version: str, major: int) -> None:
        self.board_id = board_id
        self.version = version
        self.warning = ""
        if major > _NEWEST_KNOWN:
            self.warning = (
                f"CircuitPython {version} is newer than any that Bytecade was tried on. If the "
                f"board says that the files are incompatible, use CircuitPython {_NEWEST_KNOWN}."
            )


def _download_page(board_id: str) -> str:
    return "https://circuitpython.org/" + (f"board/{board_id}/" if board_id else "downloads")


def identify(
    place: str, boot_out: bytes | None, bootloader: bytes | None, expected_board: str = ""
) -> Firmware:
    """From the contents of `NAME` and `BOOTLOADER`. `place` is what messages call the drive."""
    if boot_out is None and bootloader is not None:
        raise InstallError(
            f"{place} is a bootloader ({''.join(lines(bootloader)[:1])}), not CircuitPython. "
            + f"Copy the UF2 from {_download_page(expected_board)} onto it, then try again."
        )
    said = lines(boot_out or b"")
    versions = [found for found in map(_VERSION.search, said) if found]
    if not versions:
        raise InstallError(
            f"{place} is not a CircuitPython drive: no {NAME} there names a version. "
            + "Reset the board, and choose its CIRCUITPY drive."
        )
    version = versions[0].group(1)
    numbers = [int(versions[0].group(group)) for group in (2, 3, 4)]
    board_id = "".join([found.group(1) for found in map(_BOARD_ID.match, said) if found][:1])
    update = f"Update it from {_download_page(board_id or expected_board)} . {_TO_THE_BOOTLOADER}"
    if numbers[0] < _OLDEST:
        raise InstallError(
            f"{place} has CircuitPython {version}, and Bytecade needs {_OLDEST} or later. {update}"
        )
    if numbers == [9, 2, 0] and any("rp2350" in line.lower() for line in said):
        raise InstallError(f"CircuitPython {version} crashes this chip on saving. {update}")
    return Firmware(board_id, version, numbers[0])
