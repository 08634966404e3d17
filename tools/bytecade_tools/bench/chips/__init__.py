"""An emulated board for each chip. Their libraries are optional, so they are imported late."""

import gc
from contextlib import suppress

from bytecade_sim.user_files import UserError
from bytecade_tools.bench import fat
from bytecade_tools.bench.emulator import BoardError, Emulator
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.build import Files

_FORMATTING_MS = 1500
# A SAMD51 takes a smaller drive for one in its own flash, and would keep no spare save on it.
_DRIVE_KB = {"samd51": 2032, "rp2040": 1024}


def switch_on(
    firmware: Firmware,
    files: Files | bytes,
    nvm: bytes = b"",
    plugged_in: bool = True,
    was: Emulator | None = None,
) -> Emulator:
    """A board with these files on its drive, or this image of one, about to run code.py.

    If it `was` another, then it has been reset and not switched off.
    """
    drive = files if isinstance(files, bytes) else fat.image(files, _DRIVE_KB[firmware.chip])
    # Earlier boards hold much memory, in cycles that Python sees no hurry to collect.
    gc.collect()
    emulator: Emulator
    try:
        if firmware.chip == "samd51":
            from bytecade_tools.bench.chips.samd51.board import Samd51Board

            emulator = Samd51Board(firmware, drive, nvm, plugged_in)
        else:
            from bytecade_tools.bench.chips.rp2040 import Rp2040Board

            emulator = Rp2040Board(firmware, drive, nvm, plugged_in)
    except ModuleNotFoundError as error:
        package = str(error.name).split(".")[0]
        raise UserError(f"--firmware needs this chip's emulator: pip install {package}") from None
    if was is not None:
        emulator.inherit(was)
    emulator.flash_at_start = emulator.flash
    emulator.boot()
    return emulator


def formatted(firmware: Firmware) -> bytes:
    """The drive that CircuitPython makes on a blank board."""
    emulator = switch_on(firmware, b"")
    with suppress(BoardError):
        emulator.run(_FORMATTING_MS)
    with fat.opened(emulator.drive) as disk:
        # CircuitPython leaves it out of the boot sector, which fsck.fat counts as a fault.
        disk.tool("mlabel", "::CIRCUITPY")
        return disk.path.read_bytes()
