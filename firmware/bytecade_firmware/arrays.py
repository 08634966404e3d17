"""`ports.Pixels` in plain Python, for a computer. It gives `bitmaptools`' own pixels."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    Picture = array[int]


class Arrays:
    def __init__(self, side: int) -> None:
        self._side = side

    def picture(self) -> Picture:
        return array("H", bytes(2 * self._side * self._side))

    def wipe(self, picture: Picture, ink: int) -> None:
        self.fill(picture, 0, 0, self._side, self._side, ink)

    def fill(
        self, picture: Picture, left: int, top: int, right: int, bottom: int, ink: int
    ) -> None:
        run = array("H", [ink] * (right - left))
        for start in range(top * self._side, bottom * self._side, self._side):
            picture[start + left : start + right] = run

    def line(self, picture: Picture, x0: int, y0: int, x1: int, y1: int, ink: int) -> None:
        """Bresenham's, walking the longer axis upward."""
        side = self._side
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
            if 0 <= at < side and 0 <= across < side:
                picture[at * side + across if steep else across * side + at] = ink
            error -= rise
            if error < 0:
                across += step
                error += run
