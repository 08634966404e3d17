"""An emulated board for each chip. Their libraries are optional, so they are imported late."""

import gc

from bytecade_sim.user_files import UserError
from bytecade_tools.bench.emulator import Emulator
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.build import Files


def switch_on(firmware: Firmware, files: Files, nvm: bytes = b"") -> Emulator:
    """A board with these files on its drive, about to run code.py."""
    # Earlier boards hold much memory, in cycles that Python sees no hurry to collect.
    gc.collect()
    emulator: Emulator
    try:
        if firmware.chip == "samd51":
            from bytecade_tools.bench.chips.samd51.board import Samd51Board

            emulator = Samd51Board(firmware, files, nvm)
        else:
            from bytecade_tools.bench.chips.rp2040 import Rp2040Board

            emulator = Rp2040Board(firmware, files, nvm)
    except ModuleNotFoundError as error:
        package = str(error.name).split(".")[0]
        raise UserError(f"--firmware needs this chip's emulator: pip install {package}") from None
    emulator.boot()
    return emulator
