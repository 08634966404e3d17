"""What each of a game's methods must return, and each of its capital names hold.

The engine takes these on trust, and would fail later, on a line of its own.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SEQUENCES = (list, tuple)
_WHOLE = (int, bool)
_PILOT = "Return an object of a class that extends Pilot, as in `return MyPilot()`"
_KINDS = {
    "NoneType": "nothing",
    "bool": "True or False",
    "bytes": "bytes",
    "int": "a whole number",
    "str": "a string",
    "type": "a class",
}


def _is_whole(value: object) -> bool:
    return isinstance(value, _WHOLE)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_tune(value: object) -> bool:
    is_long = isinstance(value, _SEQUENCES) and 2 <= len(value) <= 3
    return is_long and _is_whole(value[0]) and _many(_is_text)(value[1:])  # type: ignore[index]


def _is_pilot(value: object) -> bool:
    return not isinstance(value, type) and hasattr(value, "read") and hasattr(value, "reset")


def _is_option(value: object) -> bool:
    return hasattr(value, "name") and hasattr(value, "allowed")


def _is_mode(value: object) -> bool:
    return hasattr(value, "title") and hasattr(value, "options")


def _many(fits: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: isinstance(value, _SEQUENCES) and all(map(fits, value))


def _pair(
    first: Callable[[object], bool], second: Callable[[object], bool]
) -> Callable[[object], bool]:
    return lambda value: (
        isinstance(value, _SEQUENCES) and len(value) == 2 and first(value[0]) and second(value[1])
    )


def _or_none(fits: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: value is None or fits(value)


# A test of the value, and what to write. The tests of those that run in play allocate nothing.
HOOKS: dict[str, tuple[Callable[[object], bool], str]] = {
    "autoplay": (_is_whole, "Return the buttons to hold, such as `LEFT | A`, or 0 for none"),
    "read": (_is_whole, "Return this tick's actions as a whole number, or 0 for none"),
    "checksum": (_is_whole, "Return a whole number, such as `self.score & 0xFFFF`"),
    "take_result": (_is_whole, "Return a whole number for the score table, or 0 for none"),
    "help_text": (_is_text, "Return one string"),
    "table_for": (_or_none(_is_text), "Return the score table's words as one string, or None"),
    "make_bot": (_is_pilot, _PILOT),
    "make_controls": (_is_pilot, _PILOT),
    "list_options": (_many(_is_option), "Return a list of Option objects"),
    "list_modes": (_many(_is_mode), "Return a list of Mode objects"),
    "list_controls": (
        _many(_pair(_is_whole, _is_text)),
        'Return a list of buttons and their words, such as [(A, "JUMP")]',
    ),
    "summarise": (
        _pair(_is_text, _many(_pair(_is_text, _is_text))),
        'Return a title and pairs of strings, such as "GAME OVER", [("SCORE", str(self.score))]',
    ),
    "saved_parts": (
        _or_none(_many(_pair(lambda owner: not _is_text(owner), _is_text))),
        'Return a list of objects and their attributes\' names, such as [(self, "x y")], or None',
    ),
}

DECLARED: dict[str, tuple[Callable[[object], bool], str]] = {
    "OPTIONS": (HOOKS["list_options"][0], "a tuple of Option objects"),
    "MODES": (HOOKS["list_modes"][0], "a tuple of Mode objects"),
    "CONTROLS": (HOOKS["list_controls"][0], 'a tuple of pairs, such as ((A, "JUMP"),)'),
    "TABLE": (_many(_is_text), "a tuple of options' names"),
    "TUNE": (_or_none(_is_tune), 'ticks a step and then notes, such as (8, "c4 e4")'),
}


def described(value: object) -> str:
    if isinstance(value, _SEQUENCES):
        shown = repr(value)
        return shown if len(shown) <= 50 and "<" not in shown else "a sequence of the wrong things"
    kind = type(value).__name__
    return _KINDS.get(kind, f"an object of class {kind}")
