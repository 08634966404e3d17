"""What our own source tells the build. They do nothing here, and the build takes them out.

They are not part of the kit: an owner's game is never rewritten.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Marked = TypeVar("Marked")

# The stages of the way into a game. Each has less room for code than the one before.
NOT_KEPT = -1
IN_MENUS = 0
SETTING_UP = 1
PAINTING = 2
IN_PLAY = 3


def cold(part: str, kept: int = NOT_KEPT) -> Callable[[Marked], Marked]:
    """Puts a method, a function or a class in a part that a board loads only when it is used.

    A part is dropped at the next change of scene, or once the stage that it is `kept` for is over.
    """
    return lambda marked: marked


def belongs_to(part: str, kept: int = NOT_KEPT) -> None:
    """Puts the rest of this file in a part, so that one import loads it along with the others."""


def attribute_names(names: str) -> str:
    """A string of attributes' names, for `getattr`. The build shortens it along with them."""
    return names


def by_name(function: Marked) -> Marked:
    """Lets a function give `getattr` and its like a name from a variable.

    That name must have come from a `__dict__`, from `attribute_names` or from an owner's game.
    """
    return function
