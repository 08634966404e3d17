"""The pixels that were put in one box of the screen, kept so that they can be drawn again."""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.stage.canvas import NOTHING, Stamp
from bytecade.stage.sheet import OPAQUE, Sheet
from bytecade.stage.slivers import Source

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Bytes
    from bytecade.stage.canvas import Canvas

SHOWN = 0
"""The look of a patch that is not NOTHING."""


class Kind(Sheet):
    """What patches of one size share."""

    def __init__(self, canvas: Canvas, width: int, height: int) -> None:
        super().__init__(canvas, width, height, 0, OPAQUE)
        self.source = Source(self.pixels, self.wide)
        self.form = f"{2 * width * height}s"


class Patch(Stamp):
    def __init__(self, kind: Kind, left: int, top: int, blank: bytes) -> None:
        """While its pixels are `blank`, what is behind shows through."""
        super().__init__(kind)
        self.kind = kind
        self.picture = kind.pixels.picture()
        self.left = left
        self.top = top
        self.blank = blank

    def place(self, canvas: Canvas) -> None:
        """After the camera has moved, or it has come or gone."""
        old_x = self.x
        old_right = self.right
        self.x = self.left + canvas.left - canvas.grid.x
        self.y = self.top + canvas.top - canvas.grid.y
        self.right = self.x + (self.kind.width if self.look == SHOWN else 0)
        self.bottom = self.y + self.kind.height
        if self.x != old_x or self.right != old_right:
            canvas.refile(self, old_x, old_right)

    def keep(self, pixels: Bytes) -> None:
        kind = self.kind
        picture = self.picture
        pack_into(kind.form, picture, 0, pixels)
        if kind.wide != kind.width:
            for at in range(kind.width * kind.height - 1, 0, -1):
                picture[at + at // kind.width] = picture[at]
        self.look = NOTHING if pixels == self.blank else SHOWN
