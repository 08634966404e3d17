"""The picture of the pit and its settled cubes, kept in memory as tiles.

Every layer has its own inks, so a pixel's ink also tells how near the eye it is.
"""

from __future__ import annotations

from bytecade._marks import belongs_to, cold
from bytecade.buffers import ALL
from bytecade.games.pit.plan import EDGE, INKS, SIDE_X, SIDE_Y, TOP
from bytecade.games.pit.sketch import TILES

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.plan import Plan
    from bytecade.screen import Picture, Pixels

# Costs, in the units of the frame's budget. Each line, of a wall or a side, adds about half a unit.
_CHANGE_COST = 1
_WIPE_COST = 3
_ROW_COST = 2
_TOP_COST = 2
_SIDE_COST = 1
_FILLED_A_UNIT = 150

# In place of a layer to start painting from: the walls.
_BARE = -1
_NO_TILE = -1
_ALL_TILES = (1 << TILES * TILES) - 1


class Backdrop:
    @cold("scenery")
    def __init__(
        self,
        game: Pit,
        plan: Plan,
        pixels: Pixels,
        side: int,
        picture: Picture,
        tiles: list[memoryview],
    ) -> None:
        # Only a picture can be drawn in, so a tile is copied here for that.
        self.picture = picture
        self.canvas = memoryview(picture)
        self.tiles = tiles
        self.side = side
        self._plan = plan
        # A bit for each tile that needs painting.
        self.stale = _ALL_TILES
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
        # A bit for each layer whose open faces have yet to be found again.
        self._unsurveyed = 0
        # The layers with open faces lie between these.
        self._lowest = self._layers = 0
        self.wipe = pixels.wipe
        self._fill = pixels.fill
        self._line = pixels.line
        self._left = self._top = 0

    def hides_at(self, x: int, y: int) -> int:
        """The height of what a pixel shows, in half layers."""
        side = self.side
        return self._plan.hides.get(
            self.tiles[y // side * TILES + x // side][y % side * side + x % side], 0
        )

    def survey(self, budget: int) -> int:
        """Take in the cubes as they now stand, and return the cost.

        If that is over the budget, it has stopped short, and must be called again before `paint`.
        """
        game = self._game
        rows = game.rows
        seen = self._rows
        height = game.height
        if not self.stale:
            self._from = game.depth
        self._unfinished = _NO_TILE
        self._layers = max(self._layers, game.top)
        cost = self._layers
        for z in range(self._layers - 1, -1, -1):
            if cost > budget:
                return cost
            for at in range(z * height, (z + 1) * height):
                if rows[at] != seen[at]:
                    # New cubes only cover things, so what lies beneath them can stay as it is.
                    self._from = _BARE if seen[at] & ~rows[at] else min(self._from, z)
                    self._mark_stale(z, rows[at] ^ seen[at], at - z * height)
                    seen[at] = rows[at]
                    # The tops of the layer below depend on this one.
                    self._unsurveyed |= 3 << z >> 1
                    cost += _CHANGE_COST
            if self._unsurveyed >> z & 1:
                self._unsurveyed ^= 1 << z
                self._find_open_faces(z)
                cost += height * 2 // 3
            if self._open_rows[z]:
                self._lowest = z
        self._layers = game.top
        return min(cost, budget)

    def _mark_stale(self, z: int, xs: int, y: int) -> None:
        """The tiles in which some cells of one row may show."""
        if self.stale == _ALL_TILES:
            return
        across = self._plan.across.reach
        up = self._plan.up.reach
        columns = rows = 0
        for n in range(TILES):
            if across[z * TILES + n] & xs:
                columns |= 1 << n
            if up[z * TILES + n] >> y & 1:
                rows |= 1 << n * TILES
        self.stale |= columns * rows

    def _find_open_faces(self, z: int) -> None:
        """Those that face the eye and touch no neighbour."""
        rows = self._rows
        height = self._game.height
        across = self._plan.across
        up = self._plan.up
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
        plan = self._plan
        column = tile % TILES
        row = tile // TILES
        self._left = column * self.side
        self._top = row * self.side
        cost = _ROW_COST
        first = self._next_layer if tile == self._unfinished else self._from
        if first == _BARE:
            self.wipe(self.picture, plan.well)
            cost = _WIPE_COST + plan.walls.draw(self.picture, tile) * (self.side + 24) // 80
        else:
            self.canvas[ALL] = self.tiles[tile]
        columns, rows, open_rows = plan.across.reach, plan.up.reach, self._open_rows
        for z in range(max(first, self._lowest), self._layers):
            if cost > budget:
                self._unfinished = tile
                self._next_layer = z
                break
            ys = open_rows[z] & rows[z * TILES + row]
            xs = ys and columns[z * TILES + column]
            if xs:
                for y in plan.up.order:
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
        plan = self._plan
        across = plan.across
        up = plan.up
        xs = across.pixels
        ys = up.pixels
        inks = plan.inks
        origin = self._left
        at = z * up.lines + y
        # Pixels run down where y runs up, from the tile's corner. `near` is the cubes' top, and
        # `far` their underside.
        near_top = ys[at + up.lines + 1] - self._top
        near_bottom = ys[at + up.lines] - self._top
        far_top = ys[at + 1] - self._top
        far_bottom = ys[at] - self._top
        for x in across.order:
            if not cells >> x & 1:
                continue
            far = z * across.lines + x
            left = xs[far + across.lines] - origin
            right = xs[far + across.lines + 1] - origin
            if x_sides >> x & 1:
                high = across.show_high >> x & 1
                start = right if high else left
                end = xs[far + high] - origin
                ink = inks[z * INKS + SIDE_X]
                cost += _SIDE_COST + abs(end - start) // 2
                self._side(False, start, end, near_top, near_bottom, far_top, far_bottom, ink)
            if y_sides >> x & 1:
                low = up.show_low >> y & 1
                start = near_bottom if low else near_top
                end = far_bottom if low else far_top
                ink = inks[z * INKS + SIDE_Y]
                cost += _SIDE_COST + abs(end - start) // 2
                far_left = xs[far] - origin
                self._side(True, start, end, left, right, far_left, xs[far + 1] - origin, ink)
            if tops >> x & 1:
                cost += _TOP_COST + self._cube_top(left, near_top, right, near_bottom, z)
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

    def _cube_top(self, left: int, top: int, right: int, bottom: int, z: int) -> int:
        """Returns what its area costs. Its edges are lines, since filling twice takes longer."""
        plan = self._plan
        edge = plan.edge
        ink = plan.inks[z * INKS + EDGE]
        line = self._line
        picture = self.picture
        for _ in range(edge):
            line(picture, left, top, right, top, ink)
            line(picture, left, bottom, right, bottom, ink)
            line(picture, left, top, left, bottom, ink)
            line(picture, right, top, right, bottom, ink)
            left += 1
            top += 1
            right -= 1
            bottom -= 1
            if left > right or top > bottom:
                return 0
        return self.box(left, top, right, bottom, plan.inks[z * INKS + TOP]) // _FILLED_A_UNIT

    def box(self, left: int, top: int, right: int, bottom: int, ink: int) -> int:
        """All four edges are included. Returns how many pixels of it lie in the tile."""
        side = self.side
        if left < 0:
            left = 0
        if top < 0:
            top = 0
        right = right + 1 if right < side else side
        bottom = bottom + 1 if bottom < side else side
        if left < right and top < bottom:
            self._fill(self.picture, left, top, right, bottom, ink)
            return (right - left) * (bottom - top)
        return 0
