"""The one display, which the error page must be able to find whatever else has failed."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

current: Any = getattr(board, "DISPLAY", None)
