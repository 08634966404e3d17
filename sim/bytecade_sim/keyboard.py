"""Lays a set of keys on the keyboard that is really there. It needs an open display."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations

from bytecade_sim.keys import CODES, PLAYERS, Chosen, Keys, Place
from bytecade_sim.sdl import pygame

Job = tuple[int, str]
"""A seat and a role."""

_SCANCODES = 512
# Latin, Greek and Cyrillic, which the window's font can draw.
_LETTERS = range(0x21, 0x500)
_NAMES = {code: name for name, code in reversed(CODES.items())}
_US_PLACES = {
    name[6:].lower(): place for name, place in vars(pygame).items() if name.startswith("KSCAN_")
}
_SHOWN = {"escape": "Esc", "return": "Enter"}


def scancodes() -> Sequence[int]:
    """Indexed by a key's code, where that key is on this keyboard, or 0."""
    # It is meant for `get_pressed`, but is the one way in which pygame tells.
    wrapper: Callable[..., Sequence[int]] = pygame.key.ScancodeWrapper
    return wrapper(range(_SCANCODES))


def _code(name: str) -> int:
    return int(CODES.get(name) or ord(name))


def _named(job: Job) -> str:
    return f"{PLAYERS[job[0]]}.{job[1]}"


def _can_meet(first: Job, second: Job) -> bool:
    """Pit's turns may share keys with other players, as Pit is played alone."""
    return first[0] == second[0] or "_" not in first[1] + second[1]


class Keyboard:
    """The layout in force when this was made."""

    def __init__(self, keys: Keys) -> None:
        self._places = scancodes()
        self._letters = {self._places[code]: code for code in _LETTERS if self._places[code]}
        # A key that the file gives to one of a player's buttons is taken from their others.
        taken = {
            (seat, self._key(name))
            for (seat, _), names in keys.items()
            for name in names
            if isinstance(name, Chosen)
        }
        self._keys = {
            job: [n for n in names if isinstance(n, Chosen) or (job[0], self._key(n)) not in taken]
            for job, names in keys.items()
        }

    def jobs(self, code: int, scancode: int) -> list[Job]:
        """What a key does. One that is not a letter goes by its code, as it may be remapped."""
        return [
            job
            for job, names in self._keys.items()
            if any(
                scancode == self._key(name) if self._is_by_place(name) else code == _code(name)
                for name in names
            )
        ]

    def label(self, seat: int, role: str, ascii_only: bool = False) -> str:
        """What is printed on the button's first key."""
        names = self._keys.get((seat, role))
        return self._shown(names[0], ascii_only) if names else ""

    def faults(self, jobs: Collection[Job], reserved: Collection[int]) -> list[str]:
        """What a file has got wrong for a board with these jobs, given the window's own keys."""
        faults = []
        users: dict[int, dict[Job, str]] = {}
        for job, names in self._keys.items():
            if job not in jobs:
                continue
            if not names:
                faults.append(f"{_named(job)} has no key")
            for name in names:
                if _code(name) in reserved:
                    faults.append(f"{_named(job)}: {self._shown(name)} is the window's own key")
                elif name not in CODES and not self._places[_code(name)]:
                    faults.append(f"{_named(job)}: this keyboard has no {self._shown(name)}")
                else:
                    users.setdefault(self._key(name), {})[job] = name
        for sharers in users.values():
            for first, second in combinations(sharers, 2):
                if _can_meet(first, second):
                    key = self._shown(sharers[first])
                    faults.append(f"{key} is both {_named(first)} and {_named(second)}")
        return faults

    def _is_by_place(self, name: str) -> bool:
        """A Russian keyboard types no J, but has it printed where a US one does."""
        return isinstance(name, Place) or (name in _US_PLACES and not self._places[_code(name)])

    def _key(self, name: str) -> int:
        """A number that is the same for every name of one key: its scancode, if it has one."""
        if self._is_by_place(name):
            return int(_US_PLACES[name])
        return self._places[_code(name)] or -_code(name)

    def _shown(self, name: str, ascii_only: bool = False) -> str:
        if code := self._letters.get(self._key(name)):
            printed = _NAMES.get(code, chr(code))
            name = printed if printed.isascii() or not ascii_only else name
        # The capital of a German sharp s would be two letters.
        return name if name == "\xdf" else _SHOWN.get(name, name.title())
