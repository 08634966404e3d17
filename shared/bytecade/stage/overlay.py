"""What stays put while a window scrolls: labels, and whatever else `build` drew.

Each letter's pixels are kept as a patch. One over the window is stamped in front of the sprites.
One beside it is sent again when the panel has carried it along. Boxes here are the screen's.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.screen import US_A_UNIT, pixel
from bytecade.stage.canvas import LARGEST_BLOCK, NOTHING
from bytecade.stage.patch import SHOWN, Kind, Patch
from bytecade.text import Label

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.screen import Bytes
    from bytecade.stage.band import Band
    from bytecade.stage.canvas import Canvas

    Box = tuple[int, int, int, int]

# About sixty letters. Anything more is drawn, and then painted over.
_MOST_ART_PIXELS = 2048
_MOST_PATCHES = 96
_PLACE_BITS = 10


class Overlay:
    def __init__(self, canvas: Canvas, band: Band | None) -> None:
        self._canvas = canvas
        self._screen = canvas.grid.screen
        self.band = band
        self.is_covered = False
        """Whether something that is not kept is over the window, so a scroll must paint it all."""
        self._is_ready = False
        # Until then, each box to keep: with the paper that counts as blank, and its pixels so far.
        self._boxes: dict[Box, tuple[int | None, bytes]] = {}
        # A board keeps no order in a dict.
        self._order: list[Box] = []
        self._room = _MOST_ART_PIXELS * self._screen.scale * self._screen.scale
        self._by_place: dict[int, Patch] = {}
        # Over the window, and in the panel's band beside it. One on the edge is in both.
        self._over: list[Patch] = []
        self._beside: list[Patch] = []
        # The edges of each line of shown patches that touch, and then spare lists for more.
        self._runs: list[list[int]] = []
        self._run_count = 0
        self._screen.overlays.append(self)

    def reserve(self, box: Box, paper: int | None, pixels: Bytes = b"") -> bool:
        """Keep what is put in just that box, if there is room. Plain `paper` shows the window."""
        x, y, width, height = box
        if box not in self._boxes:
            area = width * height
            if area > min(self._room, LARGEST_BLOCK // 2) or len(self._boxes) == _MOST_PATCHES:
                return False
            band = self.band
            if not (self._meets_window(*box) or (band and band.meets(x, y, width, height))):
                return True
            self._room -= area
            self._order.append(box)
        self._boxes[box] = paper, bytes(pixels) or self._boxes.get(box, (None, b""))[1]
        return True

    def get_ready(self) -> None:
        """Once `build` has shown all that it will."""
        if self._is_ready:
            return
        self._is_ready = True
        self._look_at_parts()
        canvas = self._canvas
        kinds: dict[tuple[int, int], Kind] = {}
        blanks: dict[bytes, bytes] = {}
        for box in self._order:
            paper, pixels = self._boxes.pop(box)
            x, y, width, height = box
            if box[2:] not in kinds:
                kinds[width, height] = Kind(canvas, width, height)
            is_within = self._is_within_window(*box)
            blank = pixel(paper) * (width * height) if is_within and paper is not None else b""
            patch = Patch(kinds[width, height], x, y, blanks.setdefault(blank, blank))
            if pixels:
                patch.keep(pixels)
            self._by_place[x << _PLACE_BITS | y] = patch
            self._runs.append([0, 0, 0, 0])
            if self._meets_window(*box):
                self._over.append(patch)
                canvas.stamps.append(patch)
            if self.band and self.band.meets(*box) and not is_within:
                self._beside.append(patch)
        self._order = []
        for patch in self._beside:
            kind = patch.kind
            if self.band and not self.band.holds(patch.left, patch.top, kind.width, kind.height):
                self.band = None
        self._find_runs()

    def _look_at_parts(self) -> None:
        parts: list[Any] = self._screen.parts
        for part in parts:
            if isinstance(part, Label):
                pen = part.pen
                for x in range(part.x, part.x + part.length * pen.advance, pen.advance):
                    self.reserve((x, part.y, pen.advance, pen.height), pen.paper)
            elif part is not self._canvas.grid and hasattr(part, "tiles"):
                width, height = part.columns * part.tiles.width, part.rows * part.tiles.height
                if part.layer:
                    width, height = part.layer.canvas.width, part.layer.canvas.height
                if self._meets_window(part.x, part.y, width, height):
                    raise ValueError("a grid lies over a window; use labels or sprites there")
                # A grid goes straight to the bus, and could not allow for the panel.
                if self.band and self.band.meets(part.x, part.y, width, height):
                    self.band = None

    def put(self, x: int, y: int, width: int, height: int, pixels: Bytes) -> bool:
        """Something is about to be put there. True if it has been sent already."""
        band = self.band
        is_over = self._meets_window(x, y, width, height)
        if not (is_over or (band and band.meets(x, y, width, height))):
            return False
        if not self._is_ready and self.reserve((x, y, width, height), None, pixels):
            return False
        patch = self._by_place.get(x << _PLACE_BITS | y)
        if patch is None or patch.kind.width != width or patch.kind.height != height:
            self._give_way(self._is_within_window(x, y, width, height))
            return False
        look = patch.look
        patch.keep(pixels)
        if patch.look != look:
            self._find_runs()
            if is_over:
                patch.place(self._canvas)
        if patch.look == SHOWN and not (band and band.offset):
            return False
        self._canvas.cost = 0
        if band and patch in self._beside:
            band.send(patch, x, y, width, height)
        if is_over:
            self._paint(x, y, x + width, y + height)
        self._screen.budget -= self._canvas.cost // US_A_UNIT
        self._screen.aimed_rows = 0
        return True

    def _give_way(self, is_within_window: bool) -> None:
        """To something that is not kept, and whose addresses must be the screen's own."""
        band = self.band
        if band and band.offset:
            self._carry(band, -band.offset)
            self._canvas.paint_all()
            self._screen.aimed_rows = 0
        self.is_covered = True
        if not is_within_window:
            self.band = None

    def forget(self, x: int, y: int, width: int, height: int) -> None:
        """The window is to show again in that box, whatever was put there."""
        self.is_covered = True
        for patch in self._over:
            kind = patch.kind
            if -kind.width < patch.left - x < width and -kind.height < patch.top - y < height:
                if patch not in self._beside:
                    self._canvas.mark(patch.x, patch.y, patch.right, patch.bottom)
                    patch.look = NOTHING
                    patch.place(self._canvas)
        self._find_runs()

    def keep_up(self) -> None:
        """The camera has moved, so the patches have other places in the grid."""
        for patch in self._over:
            patch.place(self._canvas)

    def shift(self, band: Band, distance: int) -> None:
        """Scroll in the panel, and put back all that it has carried along."""
        self._carry(band, distance)
        band.paint_edge(distance)
        before = distance if distance > 0 else 0
        after = before - distance
        for at in range(self._run_count if self._over else 0):
            left, top, right, bottom = self._runs[at]
            if band.is_across:
                self._paint(left - before, top, right + after, bottom)
            else:
                self._paint(left, top - before, right, bottom + after)

    def _carry(self, band: Band, distance: int) -> None:
        for at in range(self._run_count if self._beside else 0):
            left, top, right, bottom = self._runs[at]
            if not self._is_within_window(left, top, right - left, bottom - top):
                band.wipe_behind(left, top, right - left, bottom - top, distance)
        band.shift(distance)
        for patch in self._beside:
            if patch.look == SHOWN:
                band.send(patch, patch.left, patch.top, patch.kind.width, patch.kind.height)

    def _find_runs(self) -> None:
        """A line of letters is much quicker to deal with as one box."""
        self._run_count = 0
        for patch in self._over:
            self._join(patch)
        for patch in self._beside:
            self._join(patch, patch in self._over)

    def _join(self, patch: Patch, is_joined: bool = False) -> None:
        if is_joined or patch.look != SHOWN:
            return
        bottom = patch.top + patch.kind.height
        run = self._runs[self._run_count - 1]
        if (
            not (self._run_count and run[2] == patch.left and run[1] == patch.top)
            or run[3] != bottom
        ):
            run = self._runs[self._run_count]
            self._run_count += 1
            run[0] = patch.left
            run[1] = patch.top
            run[3] = bottom
        run[2] = patch.left + patch.kind.width

    def _paint(self, left: int, top: int, right: int, bottom: int) -> None:
        canvas = self._canvas
        across = canvas.left - canvas.grid.x
        down = canvas.top - canvas.grid.y
        canvas.paint(left + across, top + down, right + across, bottom + down)

    def _meets_window(self, x: int, y: int, width: int, height: int) -> bool:
        canvas = self._canvas
        grid = canvas.grid
        return -width < x - grid.x < canvas.width and -height < y - grid.y < canvas.height

    def _is_within_window(self, x: int, y: int, width: int, height: int) -> bool:
        canvas = self._canvas
        grid = canvas.grid
        return 0 <= x - grid.x <= canvas.width - width and 0 <= y - grid.y <= canvas.height - height
