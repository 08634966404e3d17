"""`screen.Pixels` in plain Python, for a computer. It gives `bitmaptools`' own pixels."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Blit

    Picture = array[int]


class Arrays:
    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._height = height

    def picture(self) -> Picture:
        return array("H", bytes(2 * self._width * self._height))

    def wipe(self, picture: Picture, ink: int) -> None:
        self.fill(picture, 0, 0, self._width, self._height, ink)

    def fill(
        self, picture: Picture, left: int, top: int, right: int, bottom: int, ink: int
    ) -> None:
        run = array("H", [ink] * (right - left))
        for start in range(top * self._width, bottom * self._width, self._width):
            picture[start + left : start + right] = run

    def blitter(self, wide: int) -> Blit:
        width = self._width

        def blit(
            onto: Picture, source: Picture, x: int, y: int, x1: int, y1: int, x2: int, y2: int,
            skip_source_index: int,
        ) -> None:  # fmt: skip
            count = min(x2 - x1, wide - x)
            for row in range(y1, y2):
                start = row * width + x1
                shift = (y + row - y1) * wide + x - start
                for at in range(start, start + count):
                    ink = source[at]
                    if ink != skip_source_index:
                        onto[at + shift] = ink

        return blit

    def line(self, picture: Picture, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        """Bresenham's, walking the longer axis upward."""
        width = self._width
        steep = abs(y1 - y0) > abs(x1 - x0)
        along, end = (y0 if steep else x0), (y1 if steep else x1)
        across, far = (x0 if steep else y0), (x1 if steep else y1)
        if along > end:
            along, end = end, along
            across, far = far, across
        run = end - along
        rise = abs(far - across)
        step = 1 if far > across else -1
        error = run // 2
        for at in range(along, end + 1):
            x = across if steep else at
            y = at if steep else across
            if 0 <= x < width and 0 <= y < self._height:
                picture[y * width + x] = ink
            error -= rise
            if error < 0:
                across += step
                error += run
