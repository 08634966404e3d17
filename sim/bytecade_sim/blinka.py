"""Blinka's display stack, standing on our pins instead of a computer's."""

from __future__ import annotations

import importlib
import sys
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from bytecade_sim.portable import pins, speakers
from bytecade_sim.spi import SPI

if TYPE_CHECKING:
    from bytecade_sim.hardware import Hardware

# Device code may import these, if its board has them.
NAMES = ("bitmaptools", "busdisplay", "displayio", "fourwire", "terminalio")


def _stand_in(name: str, **contents: Any) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)


def _load() -> dict[str, Any]:
    # Blinka's own would look for hardware, and print what they think of it.
    _stand_in("microcontroller", Pin=pins.Pin)
    _stand_in("digitalio", DigitalInOut=pins.DigitalInOut)
    _stand_in("busio", SPI=SPI, I2C=object)
    _stand_in("pwmio", PWMOut=speakers.PWMOut)
    importlib.import_module("displayio")._stop_background()
    modules: dict[str, Any] = {name: importlib.import_module(name) for name in NAMES}
    for name in ("busdisplay", "fourwire"):
        # A panel's start-up waits are for real glass.
        clock = vars(modules[name].time) | {"sleep": lambda seconds: None}
        modules[name].time = SimpleNamespace(**clock)
    return modules


MODULES = _load()


def forget_displays() -> None:
    """Blinka allows one display in a process, and two linked boards need two."""
    MODULES["displayio"].displays.clear()


def built_in_display(hardware: Hardware) -> Any:
    """A display as the firmware leaves it: started, and showing the console."""
    clock, mosi, select, command = hardware.display_pins
    model, panel = hardware.model, hardware.panel

    def send(bus: object, code: int, data: bytes) -> None:
        """The firmware chose this wiring, so there is no need to follow each of its pins."""
        if select.in_use:
            panel.command(bytes((code,))[0])
            if data := bytes(data):
                panel.data(data)

    wired = type("BuiltInBus", (MODULES["fourwire"].FourWire,), {"send": send})
    bus = wired(SPI(clock, mosi), command=command, chip_select=select)
    base = MODULES["busdisplay"].BusDisplay

    def set_light(display: Any, level: float) -> None:
        # The first is Blinka's own, as it starts the display.
        display.light = hardware.light_for(level) if hasattr(display, "light") else level

    # Reading it gives the light that is seen, where a board would give back what it was told.
    brightness = property(lambda display: display.light, set_light)
    return type("BuiltIn", (base,), {"brightness": brightness})(
        bus,
        b"",
        width=model.size[0],
        height=model.size[1],
        rotation=model.turn.rotation if model.turn else 0,
        auto_refresh=False,
    )
