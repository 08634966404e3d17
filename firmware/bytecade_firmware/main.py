"""Opens the board's devices and runs the engine."""

from __future__ import annotations

import sys

from bytecade.shell.arcade import Arcade
from bytecade_firmware.device import Device
from bytecade_firmware.loop import Loop, ticks_ms

_LOOP_STACK_WORDS = 64


def open_device() -> Device:
    """The wiring and the profile are then freed. A driver lives on through its objects."""
    from bytecade.shell.changing import unload

    before = list(sys.modules)
    from bytecade_firmware.wiring import wire

    device = wire()
    for name in list(sys.modules):
        if name.startswith("bytecade_") and name not in before:
            unload(name)
    return device


def main() -> None:
    device = open_device()
    try:
        arcade = Arcade(device)
        try:
            # `bytecade build` writes this for --start and --bench, and the simulator supplies it.
            from bytecade_start import start
        except ImportError:
            pass
        else:
            start(arcade)
        loop = Loop(device, arcade, ticks_ms)
        # Arguments go on Python's stack. These wipe what starting up has left there, or a word
        # that the loop never writes would keep the first scene's code alive for good.
        max(*range(_LOOP_STACK_WORDS))
        loop.run()
    except MemoryError:
        # The collector cannot always let go of what an owner's game has made.
        if device.watchdog is not None:
            device.watchdog.restart_for_memory()
        raise
    finally:
        if device.speaker is not None:
            device.speaker.stop()
