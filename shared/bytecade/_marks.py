"""What our own source tells the build. They do nothing here, and the build takes them out.

They are not part of the kit: an owner's game is never rewritten.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Marked = TypeVar("Marked")


def attribute_names(names: str) -> str:
    """A string of attributes' names, for `getattr`. The build shortens it along with them."""
    return names


def by_name(function: Marked) -> Marked:
    """Lets a function give `getattr` and its like a name from a variable.

    That name must have come from a `__dict__`, from `attribute_names` or from an owner's game.
    """
    return function
