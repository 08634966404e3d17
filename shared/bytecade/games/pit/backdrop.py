"""The picture of the pit and its settled cubes, kept in memory as tiles.

Every layer has its own inks, so a pixel's ink also tells how near the eye it is.
"""

from __future__ import annotations

from array import array

from bytecade.buffers import ALL
from bytecade.games.pit.constants import EDGE, INKS, SIDE_X, SIDE_Y, TILES, TOP
from bytecade.games.pit.sketch import Sketch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.screen import Pixels

# Costs, in the units of the frame's budget. Each line, of a wall or a side, adds about half a unit.
_WIPE_COST = 3
_ROW_COST = 2
_TOP_COST = 2
_SIDE_COST = 1

# In place of a layer to start painting from: the walls.
_BARE = -1
_NO_TILE = -1


class Axis:
    """The perspective along x or y. Tables run by layer, then by grid line or tile."""

    lines: int
    pixels: bytearray
    """Where each grid line falls in the picture."""
    reach: bytearray
    """A bit for each cell of a layer that may show in a column or row of tiles."""
    order: bytes
    """From the walls inward: nearer the middle hides further out."""
    show_low: int
    show_high: int
    """The cells whose side at the lower grid line faces the eye, and those whose other does."""


class Backdrop:
    def __init__(self, game: Pit, pixels: Pixels, side: int) -> None:
        # Only a picture can be drawn in, so a tile is copied here for that.
        self.picture = pixels.picture()
        self.canvas = memoryview(self.picture)
        blank = bytes(self.canvas)
        self.tiles = [memoryview(array("H", blank)) for _ in range(TILES * TILES)]
        self.side = side
        # `scenery` fills in these: the perspective, the walls, INKS for each layer, the well's ink,
        # the width of a cell at the pit's mouth and that of a cube's edge.
        self.across = Axis()
        self.up = Axis()
        self.walls = Sketch(pixels, side, 0, 0, 4 * game.depth + 3 * (game.width + game.height) + 2)
        self.inks = array("H", bytes(2 * INKS * game.depth))
        self.well = self.cell = self.edge = 0
        # For each ink of a cube: how high that face is, in half layers.
        self.hides: dict[int, int] = {}
        # A bit for each tile that needs painting.
        self.stale = (1 << TILES * TILES) - 1
        # The layer that they need it from; and a tile that is half done, with its next layer.
        self._from = _BARE
        self._unfinished = _NO_TILE
        self._next_layer = 0
        self._game = game
        # As of the last survey: each row's cubes, and those whose top, x side or y side is open.
        self._rows, self._tops, self._x_sides, self._y_sides = (
            bytearray(len(game.rows)) for _ in range(4)
        )
        # For each layer, a bit for each row with an open face.
        self._open_rows = bytearray(game.depth)
        # The layers with open faces lie between these.
        self._lowest = self._layers = 0
        self._wipe = pixels.wipe
        self._fill = pixels.fill
        self._line = pixels.line
        self._left = self._top = 0

    def hides_at(self, x: int, y: int) -> int:
        """The height of what a pixel shows, in half layers."""
        side = self.side
        return self.hides.get(
            self.tiles[y // side * TILES + x // side][y % side * side + x % side], 0
        )

    def survey(self) -> int:
        """Take in the cubes as they now stand. Returns how many layers that has changed."""
        rows = self._game.rows
        seen = self._rows
        height = self._game.height
        if not self.stale:
            self._from = self._game.depth
        self._unfinished = _NO_TILE
        count = 0
        layers = max(self._layers, self._game.top)
        self._layers = self._game.top
        changed = False
        for z in range(layers - 1, -1, -1):
            # A layer's tops depend on the layer above.
            changed_above = changed
            changed = False
            for at in range(z * height, (z + 1) * height):
                if rows[at] != seen[at]:
                    # New cubes only cover things, so what lies beneath them can stay as it is.
                    self._from = _BARE if seen[at] & ~rows[at] else min(self._from, z)
                    self.stale |= self._tiles_of(z, rows[at] ^ seen[at], at - z * height)
                    seen[at] = rows[at]
                    changed = True
            if changed or changed_above:
                self._find_open_faces(z)
                count += 1
            if self._open_rows[z]:
                self._lowest = z
        return count

    def _tiles_of(self, z: int, xs: int, y: int) -> int:
        """The tiles in which some cells of one row may show."""
        columns = rows = 0
        for n in range(TILES):
            if self.across.reach[z * TILES + n] & xs:
                columns |= 1 << n
            if self.up.reach[z * TILES + n] >> y & 1:
                rows |= 1 << n * TILES
        return columns * rows

    def _find_open_faces(self, z: int) -> None:
        """Those that face the eye and touch no neighbour."""
        rows = self._rows
        height = self._game.height
        across = self.across
        up = self.up
        open_rows = 0
        for y in range(height):
            at = z * height + y
            row = rows[at]
            tops = row & ~rows[at + height]
            x_sides = row & (~(row << 1) & across.show_low | ~(row >> 1) & across.show_high)
            y_sides = row & ~rows[at + (up.show_high >> y & 1) - (up.show_low >> y & 1)]
            self._tops[at] = tops
            self._x_sides[at] = x_sides
            self._y_sides[at] = y_sides
            if tops | x_sides | y_sides:
                open_rows |= 1 << y
        self._open_rows[z] = open_rows

    def paint(self, tile: int, budget: int) -> int:
        """Far to near, until the tile is done or the budget is spent. Returns the cost."""
        column = tile % TILES
        row = tile // TILES
        self._left = column * self.side
        self._top = row * self.side
        cost = _ROW_COST
        first = self._next_layer if tile == self._unfinished else self._from
        if first == _BARE:
            self._wipe(self.picture, self.well)
            cost = _WIPE_COST + self.walls.draw(self.picture, tile) * 6 // 10
        else:
            self.canvas[ALL] = self.tiles[tile]
        for z in range(max(first, self._lowest), self._layers):
            if cost > budget:
                self._unfinished = tile
                self._next_layer = z
                break
            ys = self._open_rows[z] & self.up.reach[z * TILES + row]
            xs = ys and self.across.reach[z * TILES + column]
            if xs:
                for y in self.up.order:
                    if ys >> y & 1:
                        cost += self._paint_row(y, z, xs)
        else:
            self.stale &= ~(1 << tile)
        self.tiles[tile][ALL] = self.canvas
        return cost

    def _paint_row(self, y: int, z: int, cells: int) -> int:
        """Returns the cost."""
        at = z * self._game.height + y
        tops = self._tops[at] & cells
        x_sides = self._x_sides[at] & cells
        y_sides = self._y_sides[at] & cells
        cells = tops | x_sides | y_sides
        if not cells:
            return 0
        cost = _ROW_COST
        across = self.across
        up = self.up
        xs = across.pixels
        inks = self.inks
        at = z * up.lines + y
        # Pixels run down where y runs up. `near` is the cubes' top, `far` their underside.
        # All are measured from the tile's corner.
        near_top = up.pixels[at + up.lines + 1] - self._top
        near_bottom = up.pixels[at + up.lines] - self._top
        far_top = up.pixels[at + 1] - self._top
        far_bottom = up.pixels[at] - self._top
        for x in across.order:
            if not cells >> x & 1:
                continue
            far = z * across.lines + x
            left = xs[far + across.lines] - self._left
            right = xs[far + across.lines + 1] - self._left
            if x_sides >> x & 1:
                high = across.show_high >> x & 1
                start = right if high else left
                end = xs[far + high] - self._left
                ink = inks[z * INKS + SIDE_X]
                cost += _SIDE_COST + abs(end - start) // 2
                self._side(False, start, end, near_top, near_bottom, far_top, far_bottom, ink)
            if y_sides >> x & 1:
                low = up.show_low >> y & 1
                start = near_bottom if low else near_top
                end = far_bottom if low else far_top
                ink = inks[z * INKS + SIDE_Y]
                cost += _SIDE_COST + abs(end - start) // 2
                far_left = xs[far] - self._left
                self._side(True, start, end, left, right, far_left, xs[far + 1] - self._left, ink)
            if tops >> x & 1:
                cost += _TOP_COST
                edge = self.edge
                if edge:
                    self._box(left, near_top, right, near_bottom, inks[z * INKS + EDGE])
                ink = inks[z * INKS + TOP]
                self._box(left + edge, near_top + edge, right - edge, near_bottom - edge, ink)
            cells ^= 1 << x
            if not cells:
                break
        return cost

    def _side(
        self, level: bool, start: int, end: int, a0: int, b0: int, a1: int, b1: int, ink: int
    ) -> None:
        """A trapezium, as lines from `a0`..`b0` at `start` to `a1`..`b1` at `end`."""
        count = abs(end - start)
        for n in range(1, count + 1):
            at = start + n if end > start else start - n
            a = a0 + (a1 - a0) * n // count
            b = b0 + (b1 - b0) * n // count
            if level:
                self._line(self.picture, a, at, b, at, ink)
            else:
                self._line(self.picture, at, a, at, b, ink)

    def _box(self, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        """All four edges are included. Whatever lies outside the tile is cut off."""
        side = self.side
        if left < 0:
            left = 0
        if top < 0:
            top = 0
        right = right + 1 if right < side else side
        bottom = bottom + 1 if bottom < side else side
        if left < right and top < bottom:
            self._fill(self.picture, left, top, right, bottom, ink)
