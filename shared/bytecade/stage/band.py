"""Scrolling in the panel, so that only a window's new edge has to be sent.

A controller shifts a band that runs right across its glass. What is stored stays where it is, so
the window's addresses are a ring: from `offset` to the band's end, and then from its start.
"""

from __future__ import annotations

from bytecade._marks import cold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Scroller
    from bytecade.stage.canvas import Canvas


@cold("band")
class Band:
    def __init__(self, canvas: Canvas, scroller: Scroller) -> None:
        grid = canvas.grid
        self._canvas = canvas
        self._scroller = scroller
        self.is_across = scroller.is_across
        self.start = grid.x if self.is_across else grid.y
        self.length = canvas.width if self.is_across else canvas.height
        self.offset = 0
        canvas.areas.append([0] * len(canvas.areas[0]))
        scroller.start(self.start, self.length)

    def meets(self, x: int, y: int, width: int, height: int) -> bool:
        if self.is_across:
            return -width < x - self.start < self.length
        return -height < y - self.start < self.length

    def holds(self, x: int, y: int, width: int, height: int) -> bool:
        if self.is_across:
            return 0 <= x - self.start <= self.length - width
        return 0 <= y - self.start <= self.length - height

    def is_quicker(self, across: int, down: int) -> bool:
        """For that move of the camera. The edge costs three times as much a pixel as the rest."""
        return not (down if self.is_across else across) and 3 * abs(across + down) < self.length

    def shift(self, distance: int) -> None:
        self.offset = (self.offset + distance) % self.length
        self._scroller.shift(self.offset)
        self.divide()

    def divide(self) -> None:
        """Give the canvas its two areas, either side of the place where the addresses wrap."""
        canvas = self._canvas
        first, second = canvas.areas
        canvas.frame(first)
        canvas.frame(second)
        axis = 0 if self.is_across else 1
        second[axis] = first[axis + 2] = first[axis + 2] - self.offset
        first[axis + 4] += self.offset
        second[axis + 4] += self.offset - self.length

    def paint_edge(self, distance: int) -> None:
        """What has just come into sight."""
        canvas = self._canvas
        start = self.length - distance if distance > 0 else 0
        end = start + abs(distance)
        left = canvas.left
        top = canvas.top
        if self.is_across:
            canvas.paint(left + start, top, left + end, top + canvas.height)
        else:
            canvas.paint(left, top + start, left + canvas.width, top + end)
