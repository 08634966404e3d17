"""Watches what else is drawn while there is a window. Boxes here are the screen's.

Labels, and whatever `build` drew, are kept as patches if a scroll would move them. Anything else
is let through, once the panel is back where it began.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.stage.canvas import LARGEST_BLOCK, MOST_STAMPS
from bytecade.stage.patches import Patches
from bytecade.text import Label

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.screen import Bytes
    from bytecade.stage.band import Band
    from bytecade.stage.canvas import Canvas

    Box = tuple[int, int, int, int]
    Kept = tuple[Box, int | None, bytes]
    """With the paper that counts as blank there, and its pixels so far."""

# About sixty letters. Anything more is drawn, and then painted over.
_MOST_ART_PIXELS = 2048
# With less heap than this, the panel's scrolling is not worth the patches that it needs.
_FOR_PATCHES_BYTES = 30 * 1024


class Overlay:
    def __init__(self, canvas: Canvas, band: Band | None) -> None:
        self.canvas = canvas
        self.band = band
        self.patches: Patches | None = None
        self.is_covered = False
        """Whether something that is not kept is over the window, so a scroll must paint it all."""
        screen = canvas.grid.screen
        self._room = _MOST_ART_PIXELS * screen.scale * screen.scale
        # None from the first picture on.
        self._kept: list[Kept] | None = []
        screen.overlays.append(self)

    def reserve(self, box: Box, paper: int | None, pixels: Bytes = b"") -> bool:
        """Keep what is put in just that box, if there is room. Plain `paper` shows the window."""
        x, y, width, height = box
        kept = self._kept
        if kept is None:
            return False
        for at, (other, _, before) in enumerate(kept):
            if other == box:
                kept[at] = box, paper, bytes(pixels) or before
                return True
        if self.meets(x, y, width, height) or (self.band and self.band.meets(x, y, width, height)):
            # The other half of the stamps are for sprites.
            is_full = len(kept) == MOST_STAMPS // 2
            if is_full or width * height > min(self._room, LARGEST_BLOCK // 2):
                return False
            self._room -= width * height
            kept.append((box, paper, bytes(pixels)))
        return True

    def get_ready(self) -> None:
        """Once `build` has shown all that it will."""
        kept = self._kept
        if kept is None:
            return
        self._look_at_parts()
        self._kept = None
        for box, _, _ in kept:
            if self.band and self.band.meets(*box) and not self.band.holds(*box):
                self.band = None
        over = [each for each in kept if self.meets(*each[0])]
        if self.band and len(over) < len(kept):
            if 0 <= self.canvas.grid.screen.free_bytes() < _FOR_PATCHES_BYTES:
                self.band = None
        if over or (self.band and kept):
            self.patches = Patches(self, kept if self.band else over)

    def _look_at_parts(self) -> None:
        grid = self.canvas.grid
        parts: list[Any] = grid.screen.parts
        for part in parts:
            if isinstance(part, Label):
                pen = part.pen
                for x in range(part.x, part.x + part.length * pen.advance, pen.advance):
                    if not self.reserve((x, part.y, pen.advance, pen.height), pen.paper):
                        self.band = None
            elif part is not grid and hasattr(part, "tiles"):
                width, height = part.columns * part.tiles.width, part.rows * part.tiles.height
                if part.layer:
                    width, height = part.layer.canvas.width, part.layer.canvas.height
                if self.meets(part.x, part.y, width, height):
                    raise ValueError("a grid lies over a window; use labels or sprites there")
                # A grid goes straight to the bus, and could not allow for the panel.
                if self.band and self.band.meets(part.x, part.y, width, height):
                    self.band = None

    def put(self, x: int, y: int, width: int, height: int, pixels: Bytes) -> bool:
        """Something is about to be put there. True if it has been sent already."""
        band = self.band
        if not (self.meets(x, y, width, height) or (band and band.meets(x, y, width, height))):
            return False
        if self._kept is not None and self.reserve((x, y, width, height), None, pixels):
            return False
        patches = self.patches
        patch = patches and patches.at(x, y, width, height)
        if patches and patch:
            return patches.change(patch, pixels)
        # Its addresses must be the screen's own.
        if band and band.offset:
            self._carry(band, -band.offset)
            self.canvas.paint_all()
            self.canvas.grid.screen.aimed_rows = 0
        self.is_covered = True
        if not self.holds(x, y, width, height):
            self.band = None
        return False

    def shift(self, band: Band, distance: int) -> None:
        """Scroll in the panel, and put back all that it has carried along."""
        self._carry(band, distance)
        band.paint_edge(distance)
        if self.patches:
            self.patches.paint_again(band, distance)

    def _carry(self, band: Band, distance: int) -> None:
        if self.patches:
            self.patches.shift(band, distance)
        else:
            band.shift(distance)

    def meets(self, x: int, y: int, width: int, height: int) -> bool:
        """Whether any of that box is over the window."""
        canvas = self.canvas
        grid = canvas.grid
        return -width < x - grid.x < canvas.width and -height < y - grid.y < canvas.height

    def holds(self, x: int, y: int, width: int, height: int) -> bool:
        """Whether all of it is."""
        canvas = self.canvas
        grid = canvas.grid
        return 0 <= x - grid.x <= canvas.width - width and 0 <= y - grid.y <= canvas.height - height
