"""An emulated board for each chip. Their libraries are optional, so they are imported late."""

import gc

from bytecade_sim.user_files import UserError
from bytecade_tools.bench import fat
from bytecade_tools.bench.emulator import Emulator
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.build import Files


def switch_on(
    firmware: Firmware, files: Files | bytes, nvm: bytes = b"", plugged_in: bool = True
) -> Emulator:
    """A board with these files on its drive, or this image of one, about to run code.py."""
    drive = files if isinstance(files, bytes) else fat.image(files)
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
    emulator.flash_at_start = emulator.flash
    emulator.boot()
    return emulator
