"""Reads a CircuitPython UF2, and recognises the board that it is for."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bytecade_sim.user_files import UserError

Chip = Literal["samd51", "rp2040"]

_BLOCK_BYTES = 512
_HEADER = struct.Struct("<8sIII12x")
_MAGIC = b"UF2\nWQ]\x9e"
_NOT_FOR_FLASH = 1
_MOST_PAYLOAD = 476
_BLOCK_COUNT = struct.Struct("<24xI")
_BANNER = re.compile(rb"Adafruit CircuitPython ([ -~]+?) on [\d-]+; ([ -~]+?) with ")
_OLDEST_VERSION = 9
# By the name in the firmware's banner.
_BOARDS: dict[str, tuple[str, Chip]] = {
    "Adafruit Pybadge": ("pybadge", "samd51"),
    "Adafruit PyGamer": ("pygamer", "samd51"),
    "Seeeduino Wio Terminal": ("seeeduino_wio_terminal", "samd51"),
    "Pimoroni PicoSystem": ("pimoroni_picosystem", "rp2040"),
}
# Where a program may lie: past the bootloader and short of the saves.
_PROGRAM = {"samd51": range(0x4000, 0x7E000), "rp2040": range(0x10000000, 0x100FF000)}
_EXPECTED = "a CircuitPython UF2 for the PyBadge, PyGamer, Wio Terminal or PicoSystem"


@dataclass(frozen=True)
class Firmware:
    board_id: str
    chip: Chip
    version: str
    blocks: dict[int, bytes]
    """What goes into flash, by address."""


def read(path: Path) -> Firmware:
    try:
        return _recognised(_blocks(path.read_bytes()))
    except ValueError as error:
        raise UserError(f"{path}: {error}; expected {_EXPECTED}") from None


def _blocks(data: bytes) -> dict[int, bytes]:
    if not data.startswith(_MAGIC):
        raise ValueError("this is not a UF2 file")
    count, rest = divmod(len(data), _BLOCK_BYTES)
    if rest or count < _BLOCK_COUNT.unpack_from(data)[0]:
        raise ValueError("the file is cut short")
    blocks = {}
    for at in range(0, len(data), _BLOCK_BYTES):
        magic, flags, address, size = _HEADER.unpack_from(data, at)
        if magic != _MAGIC or size > _MOST_PAYLOAD:
            raise ValueError(f"the file is damaged at byte {at}")
        if not flags & _NOT_FOR_FLASH:
            blocks[address] = data[at + _HEADER.size : at + _HEADER.size + size]
    return blocks


def _recognised(blocks: dict[int, bytes]) -> Firmware:
    banner = _BANNER.search(b"".join(blocks[address] for address in sorted(blocks)))
    if banner is None:
        raise ValueError("this does not say that it is CircuitPython, or for which board")
    version, name = banner[1].decode(), banner[2].decode()
    if name not in _BOARDS:
        raise ValueError(f"this is for the {name}, which is not emulated")
    major = version.split(".")[0]
    if major.isdigit() and int(major) < _OLDEST_VERSION:
        raise ValueError(f"this is CircuitPython {version}, and Bytecade needs {_OLDEST_VERSION}")
    board_id, chip = _BOARDS[name]
    if not all(address in _PROGRAM[chip] for address in blocks):
        raise ValueError(f"this does not fit the {name}'s flash")
    return Firmware(board_id, chip, version, blocks)
