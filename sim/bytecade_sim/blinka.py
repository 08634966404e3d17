"""Blinka's display stack, standing on our pins instead of a computer's."""

import importlib
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

from bytecade_sim import pins, sound
from bytecade_sim.models import Model

# Device code may import these, if its board has them.
NAMES = ("bitmaptools", "busdisplay", "displayio", "fourwire", "terminalio")


def _stand_in(name: str, **contents: Any) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)


def _load() -> dict[str, Any]:
    # Blinka's own would look for hardware, and print what they think of it.
    _stand_in("microcontroller", Pin=pins.Pin)
    _stand_in("digitalio", DigitalInOut=pins.DigitalInOut)
    _stand_in("busio", SPI=pins.SPI, I2C=object)
    _stand_in("pwmio", PWMOut=sound.PWMOut)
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


def built_in_display(wiring: list[pins.Pin], model: Model) -> Any:
    """A display as the firmware leaves it: started, and showing the console."""
    clock, mosi, select, command = wiring
    panel = clock.hardware.panel

    def send(bus: object, code: int, data: bytes) -> None:
        """The firmware chose this wiring, so there is no need to follow each of its pins."""
        if select.in_use:
            panel.command(bytes((code,))[0])
            if data := bytes(data):
                panel.data(data)

    wired = type("BuiltInBus", (MODULES["fourwire"].FourWire,), {"send": send})
    bus = wired(pins.SPI(clock, mosi), command=command, chip_select=select)
    base = MODULES["busdisplay"].BusDisplay

    def set_light(display: Any, level: float) -> None:
        if model.backlight == "fixed" and hasattr(display, "light"):
            raise RuntimeError("Brightness not adjustable")
        # A pin with no timer is on only for full brightness, and nothing says so.
        display.light = level if model.backlight == "dims" else float(level > 0.99)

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
