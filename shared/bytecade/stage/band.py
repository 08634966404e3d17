"""Scrolling in the panel, so that only a window's new edge has to be sent.

A controller shifts a band that runs right across its glass. What is stored stays where it is, so
the window's addresses are a ring: from `offset` to the band's end, and then from its start.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import cold
from bytecade.buffers import roomy
from bytecade.screen import COLUMNS, ROWS, WRITE, pixel
from bytecade.stage.sheet import ink_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Scroller
    from bytecade.stage.canvas import Canvas
    from bytecade.stage.patch import Patch

# In microseconds.
_PATCH_COST = 170


@cold("band")
class Band:
    def __init__(self, canvas: Canvas, scroller: Scroller) -> None:
        grid = canvas.grid
        self._canvas = canvas
        self._scroller = scroller
        self.is_across = scroller.is_across
        self._start = grid.x if self.is_across else grid.y
        self._length = canvas.width if self.is_across else canvas.height
        self.offset = 0
        self._paper = ink_of(pixel(grid.screen.paper))
        self._span = bytearray(4)
        canvas.areas.append([0] * len(canvas.areas[0]))
        # It may now have to paint in the middle of a `put`, whose pixels are in the screen's.
        canvas.strip = roomy(canvas.strip_bytes)
        scroller.start(self._start, self._length)

    def meets(self, x: int, y: int, width: int, height: int) -> bool:
        if self.is_across:
            return -width < x - self._start < self._length
        return -height < y - self._start < self._length

    def holds(self, x: int, y: int, width: int, height: int) -> bool:
        if self.is_across:
            return 0 <= x - self._start <= self._length - width
        return 0 <= y - self._start <= self._length - height

    def is_quicker(self, across: int, down: int) -> bool:
        """For that move of the camera. The edge costs three times as much a pixel as the rest."""
        return not (down if self.is_across else across) and 3 * abs(across + down) < self._length

    def shift(self, distance: int) -> None:
        self.offset = (self.offset + distance) % self._length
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
        second[axis + 4] += self.offset - self._length

    def paint_edge(self, distance: int) -> None:
        """What has just come into sight."""
        canvas = self._canvas
        start = self._length - distance if distance > 0 else 0
        end = start + abs(distance)
        left = canvas.left
        top = canvas.top
        if self.is_across:
            canvas.paint(left + start, top, left + end, top + canvas.height)
        else:
            canvas.paint(left, top + start, left + canvas.width, top + end)

    def wipe_behind(self, x: int, y: int, width: int, height: int, distance: int) -> None:
        """Before a shift: what of a box beside the window will not be covered by its new place."""
        if self.is_across:
            count = min(width, abs(distance))
            self.send(None, x if distance > 0 else x + width - count, y, count, height)
        else:
            count = min(height, abs(distance))
            self.send(None, x, y if distance > 0 else y + height - count, width, count)

    def send(self, patch: Patch | None, x: int, y: int, width: int, height: int) -> None:
        """A patch or else plain paper, to a box of the screen, in two parts if it wraps."""
        start = self._start
        at = ((x if self.is_across else y) - start + self.offset) % self._length
        room = self._length - at
        if self.is_across:
            self._store(patch, 0, 0, start + at, y, min(width, room), height)
            if width > room:
                self._store(patch, room, 0, start, y, width - room, height)
        else:
            self._store(patch, 0, 0, x, start + at, width, min(height, room))
            if height > room:
                self._store(patch, 0, room, x, start, width, height - room)

    def _store(
        self, patch: Patch | None, left: int, top: int, x: int, y: int, width: int, height: int
    ) -> None:
        canvas = self._canvas
        if patch is None:
            canvas.cost += canvas.slivers.fill(self._paper, x, y, width, height)
        elif width != patch.kind.wide or height != patch.kind.height:
            source = patch.kind.source
            canvas.cost += canvas.slivers.send(
                source, patch.picture, left, top, x, y, width, height
            )
        else:
            send = canvas.grid.screen.send
            span = self._span
            pack_into(">HH", span, 0, x, x + width - 1)
            send(COLUMNS, span)
            pack_into(">HH", span, 0, y, y + height - 1)
            send(ROWS, span)
            send(WRITE, patch.picture)
            canvas.cost += _PATCH_COST + (width * height * canvas.wire_cost >> 4)
