"""`bytecade.shell.ports.Pixels` at C speed."""

from __future__ import annotations

import bitmaptools
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Bitmaps:
    def __init__(self, side: int) -> None:
        """Raises TypeError under Blinka, where a Bitmap is not a buffer."""
        self.wipe = displayio.Bitmap.fill
        self.fill = bitmaptools.fill_region
        self.line = bitmaptools.draw_line
        self._side = 2
        memoryview(self.picture())
        self._side = side

    def picture(self) -> Any:
        return displayio.Bitmap(self._side, self._side, 65535)
