"""What `flash` and the site ask of an owner's board profile. It runs on MicroPython too."""

from __future__ import annotations

from bytecade_firmware.profile import Profile, ProfileError

OWN_PROFILE = "bytecade_board.py"
NOT_PLAIN = "save it as plain UTF-8, with no byte-order mark."


class _Module:
    def __init__(self, values: dict[str, object]) -> None:
        for name in values:
            setattr(self, name, values[name])


def fault_in(values: dict[str, object]) -> str:
    """Empty if a board could use a profile that has these."""
    try:
        Profile(_Module(values))
    except ProfileError as error:
        return str(error)
    except (TypeError, LookupError):
        return "SIZE or KEYS is not as docs/boards.md shows."
    return ""
