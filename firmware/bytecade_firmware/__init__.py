"""CircuitPython drivers and the frame loop."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# What the drivers must undo before displayio, or the next program, has the board.
at_exit: list[Callable[[], None]] = []


def hand_back() -> None:
    while at_exit:
        at_exit.pop()()
