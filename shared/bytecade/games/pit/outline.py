"""Finds a piece's edges: where its surface creases, joined into straight runs."""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to, cold
from bytecade.buffers import ALL, roomy
from bytecade.games.pit.piece import NEGATED, PLUS_X, PLUS_Y, PLUS_Z
from bytecade.games.pit.sketch import FIRST_LINE

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.piece import Piece

# Of any piece.
MOST_CORNERS = 24
MOST_EDGES = 36
# The outline is found in a cube of this side, which holds any piece and a margin.
_SIDE = 7
_LAYER = _SIDE * _SIDE
# For each axis: its bit, the stride along it, and the strides along the other two.
_AXES = (bytes((1, 1, _SIDE, _LAYER)), bytes((2, _SIDE, _LAYER, 1)), bytes((4, _LAYER, 1, _SIDE)))
_SOLID = 8
# After that cube comes another, with the number of the corner at each point, counting from 1.
_NUMBERS = _SIDE * _SIDE * _SIDE


class Outline:
    @cold("scenery")
    def __init__(self, piece: Piece, scratch: bytearray) -> None:
        self._piece = piece
        # At each point: _SOLID if a cube has its lowest corner there, and a bit for each axis
        # along which a crease starts.
        self._space = scratch
        # In half cells from the pivot's centre. Like the piece's offsets: x, -x, y, -y, z, -z.
        self.corners = [array("b", bytes(MOST_CORNERS)) for _ in range(6)]
        self.corner_count = 0
        # Two corners for each.
        self.edges = roomy(2 * MOST_EDGES)
        # For each corner, the set of edges that meet there.
        self.meeting = [0] * MOST_CORNERS
        self._origin = [0, 0, 0]

    def find(self) -> None:
        piece = self._piece
        offsets = piece.offsets
        space = self._space
        space[ALL] = b"\0\0\0"
        while len(space) < 2 * _NUMBERS:
            space.extend(space)
        corner = 0
        for axis in range(3):
            self._origin[axis] = origin = min(offsets[2 * axis]) - 1
            corner -= origin * _AXES[axis][1]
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
        for bit, _, one, other in _AXES:
            for _ in range(4):
                beside = (space[cube + one] & _SOLID) + (space[cube + other] & _SOLID)
                # Flat where this cube and just one beside it meet the edge; buried where four do.
                if beside != _SOLID + (space[cube + one + other] & _SOLID):
                    space[cube + (one if one > 0 else 0) + (other if other > 0 else 0)] |= bit
                # A quarter turn, to the next edge along this axis.
                one, other = other, -one

    def _join_creases(self, cube: int) -> None:
        space = self._space
        for bit, along, one, other in _AXES:
            for n in range(4):
                end = start = cube + (n & 1) * one + (n >> 1) * other
                if space[start] & bit and not space[start - along] & bit:
                    while space[end] & bit:
                        space[end] ^= bit
                        end += along
                    self._add_end(start)
                    self._add_end(end)

    def _add_end(self, point: int) -> None:
        number = self._space[_NUMBERS + point] - 1
        if number < 0:
            number = self.corner_count
            self._space[_NUMBERS + point] = self.corner_count = number + 1
            self.meeting[number] = 0
            for axis in range(3):
                halves = 2 * (point % _SIDE + self._origin[axis]) - 1
                point //= _SIDE
                self.corners[2 * axis][number] = halves
                self.corners[2 * axis + NEGATED][number] = -halves
        self.meeting[number] |= FIRST_LINE >> len(self.edges) // 2
        self.edges.append(number)
