"""Which keys press which buttons: two layouts, and a file of one's own."""

from pathlib import Path
from string import ascii_lowercase, digits
from typing import Any

from platformdirs import user_config_path

from bytecade_firmware.profile import ROLES
from bytecade_sim import user_files
from bytecade_sim.sdl import pygame
from bytecade_sim.user_files import UserError, unknown

Keys = dict[tuple[int, str], list[str]]
"""Key names by seat and role."""


class Place(str):
    """A layout's key, which is wherever a US keyboard has the one of this name."""


class Chosen(str):
    """A file's key, which is the one so marked."""


_OTHER_SEATS = (
    "left:a right:d up:w down:s a:f b:g drop:e c:q",
    "left:j right:l up:i down:k a:p b:h drop:o c:u",
    "left:kp4 right:kp6 up:kp8 down:kp5 a:kp1 b:kp2 drop:kp0 c:kp7",
)
LAYOUTS = {
    "usual": (
        "left:left right:right up:up down:down a:x,return b:z c:c drop:space menu:escape "
        "turn_x:q turn_y:w turn_z:e back_x:a back_y:s back_z:d",
        *_OTHER_SEATS,
    ),
    "letters": (
        "left:a right:d up:w down:z a:s,return b:x c:c drop:space menu:escape "
        "turn_x:1 turn_y:2 turn_z:3 back_x:4 back_y:5 back_z:6",
        "left:left right:right up:up down:down a:period b:comma drop:slash c:m",
        *_OTHER_SEATS[1:],
    ),
}
PLAYERS = tuple(f"player{seat}" for seat in range(1, 5))
_ALIASES = {"enter": "return", "esc": "escape", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt"}
CODES = {
    name[2:].lower(): code
    for name, code in vars(pygame).items()
    if name.startswith("K_") and name != "K_UNKNOWN"
}
_BY_PLACE = {*ascii_lowercase, *digits, "comma", "period", "slash"}


def layout(name: str) -> Keys:
    return {
        (seat, pair.split(":")[0]): [
            Place(key) if key in _BY_PLACE else key for key in pair.split(":")[1].split(",")
        ]
        for seat, text in enumerate(LAYOUTS[name])
        for pair in text.split()
    }


def _key_names(value: Any, where: str) -> list[str]:
    names: list[str] = []
    for typed_name in value if isinstance(value, list) else [value]:
        name = "".join(str(typed_name).lower().split())
        name = _ALIASES.get(name, name)
        if name not in CODES and not (len(name) == 1 and name.isalpha()):
            message = unknown("key", name, CODES).split(";")[0]
            raise ValueError(f"{where}: {message}; expected a name such as x, left, space or kp4")
        names.append(Chosen(name))
    return names


def from_table(table: dict[str, Any]) -> Keys:
    """Raises ValueError."""
    base = str(table.get("layout", "usual")).lower()
    if base not in LAYOUTS:
        raise ValueError("layout: " + unknown("layout", base, LAYOUTS))
    chosen: Keys = {}
    for player, roles in table.items():
        if player == "layout":
            continue
        if player not in PLAYERS:
            raise ValueError(unknown("key", player, ("layout", *PLAYERS)))
        if not isinstance(roles, dict):
            raise ValueError(f"{player}: expected a table, headed [{player}]")
        for role, value in roles.items():
            if role not in ROLES.split():
                raise ValueError(f"{player}: " + unknown("button", role, ROLES.split()))
            chosen[PLAYERS.index(player), role] = _key_names(value, f"{player}.{role}")
    return layout(base) | chosen


def load(choice: str) -> Keys:
    """A layout's name or a file's. With neither, the user's own file if there is one."""
    own = user_config_path("bytecade") / "keys.toml"
    if choice.lower() in LAYOUTS or not (choice or own.exists()):
        return layout(choice.lower() or "usual")
    path = Path(choice or own)
    try:
        return from_table(user_files.read(path))
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
