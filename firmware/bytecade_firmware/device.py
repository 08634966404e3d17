"""The board, as the engine sees it: `bytecade.ports.Device`."""

from __future__ import annotations

import gc
import os
import sys

import board
import microcontroller

from bytecade.buttons import ROLES
from bytecade_firmware import display
from bytecade_firmware.buttons import Buttons
from bytecade_firmware.profile import ProfileError, button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.ports import Nvm, Pixels, Speaker, Uart
    from bytecade_firmware.profile import Profile

_LINK_BAUD = 230400
# Ways in which a board can lack an extra, or have its pins in other use.
_MISSING = (ImportError, AttributeError, ValueError, RuntimeError, OSError)


def _driver(name: str) -> Any:
    __import__("bytecade_firmware." + name)
    return sys.modules["bytecade_firmware." + name]


class Device:
    def __init__(self, profile: Profile) -> None:
        self.shape = profile
        self.name = profile.name
        self.slowest_ms = 0
        if display.current is None and not profile.st7789:
            raise ProfileError("This board has no display of its own. Its profile needs ST7789.")
        self._display = display.take(profile.st7789, profile.width, profile.height)
        self.send = self._display.bus.send
        self.buttons = Buttons(profile)
        self.pads = self.buttons.pads
        self.nvm: Nvm | None = getattr(microcontroller, "nvm", None)
        if profile.save_file:
            self.nvm = _driver("save_file").SaveFile(os.path.expanduser(profile.save_file))
        self.nvm_appends = profile.nvm_appends
        # A missing extra never stops play.
        self.speaker: Speaker | None = self._extra("sound", self._open_speaker, profile.speaker)
        self._battery = self._extra("battery", self._open_battery, profile.battery)
        self._uart: Uart | None = None

    def label(self, wanted: int, seat: int = 0) -> str:
        for key in self.shape.keys:
            if button(key[0]) == wanted and (key[3] if len(key) > 3 else 0) == seat:
                return str(key[2])
        role = next(role for role in ROLES.split() if button(role) == wanted)
        return role[0].upper() + role[1:]

    def ignore_held(self) -> None:
        self.buttons.ignore_held()

    def set_brightness(self, percent: int) -> None:
        try:
            self._display.brightness = percent / 100
        except RuntimeError:
            self.shape.has_backlight = False

    def battery_millivolts(self) -> int:
        if self._battery is None:
            return 0
        millivolts: int = self._battery.value * 3300 >> 16
        return millivolts * int(self.shape.battery[1])

    def random_seed(self) -> int:
        one, two, three = os.urandom(3)
        return one << 16 | two << 8 | three

    def collect(self) -> None:
        gc.collect()

    def memory(self, free: bool) -> int:
        count = getattr(gc, "mem_free" if free else "mem_alloc", None)
        return -1 if count is None else int(count())

    def pixels(self, side: int) -> Pixels:
        pixels: Pixels
        try:
            pixels = _driver("bitmaps").Bitmaps(side)
        except (ImportError, TypeError):
            pixels = _driver("arrays").Arrays(side)
        return pixels

    def open_link(self) -> Uart | None:
        if self._uart is None:
            self._uart = self._extra("link", self._open_uart, self.shape.link)
        return self._uart

    def show_page(self, title: str, text: str, page: int, colours: tuple[int, int, int]) -> int:
        pages = _driver("pages")
        try:
            return int(pages.show(self._display, title, text, page, colours))
        finally:
            self._display.root_group = None
            pages.unload()

    def _extra(self, name: str, opener: Any, wiring: Any) -> Any:
        try:
            return opener(*wiring) if wiring else None
        except _MISSING as error:
            print(f"Bytecade goes on without its {name}: {error!r}")
            return None

    def _open_speaker(self, kind: str, *names: str) -> Any:
        module = "speaker_" + (kind if kind in ("pwm", "pio") else "synth")
        speaker = _driver(module).Speaker(kind, [getattr(board, name) for name in names])
        if self.shape.speaker_enable:
            import digitalio

            self._amplifier = digitalio.DigitalInOut(getattr(board, self.shape.speaker_enable))
            self._amplifier.switch_to_output(True)
        return speaker

    def _open_battery(self, name: str, divider: int) -> Any:
        import analogio

        return analogio.AnalogIn(getattr(board, name))

    def _open_uart(self, tx: str, rx: str) -> Any:
        import busio

        pins = getattr(board, tx), getattr(board, rx)
        return busio.UART(*pins, baudrate=_LINK_BAUD, timeout=0, receiver_buffer_size=256)
