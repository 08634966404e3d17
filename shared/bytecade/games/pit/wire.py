"""The falling piece as an outline, less whatever settled cubes hide; and its landing marks."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.games.pit.constants import (
    AXIS_MASK,
    MOST_CUBES,
    PLUS_X,
    PLUS_Y,
    PLUS_Z,
    Y_SHIFT,
    Z_SHIFT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.backdrop import Backdrop
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.sketch import Sketch

_MOST_CORNERS = 36
_MOST_EDGES = 56
# The outline is found in a cube of this side, which holds any piece and a margin.
_SIDE = 7
_STRIDES = (1, _SIDE, _SIDE * _SIDE, 1, _SIDE)
_SOLID = 8
# Corners are kept this far above their offsets from the pivot, to fit in bytes.
_BIAS = 4


class Wire:
    def __init__(self, game: Pit, backdrop: Backdrop, sketch: Sketch, ink: int) -> None:
        self._game = game
        self._backdrop = backdrop
        self._sketch = sketch
        self._ink = ink
        # At each point: _SOLID if a cube has its lowest corner there, and a bit for each axis
        # along which a crease starts.
        self._space = bytearray(_SIDE**3)
        self._void = bytes(len(self._space))
        # Like the piece's offsets: x, -x, y, -y, z, -z.
        self._corners = [bytearray(_MOST_CORNERS) for _ in range(6)]
        self._points = [0] * _MOST_CORNERS
        self._corner_count = 0
        self._edges = bytearray(2 * _MOST_EDGES)
        self._edge_ends = 0
        self._xs, self._ys, self._zs = (bytearray(_MOST_CORNERS) for _ in range(3))
        self._origin = [0, 0, 0]

    def outline(self) -> None:
        """Find a new piece's edges: where its surface creases, joined into straight runs."""
        piece = self._game.piece
        offsets = piece.offsets
        space = self._space
        space[ALL] = self._void
        corner = 0
        for axis in range(3):
            self._origin[axis] = origin = min(offsets[2 * axis]) - 1
            corner -= origin * _STRIDES[axis]
        for cube in range(piece.size):
            space[self._place(cube, corner)] = _SOLID
        for cube in range(piece.size):
            self._mark_creases(self._place(cube, corner))
        self._corner_count = self._edge_ends = 0
        for cube in range(piece.size):
            self._join_creases(self._place(cube, corner))

    def _place(self, cube: int, corner: int) -> int:
        offsets = self._game.piece.offsets
        return (
            corner
            + offsets[PLUS_X][cube]
            + _SIDE * (offsets[PLUS_Y][cube] + _SIDE * offsets[PLUS_Z][cube])
        )

    def _mark_creases(self, cube: int) -> None:
        space = self._space
        for axis in range(3):
            for n in range(4):
                one = _STRIDES[axis + 1] if n & 1 else -_STRIDES[axis + 1]
                other = _STRIDES[axis + 2] if n & 2 else -_STRIDES[axis + 2]
                beside = (space[cube + one] & _SOLID) + (space[cube + other] & _SOLID)
                # Flat where this cube and just one beside it meet the edge; buried where four do.
                across = space[cube + one + other] & _SOLID
                if beside != _SOLID + across:
                    space[cube + max(0, one) + max(0, other)] |= 1 << axis

    def _join_creases(self, cube: int) -> None:
        space = self._space
        for axis in range(3):
            bit = 1 << axis
            stride = _STRIDES[axis]
            for n in range(4):
                start = cube + (n & 1) * _STRIDES[axis + 1] + (n >> 1) * _STRIDES[axis + 2]
                if space[start] & bit and not space[start - stride] & bit:
                    end = start
                    while space[end] & bit:
                        space[end] ^= bit
                        end += stride
                    self._edges[self._edge_ends] = self._corner(start)
                    self._edges[self._edge_ends + 1] = self._corner(end)
                    self._edge_ends += 2

    def _corner(self, point: int) -> int:
        count = self._corner_count
        self._points[count] = point
        number = self._points.index(point)
        if number == count:
            self._corner_count += 1
            for axis in range(3):
                offset = point // _STRIDES[axis] % _SIDE + self._origin[axis]
                self._corners[2 * axis][number] = _BIAS + offset
                self._corners[2 * axis + 1][number] = _BIAS + 1 - offset
        return number

    def trace(self) -> None:
        """Fill the sketch for the piece as it now stands."""
        game = self._game
        sketch = self._sketch
        sketch.clear()
        if not game.falling:
            return
        self._add_marks()
        piece = game.piece
        across = self._backdrop.across
        up = self._backdrop.up
        corner_xs = self._corners[piece.orientation & AXIS_MASK]
        corner_ys = self._corners[piece.orientation >> Y_SHIFT & AXIS_MASK]
        corner_zs = self._corners[piece.orientation >> Z_SHIFT]
        xs = self._xs
        ys = self._ys
        zs = self._zs
        x = piece.x - _BIAS
        y = piece.y - _BIAS
        for n in range(self._corner_count):
            zs[n] = z = piece.z - _BIAS + corner_zs[n]
            xs[n] = across.pixels[z * across.lines + x + corner_xs[n]]
            ys[n] = up.pixels[z * up.lines + y + corner_ys[n]]
        edges = self._edges
        top = game.top
        for at in range(0, self._edge_ends, 2):
            a = edges[at]
            b = edges[at + 1]
            if zs[a] >= top <= zs[b]:
                sketch.add(xs[a], ys[a], xs[b], ys[b], self._ink)
            elif zs[a] == zs[b]:
                self._add_level(xs[a], ys[a], xs[b], ys[b], zs[a])
            else:
                self._add_upright(x + corner_xs[a], y + corner_ys[a], zs[a], zs[b])

    def _add_upright(self, x: int, y: int, z0: int, z1: int) -> None:
        backdrop = self._backdrop
        across = backdrop.across
        up = backdrop.up
        for z in range(min(z0, z1), max(z0, z1)):
            x0 = across.pixels[z * across.lines + x]
            y0 = up.pixels[z * up.lines + y]
            x1 = across.pixels[(z + 1) * across.lines + x]
            y1 = up.pixels[(z + 1) * up.lines + y]
            if backdrop.hides_below((x0 + x1) // 2, (y0 + y1) // 2) <= z:
                self._sketch.add(x0, y0, x1, y1, self._ink)

    def _add_level(self, x0: int, y0: int, x1: int, y1: int, z: int) -> None:
        """Look at the backdrop every half cell along the edge, and closer where that changes."""
        backdrop = self._backdrop
        dx = int(x0 != x1)
        dy = 1 - dx
        x = min(x0, x1)
        y = min(y0, y1)
        length = abs(x1 - x0 + y1 - y0)
        at = z * backdrop.across.lines
        stride = (backdrop.across.pixels[at + 1] - backdrop.across.pixels[at] + 1) // 2
        start = known = 0
        shows = backdrop.hides_below(x, y) <= z
        while known < length:
            probe = min(known + stride, length)
            if shows == (backdrop.hides_below(x + dx * probe, y + dy * probe) <= z):
                known = probe
                continue
            while probe > known + 1:
                middle = (known + probe) // 2
                if shows == (backdrop.hides_below(x + dx * middle, y + dy * middle) <= z):
                    known = middle
                else:
                    probe = middle
            if shows and known > start:
                self._sketch.add(
                    x + dx * start, y + dy * start, x + dx * known, y + dy * known, self._ink
                )
            shows = not shows
            start = known = probe
        if shows and length > start:
            self._sketch.add(
                x + dx * start, y + dy * start, x + dx * length, y + dy * length, self._ink
            )

    def _add_marks(self) -> None:
        """A small cross under each of the piece's columns, at the depth where it would land."""
        game = self._game
        piece = game.piece
        backdrop = self._backdrop
        across = backdrop.across
        up = backdrop.up
        xs = piece.offsets[piece.orientation & AXIS_MASK]
        ys = piece.offsets[piece.orientation >> Y_SHIFT & AXIS_MASK]
        zs = piece.offsets[piece.orientation >> Z_SHIFT]
        for cube in range(piece.size):
            for other in range(MOST_CUBES):
                if zs[other] < zs[cube] and xs[other] == xs[cube] and ys[other] == ys[cube]:
                    break
            else:
                z = game.rest + zs[cube]
                at = z * across.lines + piece.x + xs[cube]
                x = (across.pixels[at] + across.pixels[at + 1]) // 2
                arm = (across.pixels[at + 1] - across.pixels[at] + 2) // 5
                at = z * up.lines + piece.y + ys[cube]
                y = (up.pixels[at] + up.pixels[at + 1]) // 2
                if backdrop.hides_below(x, y) <= z:
                    self._sketch.add(x - arm, y - arm, x + arm, y + arm, self._ink)
                    self._sketch.add(x - arm, y + arm, x + arm, y - arm, self._ink)
