"""`bytecade.screen.Pixels` for a page, which has `framebuf` where a board has `bitmaptools`."""

from __future__ import annotations

from framebuf import RGB565, FrameBuffer

from bytecade_firmware.arrays import Arrays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Blit
    from bytecade_firmware.arrays import Picture


def _frame(picture: Picture, width: int) -> FrameBuffer:
    return FrameBuffer(picture, width, len(picture) // width, RGB565)


class Frames(Arrays):
    """Lines are left to Python, since `framebuf` would choose other pixels for them."""

    def fill(
        self, picture: Picture, left: int, top: int, right: int, bottom: int, ink: int
    ) -> None:
        _frame(picture, self._width).fill_rect(left, top, right - left, bottom - top, ink)

    def blitter(self, wide: int) -> Blit:
        width = self._width

        def blit(
            onto: Picture, source: Picture, x: int, y: int, x1: int, y1: int, x2: int, y2: int,
            skip_source_index: int,
        ) -> None:  # fmt: skip
            if x1 < x2 and y1 < y2:
                part = memoryview(source)[y1 * width + x1 :], x2 - x1, y2 - y1, RGB565, width
                clear = -1 if skip_source_index is None else skip_source_index
                _frame(onto, wide).blit(part, x, y, clear)

        return blit
