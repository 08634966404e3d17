"""What stays put while a window scrolls: the pixels of each letter, kept to be drawn again.

A patch over the window is stamped in front of the sprites. One beside it is sent again when the
panel has carried it along. Boxes here are the screen's.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import cold
from bytecade.screen import COLUMNS, ROWS, US_A_UNIT, WRITE, pixel
from bytecade.stage.canvas import NOTHING
from bytecade.stage.sheet import OPAQUE, Sheet, ink_of
from bytecade.stage.slivers import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Bytes
    from bytecade.stage.band import Band
    from bytecade.stage.canvas import Canvas
    from bytecade.stage.overlay import Kept, Overlay

_PLACE_BITS = 10
# In microseconds.
_PATCH_COST = 170


@cold("patches")
class Kind(Sheet):
    """What patches of one size share. Each one's look is its place among the `pictures`."""

    def __init__(self, canvas: Canvas, width: int, height: int) -> None:
        Sheet.__init__(self, canvas, width, height, 0, OPAQUE)
        self.source = Source(self.pixels, self.wide)

    def keep(self, number: int, pixels: Bytes) -> None:
        data = self.pictures[number]
        assert isinstance(data, bytearray)
        pack_into(self.form, data, 0, pixels)
        if self.wide != self.width:
            for at in range(2 * self.width * self.height - 1, 0, -1):
                data[at + at // (2 * self.width) * 2] = data[at]
        self.look = NOTHING


@cold("patches")
class Patch:
    def __init__(self, kind: Kind, left: int, top: int, blank: bytes) -> None:
        """While its pixels are `blank`, what is behind shows through."""
        self.kind = kind
        self.look = NOTHING
        # Its stamp's, if it is over the window: from -1 at the front, as sprites may be added.
        self.number = 0
        self.own_look = len(kind.pictures)
        kind.pictures.append(bytearray(2 * kind.wide * kind.height))
        self.left = left
        self.top = top
        self.blank = blank

    def keep(self, pixels: Bytes) -> None:
        self.kind.keep(self.own_look, pixels)
        self.look = NOTHING if pixels == self.blank else self.own_look

    def place(self, canvas: Canvas) -> None:
        """After the camera has moved, or it has come or gone."""
        xs, ys, _, _, looks = canvas.stamps
        xs[self.number] = self.left + canvas.left - canvas.grid.x
        ys[self.number] = self.top + canvas.top - canvas.grid.y
        looks[self.number] = self.look
        canvas.is_filed = False


@cold("patches")
class Patches:
    def __init__(self, overlay: Overlay, kept: list[Kept]) -> None:
        self._overlay = overlay
        self._canvas = canvas = overlay.canvas
        self._paper = ink_of(pixel(canvas.grid.screen.paper))
        self._span = bytearray(4)
        self._by_place: dict[int, Patch] = {}
        # Over the window, and in the panel's band beside it. One on the edge is in both.
        self._over: list[Patch] = []
        self._beside: list[Patch] = []
        self._all: list[Patch] = []
        # The edges of each line of shown patches that touch, and then spare lists for more.
        self._runs = [[0, 0, 0, 0] for _ in kept]
        self._run_count = 0
        kinds: dict[tuple[int, int], Kind] = {}
        blanks: dict[bytes, bytes] = {}
        for (x, y, width, height), paper, pixels in kept:
            if (width, height) not in kinds:
                kinds[width, height] = Kind(canvas, width, height)
            is_within = overlay.holds(x, y, width, height)
            blank = pixel(paper) * (width * height) if is_within and paper is not None else b""
            patch = Patch(kinds[width, height], x, y, blanks.setdefault(blank, blank))
            if pixels:
                patch.keep(pixels)
            self._by_place[x << _PLACE_BITS | y] = patch
            self._all.append(patch)
            if overlay.meets(x, y, width, height):
                self._over.append(patch)
            if overlay.band and not is_within:
                self._beside.append(patch)
        canvas.add(len(canvas.sheets), [patch.kind for patch in self._over])
        for at, patch in enumerate(self._over):
            patch.number = at - len(self._over)
        self._find_runs()

    def at(self, x: int, y: int, width: int, height: int) -> Patch | None:
        patch = self._by_place.get(x << _PLACE_BITS | y)
        fits = patch and patch.kind.width == width and patch.kind.height == height
        return patch if fits else None

    def change(self, patch: Patch, pixels: Bytes) -> bool:
        """True if it has been sent, and false if a plain `put` will do."""
        canvas = self._canvas
        band = self._overlay.band
        look = patch.look
        patch.keep(pixels)
        if patch.look != look:
            self._find_runs()
            if patch.number:
                patch.place(canvas)
        if patch.look != NOTHING and not (band and band.offset):
            return False
        canvas.cost = 0
        if band and patch in self._beside:
            self._send(band, patch, patch.left, patch.top, patch.kind.width, patch.kind.height)
        if patch.number:
            x = patch.left + canvas.left - canvas.grid.x
            y = patch.top + canvas.top - canvas.grid.y
            canvas.paint(x, y, x + patch.kind.width, y + patch.kind.height)
        canvas.grid.screen.budget -= canvas.cost // US_A_UNIT
        canvas.grid.screen.aimed_rows = 0
        return True

    def forget(self, x: int, y: int, width: int, height: int) -> None:
        """The window is to show again in that box, whatever was put there."""
        canvas = self._canvas
        for patch in self._over:
            kind = patch.kind
            if -kind.width < patch.left - x < width and -kind.height < patch.top - y < height:
                if patch not in self._beside:
                    left = patch.left + canvas.left - canvas.grid.x
                    top = patch.top + canvas.top - canvas.grid.y
                    canvas.mark(left, top, left + kind.width, top + kind.height)
                    patch.look = NOTHING
                    patch.place(canvas)
        self._find_runs()

    def keep_up(self) -> None:
        """The camera has moved, so they have other places in the grid."""
        for patch in self._over:
            patch.place(self._canvas)

    def shift(self, band: Band, distance: int) -> None:
        """Scroll in the panel, and put back those beside the window."""
        for at in range(self._run_count if self._beside else 0):
            x, y, width, height = self._runs[at]
            if self._overlay.holds(x, y, width, height):
                continue
            # What its new place will not cover.
            if band.is_across:
                count = min(width, abs(distance))
                self._send(band, None, x if distance > 0 else x + width - count, y, count, height)
            else:
                count = min(height, abs(distance))
                self._send(band, None, x, y if distance > 0 else y + height - count, width, count)
        band.shift(distance)
        for patch in self._beside:
            if patch.look != NOTHING:
                self._send(band, patch, patch.left, patch.top, patch.kind.width, patch.kind.height)

    def paint_again(self, band: Band, distance: int) -> None:
        """After a shift, those over the window, and the places that it has carried them to."""
        canvas = self._canvas
        across = distance if band.is_across else 0
        down = distance - across
        for at in range(self._run_count if self._over else 0):
            x, y, width, height = self._runs[at]
            x += canvas.left - canvas.grid.x + min(0, -across)
            y += canvas.top - canvas.grid.y + min(0, -down)
            canvas.paint(x, y, x + width + abs(across), y + height + abs(down))

    def _find_runs(self) -> None:
        """A line of letters is much quicker to deal with as one box."""
        count = 0
        for patch in self._all:
            if patch.look != NOTHING:
                run = self._runs[count - 1]
                is_level = run[1] == patch.top and run[3] == patch.kind.height
                if not (count and is_level and run[0] + run[2] == patch.left):
                    run = self._runs[count]
                    count += 1
                    run[0] = patch.left
                    run[1] = patch.top
                    run[3] = patch.kind.height
                run[2] = patch.left + patch.kind.width - run[0]
        self._run_count = count

    def _send(
        self, band: Band, patch: Patch | None, x: int, y: int, width: int, height: int
    ) -> None:
        """A patch or else plain paper, to a box of the screen, in two parts if it wraps."""
        start = band.start
        at = ((x if band.is_across else y) - start + band.offset) % band.length
        room = band.length - at
        if band.is_across:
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
            return
        kind = patch.kind
        if width != kind.wide or height != kind.height:
            picture = kind.load(patch.own_look)
            canvas.cost += canvas.slivers.send(kind.source, picture, left, top, x, y, width, height)
            return
        send = canvas.grid.screen.send
        span = self._span
        pack_into(">HH", span, 0, x, x + width - 1)
        send(COLUMNS, span)
        pack_into(">HH", span, 0, y, y + height - 1)
        send(ROWS, span)
        send(WRITE, kind.pictures[patch.own_look])
        canvas.cost += _PATCH_COST + (width * height * canvas.wire_cost >> 4)
