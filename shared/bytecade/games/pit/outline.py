"""Finds a piece's edges: where its surface creases, joined into straight runs."""

from __future__ import annotations

from bytecade.buffers import ALL, roomy
from bytecade.games.pit.constants import NEGATED, PLUS_X, PLUS_Y, PLUS_Z

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.piece import Piece

MOST_CORNERS = 36
_MOST_EDGES = 56
# The outline is found in a cube of this side, which holds any piece and a margin.
_SIDE = 7
_STRIDES = (1, _SIDE, _SIDE * _SIDE, 1, _SIDE)
_SOLID = 8
# Corners are kept this far above their offsets from the pivot, to fit in bytes.
BIAS = 4


class Outline:
    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        # At each point: _SOLID if a cube has its lowest corner there, and a bit for each axis
        # along which a crease starts.
        self._space = bytearray(_SIDE**3)
        self._void = bytes(len(self._space))
        # Like the piece's offsets: x, -x, y, -y, z, -z.
        self.corners = [bytearray(MOST_CORNERS) for _ in range(6)]
        self._points = [0] * MOST_CORNERS
        self.corner_count = 0
        # Two corners for each.
        self.edges = roomy(2 * _MOST_EDGES)
        self._origin = [0, 0, 0]

    def find(self) -> None:
        piece = self._piece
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
        self.corner_count = 0
        self.edges[ALL] = b""
        for cube in range(piece.size):
            self._join_creases(self._place(cube, corner))

    def _place(self, cube: int, corner: int) -> int:
        offsets = self._piece.offsets
        row = offsets[PLUS_Y][cube] + _SIDE * offsets[PLUS_Z][cube]
        return corner + offsets[PLUS_X][cube] + _SIDE * row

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
                    self.edges.append(self._corner(start))
                    self.edges.append(self._corner(end))

    def _corner(self, point: int) -> int:
        count = self.corner_count
        self._points[count] = point
        number = self._points.index(point)
        if number == count:
            self.corner_count += 1
            for axis in range(3):
                offset = point // _STRIDES[axis] % _SIDE + self._origin[axis]
                self.corners[2 * axis][number] = BIAS + offset
                self.corners[2 * axis + NEGATED][number] = BIAS + 1 - offset
        return number
