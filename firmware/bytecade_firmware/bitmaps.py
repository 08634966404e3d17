"""`bytecade.screen.Pixels` at C speed."""

from __future__ import annotations

import bitmaptools
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Blit, Picture


class Bitmaps:
    def __init__(self, width: int, height: int) -> None:
        """Raises TypeError under Blinka, where a Bitmap is not a buffer."""
        self.wipe = displayio.Bitmap.fill
        self.fill = bitmaptools.fill_region
        self.line = bitmaptools.draw_line
        self._size = (2, 2)
        memoryview(self.picture())
        self._size = (width, height)

    def picture(self) -> Picture:
        return displayio.Bitmap(self._size[0], self._size[1], 65535)

    def blitter(self, wide: int) -> Blit:
        return bitmaptools.blit  # type: ignore[return-value]
