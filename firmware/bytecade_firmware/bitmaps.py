"""`bytecade.screen.Pixels` at C speed."""

from __future__ import annotations

import bitmaptools
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Picture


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

    def stamp(self, source: Picture, onto: Picture, wide: int, x: int, y: int, clear: int) -> None:
        # It cuts off what lies right of the picture or below it, but refuses a negative place.
        left = -x if x < 0 else 0
        top = -y if y < 0 else 0
        bitmaptools.blit(onto, source, x + left, y + top, x1=left, y1=top, skip_source_index=clear)
