"""The one display, which the error page must be able to find whatever else has failed."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

current: Any = getattr(board, "DISPLAY", None)


def take(st7789: dict[str, Any] | None, width: int, height: int) -> Any:
    """Stop displayio from drawing, so that the engine can use the bus."""
    global current
    if st7789:
        from bytecade_firmware.st7789 import start

        current = start(st7789, width, height)
    current.auto_refresh = False
    current.root_group = None
    return current
