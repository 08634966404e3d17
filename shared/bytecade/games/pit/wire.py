"""The lines drawn over the cubes: the piece, less what they hide of it; its marks; the grate."""

from __future__ import annotations

from bytecade._marks import belongs_to, cold
from bytecade.games.pit.outline import MOST_CORNERS
from bytecade.games.pit.piece import AXIS_MASK, UPRIGHT, Y_SHIFT, Z_SHIFT
from bytecade.games.pit.plan import EYE, LENS
from bytecade.games.pit.sketch import TILES

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.backdrop import Backdrop
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.outline import Outline
    from bytecade.games.pit.plan import Plan
    from bytecade.games.pit.sketch import Sketch

# A turn is seen to take this long.
TURN_TICKS = 6
# A piece in motion is placed to this fraction of a cell.
_FINE = 128
_HALF = _FINE // 2
# For each tick that is left of a turn, the sine of the angle left, times _HALF; but less in
# mid-turn, so that the piece tucks itself in and swings through fewer tiles.
_SINES = bytes((0, 14, 28, 38, 48, 55, 64))
# In the narrowest pit a piece fills the picture, so it also shrinks as it turns, to this in _HALF.
_NARROW_SIZES = bytes((64, 48, 42, 42, 46, 52))
_NARROW = 3
_FALL_FRAMES = 3
# In the units of the frame's budget: sorting a sketch; adding a loose line; going through the edges
# for hidden ones; and a look at the backdrop. A corner takes half a unit, or a whole one if turned.
_SKETCH_COST = 6
_LINE_COST = 2
_EDGES_COST = 8
_LOOK_COST = 1
_LEVEL_COST = 3


class Wire:
    @cold("scenery")
    def __init__(
        self, game: Pit, plan: Plan, backdrop: Backdrop, sketch: Sketch, outline: Outline
    ) -> None:
        self.outline = outline
        self._game = game
        self._backdrop = backdrop
        self._sketch = sketch
        self._plan = plan
        self._zs = [0] * MOST_CORNERS
        # Of what has been traced since the view last took it out of the budget.
        self.cost = 0
        # Of drawing ten of its lines in a tile.
        self.ten_lines_cost = self._ten_level_cost = 3 + backdrop.side // 10
        # The piece as it was last traced, since the rules have moved on by the time that it falls.
        self._orientation = UPRIGHT
        self._x = self._y = self._z = self._rest = self._fall_frames = 0

    def trace(self) -> bool:
        """Fill the sketch with the piece as it now stands. Returns whether it is still turning."""
        game = self._game
        piece = game.piece
        self._orientation = piece.orientation
        self._x = piece.x
        self._y = piece.y
        self._z = piece.z
        self._rest = game.rest
        self._fall_frames = _FALL_FRAMES if piece.z > game.rest else 0
        left = game.turned_at + TURN_TICKS - 1 - game.ticks
        if left > 0:
            # A wall may have pushed it, and it slides in from where it was.
            back = _FINE * left // TURN_TICKS
            x = _FINE * piece.x - back * game.pushed_x
            y = _FINE * piece.y - back * game.pushed_y
            self._trace_moving(x, y, _FINE * piece.z - back * game.pushed_z, left)
            return True
        self.ten_lines_cost = self._ten_level_cost
        self._trace_still()
        self._add_marks()
        return False

    def trace_fall(self) -> bool:
        """The next frame of a dropped piece's way down, if there is one."""
        frames = self._fall_frames
        if not frames:
            return False
        # A layer that is cleared has much to paint, and cannot wait so long.
        if self._game.cleared:
            frames = 1
        self._fall_frames = frames - 1
        z = _FINE * self._rest + _FINE * (self._z - self._rest) * frames // (_FALL_FRAMES + 1)
        self._trace_moving(_FINE * self._x, _FINE * self._y, z, 0)
        return True

    def trace_cleared(self) -> None:
        """A ring where each layer has just gone, and a net across the highest."""
        game = self._game
        self._sketch.clear()
        cleared = game.cleared if game.wait_ticks else 0
        z = 0
        while cleared:
            z += 1
            if cleared & 1:
                for line in range(game.width + game.height + 2):
                    on_ring = line == 0 or game.width <= line <= game.width + 1
                    if cleared == 1 or on_ring or line > game.width + game.height:
                        self.add_grid_line(line, z, self._plan.accent)
            cleared >>= 1

    def add_grid_line(self, line: int, z: int, ink: int) -> None:
        """Right across the pit. Those that run up the picture are counted first."""
        across = self._plan.across
        up = self._plan.up
        self.cost += _LINE_COST
        left = z * across.lines
        right = left + across.lines - 1
        bottom = z * up.lines
        top = bottom + up.lines - 1
        if line < across.lines:
            left = right = left + line
        else:
            top = bottom = top - (line - across.lines)
        self._sketch.add(
            across.pixels[left], up.pixels[top], across.pixels[right], up.pixels[bottom], ink
        )

    def _trace_moving(self, x: int, y: int, z: int, ticks: int) -> None:
        """With its pivot at a _FINE place, and so many ticks of a turn still to make."""
        game = self._game
        outline = self.outline
        corner_xs = outline.corners[self._orientation & AXIS_MASK]
        corner_ys = outline.corners[self._orientation >> Y_SHIFT & AXIS_MASK]
        corner_zs = outline.corners[self._orientation >> Z_SHIFT]
        axis = game.turn % 3
        along = _NARROW_SIZES[ticks] if game.width == game.height == _NARROW else _HALF
        sine = _SINES[ticks] * along // _HALF * (1 if game.turn < 3 else -1)
        cosine = _SINES[TURN_TICKS - ticks] * along // _HALF
        # A slanting line is walked from end to end in every tile. A spin makes the longest.
        cell = self._plan.cell
        self.ten_lines_cost = self._ten_level_cost + cell // (6 if axis == 2 and ticks else 24)
        # To the pivot's centre, from the middle of the pit's floor.
        x += _HALF - _HALF * game.width
        y += _HALF - _HALF * game.height
        z += _HALF
        depth = game.depth
        mouth = _FINE * depth
        eye = mouth * (EYE + LENS)
        zoom = cell * EYE * depth
        size = TILES * self._backdrop.side
        middle = size // 2
        xs = self._sketch.xs
        ys = self._sketch.ys
        zs = self._zs
        lowest = mouth
        for n in range(outline.corner_count):
            # In half cells from the pivot's centre; and, once turned, in _FINE parts of a cell.
            u = corner_xs[n]
            v = corner_ys[n]
            w = corner_zs[n]
            if axis == 0:
                u, v, w = u * along, v * cosine + w * sine, w * cosine - v * sine
            elif axis == 1:
                u, v, w = u * cosine - w * sine, v * along, w * cosine + u * sine
            else:
                u, v, w = u * cosine + v * sine, v * cosine - u * sine, w * along
            w += z
            if w > mouth:
                w = mouth
            elif w < lowest:
                lowest = w
            away = eye - LENS * w
            u = middle + (x + u) * zoom // away
            v = middle - (y + v) * zoom // away
            # A corner can swing out through a wall.
            xs[n] = 0 if u < 0 else u if u < size else size - 1
            ys[n] = 0 if v < 0 else v if v < size else size - 1
            zs[n] = w
        self.cost += outline.corner_count // 2
        self._begin_sketch()
        top = game.top
        if lowest >= _FINE * top:
            return
        self.cost += _EDGES_COST
        for n in range(outline.corner_count):
            zs[n] = zs[n] // _FINE if zs[n] > 0 else 0
        edges = outline.edges
        for at in range(0, len(edges), 2):
            a = edges[at]
            b = edges[at + 1]
            # It is in sight for so short a time that an edge is shown whole, or not at all.
            heights = zs[a] + zs[b]
            if heights < 2 * top:
                self._hide_if_behind(at, heights + 2)

    def _begin_sketch(self) -> None:
        outline = self.outline
        self.cost += _SKETCH_COST + outline.corner_count // 2
        self._sketch.begin_shape(outline.edges, outline.meeting, outline.corner_count)

    def _hide_if_behind(self, at: int, height: int) -> None:
        """Rub out the edge at that place in the outline, if something higher covers its middle."""
        sketch = self._sketch
        a = sketch.ends[at]
        b = sketch.ends[at + 1]
        self.cost += _LOOK_COST
        x = (sketch.xs[a] + sketch.xs[b]) // 2
        if self._backdrop.hides_at(x, (sketch.ys[a] + sketch.ys[b]) // 2) > height:
            sketch.rub_out(at // 2)

    def _trace_still(self) -> None:
        piece = self._game.piece
        outline = self.outline
        across = self._plan.across
        up = self._plan.up
        corner_xs = outline.corners[piece.orientation & AXIS_MASK]
        corner_ys = outline.corners[piece.orientation >> Y_SHIFT & AXIS_MASK]
        corner_zs = outline.corners[piece.orientation >> Z_SHIFT]
        sketch = self._sketch
        xs = sketch.xs
        ys = sketch.ys
        zs = self._zs
        # The pivot's centre, in half cells.
        x = 2 * piece.x + 1
        y = 2 * piece.y + 1
        base = 2 * piece.z + 1
        columns, column_count = across.pixels, across.lines
        rows, row_count = up.pixels, up.lines
        for n in range(outline.corner_count):
            zs[n] = z = (base + corner_zs[n]) // 2
            xs[n] = columns[z * column_count + (x + corner_xs[n]) // 2]
            ys[n] = rows[z * row_count + (y + corner_ys[n]) // 2]
        self._begin_sketch()
        top = self._game.top
        if piece.z + min(piece.offsets[piece.orientation >> Z_SHIFT]) >= top:
            return
        self.cost += _EDGES_COST
        edges = outline.edges
        for at in range(0, len(edges), 2):
            a = edges[at]
            b = edges[at + 1]
            if zs[a] >= top <= zs[b]:
                continue
            if zs[a] == zs[b]:
                if self._cut_level(xs[a], ys[a], xs[b], ys[b], zs[a]):
                    sketch.rub_out(at // 2)
            elif abs(zs[a] - zs[b]) == 1:
                self._hide_if_behind(at, zs[a] + zs[b])
            else:
                sketch.rub_out(at // 2)
                self._add_upright((x + corner_xs[a]) // 2, (y + corner_ys[a]) // 2, zs[a], zs[b])

    def _add_upright(self, x: int, y: int, z0: int, z1: int) -> None:
        backdrop = self._backdrop
        across = self._plan.across
        up = self._plan.up
        for z in range(min(z0, z1), max(z0, z1)):
            self.cost += _LOOK_COST + _LINE_COST
            x0 = across.pixels[z * across.lines + x]
            y0 = up.pixels[z * up.lines + y]
            x1 = across.pixels[(z + 1) * across.lines + x]
            y1 = up.pixels[(z + 1) * up.lines + y]
            if backdrop.hides_at((x0 + x1) // 2, (y0 + y1) // 2) <= 2 * z + 1:
                self._sketch.add(x0, y0, x1, y1, self._plan.wire)

    def _cut_level(self, x0: int, y0: int, x1: int, y1: int, z: int) -> bool:
        """Returns whether any of the edge is hidden. If so, it has added the parts that show.

        It looks at the backdrop every half cell along the edge, and closer where that changes.
        """
        backdrop = self._backdrop
        self.cost += _LEVEL_COST
        dx = int(x0 != x1)
        dy = 1 - dx
        x = min(x0, x1)
        y = min(y0, y1)
        length = abs(x1 - x0 + y1 - y0)
        across = self._plan.across
        at = z * across.lines
        stride = (across.pixels[at + 1] - across.pixels[at] + 1) // 2
        # An edge at the foot of a cube's side is in front of it.
        height = 2 * z + 1
        start = known = 0
        shows = backdrop.hides_at(x, y) <= height
        while known < length:
            probe = min(known + stride, length)
            if shows == (backdrop.hides_at(x + dx * probe, y + dy * probe) <= height):
                known = probe
                continue
            self.cost += _LEVEL_COST + _LINE_COST
            while probe > known + 1:
                middle = (known + probe) // 2
                if shows == (backdrop.hides_at(x + dx * middle, y + dy * middle) <= height):
                    known = middle
                else:
                    probe = middle
            if shows and known > start:
                self._sketch.add(
                    x + dx * start, y + dy * start, x + dx * known, y + dy * known, self._plan.wire
                )
            shows = not shows
            start = known = probe
        if shows and length > start > 0:
            self._sketch.add(
                x + dx * start, y + dy * start, x + dx * length, y + dy * length, self._plan.wire
            )
        return start > 0 or not shows

    def _add_marks(self) -> None:
        piece = self._game.piece
        xs = piece.offsets[piece.orientation & AXIS_MASK]
        ys = piece.offsets[piece.orientation >> Y_SHIFT & AXIS_MASK]
        zs = piece.offsets[piece.orientation >> Z_SHIFT]
        is_flat = min(zs) == max(zs)
        self._sketch.begin_crosses()
        self.cost += _LINE_COST * piece.size
        for cube in range(piece.size):
            for other in range(0 if is_flat else piece.size):
                if zs[other] < zs[cube] and xs[other] == xs[cube] and ys[other] == ys[cube]:
                    break
            else:
                self._add_mark(piece.x + xs[cube], piece.y + ys[cube], zs[cube])

    def _add_mark(self, column: int, row: int, offset: int) -> None:
        """A small cross under one of the piece's columns, at the depth where it would land.

        If taller cubes hide that, it is as far down the shaft as can be seen, in another ink.
        """
        game = self._game
        backdrop = self._backdrop
        across = self._plan.across
        up = self._plan.up
        ink = self._plan.wire
        for z in range(game.rest + offset, game.piece.z + offset + 1):
            self.cost += _LOOK_COST
            at = z * across.lines + column
            left = across.pixels[at]
            right = across.pixels[at + 1]
            x = (left + right) // 2
            arm = (right - left + 2) // 5
            at = z * up.lines + row
            y = (up.pixels[at] + up.pixels[at + 1]) // 2
            # Cubes lean outward, so the tip nearest the middle is the first that they hide.
            if z >= game.top or 2 * z >= backdrop.hides_at(
                x + arm if 2 * column < game.width else x - arm,
                y - arm if 2 * row < game.height else y + arm,
            ):
                self._sketch.add(x - arm, y - arm, x + arm, y + arm, ink)
                return
            ink = self._plan.accent
