"""Finds a board's profile, and fills in what it leaves out."""

from __future__ import annotations

import sys

from bytecade.buttons import ARROWS, CHORD, NAMES
from bytecade_boards import ALIASES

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
        if not all(hasattr(data, name) for name in ("NAME", "SIZE", "KEYS")):
            raise ProfileError("A board profile needs NAME, SIZE and KEYS.")
        self.name: str = data.NAME
        self.width: int = data.SIZE[0]
        self.height: int = data.SIZE[1]
        self.seats: int = getattr(data, "SEATS", 1)
        # Role, pin name or register place, label, and perhaps a seat.
        self.keys: tuple[tuple[Any, ...], ...] = data.KEYS
        self.shift_register = getattr(data, "SHIFT_REGISTER", None)
        self.stick = getattr(data, "STICK", None)
        self.st7789 = getattr(data, "ST7789", None)
        self.madctl: tuple[int, int] | None = getattr(data, "MADCTL", None)
        self.sample_rate: int = getattr(data, "SAMPLE_RATE", 22050)
        self.speaker = getattr(data, "SPEAKER", None)
        self.speaker_enable = getattr(data, "SPEAKER_ENABLE", None)
        self.battery = getattr(data, "BATTERY", None)
        self.link = getattr(data, "LINK", None)
        self.save_file = getattr(data, "SAVE_FILE", None)
        self.nvm_appends: bool = getattr(data, "NVM_APPENDS", False)
        self.blinka: bool = getattr(data, "BLINKA", False)
        self.caution: str = getattr(data, "CAUTION", "")
        self.without: tuple[str, ...] = getattr(data, "WITHOUT", ())
        self.has_backlight: bool = getattr(data, "BACKLIGHT", True)
        self.has_memory_to_spare: bool = getattr(data, "MEMORY_TO_SPARE", False)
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
