"""Opens the board's devices and runs the engine."""

from __future__ import annotations

from bytecade.shell.arcade import Arcade
from bytecade_firmware.device import Device, driver, unload
from bytecade_firmware.loop import Loop, ticks_ms


def open_device() -> Device:
    device: Device = driver("wiring").open_device()
    unload("wiring")
    unload("profile")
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
        Loop(device, arcade, ticks_ms).run()
    finally:
        if device.speaker is not None:
            for voice in range(device.speaker.voices):
                device.speaker.play(0, voice)
