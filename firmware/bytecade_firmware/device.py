"""The board, as the engine sees it: `bytecade.shell.ports.Device`."""

from __future__ import annotations

import gc
import os
import sys

from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.buttons import LEFT, RIGHT, UP
from bytecade_firmware import display, hand_back

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    from bytecade.screen import Pixels, Scroller
    from bytecade.shell import ports
    from bytecade.sound import Speaker
    from bytecade.storage.saves import Nvm
    from bytecade_firmware.buttons import Buttons
    from bytecade_firmware.profile import Profile
    from bytecade_firmware.watchdog import Watchdog

# The install writes this if it put aside libraries that the owner's program needs.
_RUNNER = "bytecade_my_program.py"
# A zip keeps its games apart, so that unpacking it replaces none of the owner's.
_ZIPS_GAMES = "/bytecade_lib/games"


def driver(name: str) -> Any:
    __import__("bytecade_firmware." + name)
    return sys.modules["bytecade_firmware." + name]


class Specs:
    """`bytecade.game.Specs`. Not the profile itself, which is freed after the start."""

    @cold("boot")
    def __init__(self, profile: Profile) -> None:
        self.width = profile.width
        self.height = profile.height
        self.seats = profile.seats
        self.buttons = profile.buttons
        self.has_link = profile.has_link
        self.has_backlight = profile.has_backlight
        self.has_speaker = profile.has_speaker
        self.has_memory_to_spare = profile.has_memory_to_spare
        self.without = profile.without


class Device:
    @cold("boot")
    def __init__(self, profile: Profile, buttons: Buttons, labels: str, nvm: Nvm | None) -> None:
        """`labels` has a line for each key. `wiring` adds the extras that the board has."""
        self.name = profile.name
        self.specs = Specs(profile)
        self.send: Callable[[int, Any], None] = display.current.bus.send
        self.bus_mhz = profile.bus_mhz
        self.scrolling = profile.scrolling
        self.buttons = buttons
        self.pads = buttons.pads
        self.labels = labels
        self.nvm = nvm
        self.nvm_appends = profile.nvm_appends
        self.link_pins = profile.link
        self.uart: ports.Uart | None = None
        self.speaker: Speaker | None = None
        self.amplifier: object = None
        # An analog input, by how much the board divides the voltage, and millivolts lost before.
        self.battery: tuple[Any, int, int] | None = None
        self.watchdog: Watchdog | None = None
        self.runaway = b""
        self.slowest_ms = 0

    def label(self, button: int, seat: int = 0) -> str:
        buttons = self.buttons
        for key, label in enumerate(self.labels.split("\n")):
            if buttons.bits[key] == button and buttons.seats[key] == seat:
                return label
        # Only a stick's arrows have no key.
        return {LEFT: "Left", RIGHT: "Right", UP: "Up"}.get(button, "Down")

    def ignore_held(self) -> None:
        self.buttons.ignore_held()

    def set_brightness(self, percent: int) -> None:
        if percent and not self.specs.has_backlight:
            # A backlight that cannot be dimmed is off for anything less.
            percent = 100
        try:
            display.current.brightness = percent / 100
        except RuntimeError:
            self.specs.has_backlight = False

    def battery_millivolts(self) -> int:
        battery = self.battery
        return (int(battery[0].value) * 3300 >> 16) * battery[1] + battery[2] if battery else 0

    def random_seed(self) -> int:
        return int.from_bytes(os.urandom(3), "big")

    def collect(self) -> None:
        gc.collect()

    def memory(self, free: bool) -> int:
        count = getattr(gc, "mem_free" if free else "mem_alloc", None)
        return -1 if count is None else int(count())

    def pixels(self, width: int, height: int) -> Pixels:
        try:
            pixels: Pixels = driver("bitmaps").Bitmaps(width, height)
        except (ImportError, TypeError):
            pixels = driver("arrays").Arrays(width, height)
        return pixels

    def open_scroller(self) -> Scroller | None:
        madctl = self.scrolling
        return None if madctl is None else driver("scrolling").Scroller(self.send, madctl)

    def open_link(self) -> ports.Uart | None:
        self.uart = self.uart or driver("link").open_uart(self.link_pins)
        return self.uart

    def game_files(self) -> list[str]:
        files = []
        for folder in ("/games", _ZIPS_GAMES):
            try:
                files += os.listdir(sys.path[0] + folder)
            except OSError:
                pass
        return files

    def open_game(self, file: str) -> BinaryIO:
        try:
            return open(f"{sys.path[0]}/games/{file}", "rb")
        except OSError:
            return open(f"{sys.path[0]}{_ZIPS_GAMES}/{file}", "rb")

    def watch(self, game: str) -> bool:
        name = "linux_watchdog" if sys.platform == "linux" else "watchdog"
        try:
            self.watchdog = self.watchdog or driver(name).Watchdog()
        except ImportError:
            return True
        return self.watchdog.watch(game)

    @cold("errands")
    def explain(self, error: BaseException, game: str) -> str:
        from bytecade_firmware.faults import in_a_game

        return in_a_game(error, game)

    def own_program(self) -> str:
        try:
            with open(sys.path[0] + "/bytecade_my_program.txt") as pointer:
                return pointer.readline().strip()
        except (OSError, ValueError):
            return ""

    @cold("errands")
    def run_program(self, path: str) -> None:
        try:
            from supervisor import reload, set_next_code_file
        except ImportError:
            return
        if getattr(self.nvm, "file", None):
            driver("spare").leave_word(self.nvm)
        if _RUNNER in os.listdir("/"):
            path = _RUNNER
        # Saving a file reloads the owner's program, and only a reset brings Bytecade back.
        set_next_code_file(path, sticky_on_reload=True)
        hand_back()
        reload()
