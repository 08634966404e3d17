"""Sends a part of a picture in memory.

The bus takes only pixels that lie end to end, so the part goes through a picture two pixels wide.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.screen import COLUMNS, ROWS, WRITE
from bytecade.stage.sheet import OPAQUE

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Picture, Pixels, Screen

_WIDE = 2
_HIGH = 56
# In microseconds, for each sliver and for each of its rows.
_SLIVER_COST = 125
_ROW_COST = 4
_THIN_ROW_COST = 12


class Source:
    """A kind of picture that slivers can be taken from."""

    def __init__(self, pixels: Pixels, wide: int) -> None:
        self.blit = pixels.blitter(_WIDE)
        self.wide = wide


class Slivers:
    def __init__(self, screen: Screen, usual: Source) -> None:
        self._usual = usual
        self._send = screen.send
        self._span = bytearray(4)
        self._pixels = screen.pixels(_WIDE, _HIGH)
        self._sliver = self._pixels.picture()
        words = memoryview(self._sliver)
        # By half their number of pixels, since `send` takes no length and a frame cannot slice.
        # The first is for one pixel.
        self._starts = [words[: _WIDE * count or 1] for count in range(_HIGH + 1)]

    def fill(self, ink: int, x: int, y: int, width: int, height: int) -> int:
        """Returns the cost."""
        self._pixels.wipe(self._sliver, ink)
        return self.send(None, None, 0, 0, x, y, width, height)

    def send(
        self,
        source: Source | None,
        picture: Picture,
        left: int,
        top: int,
        x: int,
        y: int,
        width: int,
        height: int,
    ) -> int:
        """From `left` and `top` in the picture, to the address `x` and `y`. Returns the cost."""
        source = source or self._usual
        send = self._send
        span = self._span
        sliver = self._sliver
        wide = _WIDE if width > 1 else 1
        cost = 0
        while height > 0:
            rows = height if height < _HIGH else _HIGH
            if wide == 1 and rows > 1:
                rows -= rows % 2
            pack_into(">HH", span, 0, y, y + rows - 1)
            send(ROWS, span)
            for at in range(0, width, _WIDE):
                # The last of an odd width overlaps the one before.
                step = at if at + wide <= width else width - wide
                if picture is None:
                    pass
                elif wide == 1:
                    start = top * source.wide + left
                    for row in range(rows):
                        sliver[row] = picture[start]
                        start += source.wide
                else:
                    start = left + step
                    source.blit(
                        sliver, picture, 0, 0, start, top, start + _WIDE, top + rows,
                        skip_source_index=OPAQUE,
                    )  # fmt: skip
                pack_into(">HH", span, 0, x + step, x + step + wide - 1)
                send(COLUMNS, span)
                send(WRITE, self._starts[wide * rows // _WIDE])
                cost += _SLIVER_COST + rows * (_ROW_COST if wide > 1 else _THIN_ROW_COST)
            y += rows
            top += rows
            height -= rows
        return cost
