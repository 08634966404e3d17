"""Finds a board's profile, and fills in what it leaves out."""

from __future__ import annotations

import sys

from bytecade._marks import belongs_to
from bytecade.buttons import ARROWS, CHORD, NAMES
from bytecade_boards import ALIASES

belongs_to("boot")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What profiles call the buttons.
ROLES = NAMES

_ROLES = ROLES.split()


class ProfileError(Exception):
    """The owner can mend this, and needs no traceback."""


class Profile:
    def __init__(self, data: Any) -> None:
        # Not getattr, which on a board would keep each of these names for ever.
        given = data.__dict__
        if not all(name in given for name in ("NAME", "SIZE", "KEYS")):
            raise ProfileError("A board profile needs NAME, SIZE and KEYS.")
        self.name: str = data.NAME
        self.width: int = data.SIZE[0]
        self.height: int = data.SIZE[1]
        self.seats: int = given.get("SEATS", 1)
        # Role, pin name or register place, label, and perhaps a seat.
        self.keys: tuple[tuple[Any, ...], ...] = data.KEYS
        self.shift_register = given.get("SHIFT_REGISTER")
        self.stick = given.get("STICK")
        self.st7789 = given.get("ST7789")
        self.madctl: tuple[int, int] | None = given.get("MADCTL")
        self.sample_rate: int = given.get("SAMPLE_RATE", 0)
        self.bus_mhz = int(given.get("BUS_MHZ", 24))
        self.scrolling: int | None = given.get("SCROLLING")
        self.speaker = given.get("SPEAKER")
        self.speaker_enable = given.get("SPEAKER_ENABLE")
        self.battery = given.get("BATTERY")
        self.link = given.get("LINK")
        self.save_file = given.get("SAVE_FILE")
        self.nvm_appends: bool = given.get("NVM_APPENDS", sys.platform.startswith("RP2"))
        self.blinka: bool = given.get("BLINKA", False)
        self.caution: str = given.get("CAUTION", "")
        self.without: tuple[str, ...] = given.get("WITHOUT", ())
        self.has_backlight: bool = given.get("BACKLIGHT", True)
        self.has_memory_to_spare: bool = given.get("MEMORY_TO_SPARE", False)
        self.has_link = self.link is not None
        self.has_speaker = self.speaker is not None
        self.buttons = ARROWS if self.stick else 0
        for key in self.keys:
            self.buttons |= button(key[0])
        if ~self.buttons & (ARROWS | CHORD):
            raise ProfileError("A board profile needs keys for left, right, up, down, a and b.")
        if min(self.width, self.height) < 128:
            raise ProfileError("The display must be at least 128 by 128.")


def button(role: str) -> int:
    if role not in _ROLES:
        raise ProfileError(f"The board profile has a key '{role}'. Use one of: {ROLES}.")
    return 1 << _ROLES.index(role)


def module_name(board_id: str) -> str:
    # Blinka's ids are in capitals, and there is one for each model of Pi.
    if board_id.startswith("RASPBERRY_PI"):
        board_id = "raspberry_pi_bonnet"
    return "bytecade_boards." + ALIASES.get(board_id, board_id)


def find(board_id: str) -> Profile:
    """The owner's own profile if the drive has one, or else ours."""
    for name in ("bytecade_board", module_name(board_id)):
        try:
            __import__(name)
        except ImportError:
            continue
        return Profile(sys.modules[name])
    raise ProfileError(
        f"Unknown board '{board_id}'. Run bytecade flash for this board, "
        + "or describe it in bytecade_board.py on the drive."
    )
