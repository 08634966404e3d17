"""The one display, which the error page must be able to find whatever else has failed."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The controller's command for which way its addresses run.
MADCTL = 0x36

current: Any = getattr(board, "DISPLAY", None)
# Where displayio turns each picture itself: MADCTL for it, and for drawing straight on the bus.
ways: tuple[int, int] | None = None


def turn(direct: bool = False) -> None:
    """Make the display upright for drawing on the bus, or else for displayio."""
    if ways:
        current.bus.send(MADCTL, bytes((ways[direct],)))
