"""Starts an ST7789 that the firmware knows nothing about."""

from __future__ import annotations

import board
import busio
import displayio
import fourwire
from adafruit_st7789 import ST7789

from bytecade_firmware.display import MADCTL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(wiring: dict[str, Any], width: int, height: int) -> Any:
    # A display outlives a reload, and keeps its pins until this.
    displayio.release_displays()
    clock, mosi = (getattr(board, name) for name in wiring["spi"])
    bus = fourwire.FourWire(
        busio.SPI(clock, mosi),
        command=getattr(board, wiring["command"]),
        chip_select=getattr(board, wiring["select"]) if "select" in wiring else None,
        reset=getattr(board, wiring["reset"]) if "reset" in wiring else None,
        baudrate=wiring["baudrate"],
    )
    backlight = getattr(board, wiring["backlight"]) if "backlight" in wiring else None
    display = ST7789(bus, width=width, height=height, backlight_pin=backlight, auto_refresh=False)
    # Drawing on the bus bypasses displayio's rotation and offsets. So the controller does the
    # turning, one of the two ways in which the picture starts at address 0.
    bus.send(MADCTL, bytes((wiring["madctl"],)))
    return display
