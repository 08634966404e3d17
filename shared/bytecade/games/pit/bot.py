"""A computer player. It weighs a few placements a tick, then presses buttons as a person would."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.game import Pilot
from bytecade.games.pit.controls import DOWN, DROP, LEFT, RIGHT, TURN_X, TURNS, UP
from bytecade.games.pit.piece import AXIS_MASK, UPRIGHT, Y_SHIFT, Z_SHIFT, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit

_PLACEMENTS_A_TICK = 6
_PRESS_TICKS = 7
_MOST_PRESSES = 18
_NO_COST = 1 << 20
_GAP = 24
_LAYER = 3
_ORIENTATIONS = 24
# A route is a queue of turns, the next one lowest. They count from 1, so that 0 is its end.
_TURN_BITS = 3
_TURN_MASK = 7


def _routes() -> tuple[list[int], list[int]]:
    """Every orientation, and the shortest route to each."""
    orientations = [UPRIGHT]
    routes = [0]
    lengths = [0]
    for at in range(_ORIENTATIONS):
        for turn in range(TURNS):
            if turned(orientations[at], turn) not in orientations:
                orientations.append(turned(orientations[at], turn))
                routes.append(routes[at] | turn + 1 << _TURN_BITS * lengths[at])
                lengths.append(lengths[at] + 1)
    return orientations, routes


@cold("bot")
class Bot(Pilot):
    def __init__(self, game: Pit) -> None:
        self._game = game
        self._orientations, self._routes = _routes()
        self._heights = bytearray(game.width * game.height)
        self._prints = [0] * _ORIENTATIONS
        self._pieces = -1
        self._surveyed = self._at = self._place = self._presses = self._rest_ticks = 0
        self._best = self._route = self._x = self._y = 0

    def read(self, held: int) -> int:
        game = self._game
        if not game.falling:
            return 0
        if game.pieces != self._pieces:
            self._pieces = game.pieces
            self._surveyed = self._at = self._place = self._presses = self._route = 0
            self._best = _NO_COST
        # Thinking stops before the piece is too low to turn; a little later if nothing is found.
        lowest = game.top if self._best == _NO_COST else game.top + 2
        if self._surveyed < game.height:
            self._survey_row()
        elif self._at < _ORIENTATIONS and game.piece.z > lowest:
            self._weigh()
        elif self._rest_ticks:
            self._rest_ticks -= 1
        else:
            self._at = _ORIENTATIONS
            self._rest_ticks = _PRESS_TICKS
            return self._steer()
        return 0

    def _survey_row(self) -> None:
        game = self._game
        y = self._surveyed
        self._surveyed += 1
        for x in range(game.width):
            z = game.top
            while z and not game.rows[(z - 1) * game.height + y] >> x & 1:
                z -= 1
            self._heights[y * game.width + x] = z

    def _weigh(self) -> None:
        game = self._game
        offsets = game.piece.offsets
        orientation = self._orientations[self._at]
        xs = offsets[orientation & AXIS_MASK]
        ys = offsets[orientation >> Y_SHIFT & AXIS_MASK]
        zs = offsets[orientation >> Z_SHIFT]
        across = game.width - max(xs) + min(xs)
        places = across * (game.height - max(ys) + min(ys))
        if not self._place and self._is_repeat(xs, ys, zs):
            places = 0
        for place in range(self._place, min(places, self._place + _PLACEMENTS_A_TICK)):
            x = place % across - min(xs)
            y = place // across - min(ys)
            cost = self._cost(xs, ys, zs, y * game.width + x)
            if cost < self._best:
                self._best = cost
                self._route = self._routes[self._at]
                self._x = x
                self._y = y
        self._place += _PLACEMENTS_A_TICK
        if self._place >= places:
            self._place = 0
            self._at += 1

    def _is_repeat(self, xs: list[int], ys: list[int], zs: list[int]) -> bool:
        """Whether an earlier orientation looked the same, going by a sum over the cubes."""
        corner = min(xs) + 5 * min(ys) + 25 * min(zs)
        total = 0
        for cube in range(self._game.piece.size):
            place = xs[cube] + 5 * ys[cube] + 25 * zs[cube] - corner + 1
            total += place * place * place
        self._prints[self._at] = total
        return self._prints.index(total) < self._at

    def _cost(self, xs: list[int], ys: list[int], zs: list[int], pivot: int) -> int:
        """Low is good, and so is having few gaps beneath."""
        width = self._game.width
        heights = self._heights
        size = self._game.piece.size
        z = 0
        for cube in range(size):
            z = max(z, heights[pivot + ys[cube] * width + xs[cube]] - zs[cube])
        cost = 0
        for cube in range(size):
            layer = z + zs[cube]
            cost += _LAYER * layer
            if layer > heights[pivot + ys[cube] * width + xs[cube]]:
                cost += _GAP
                for other in range(size):
                    if xs[other] == xs[cube] and ys[other] == ys[cube] and zs[other] < zs[cube]:
                        cost -= _GAP
                        break
        return cost

    def _steer(self) -> int:
        piece = self._game.piece
        self._presses += 1
        if self._route:
            turn = (self._route & _TURN_MASK) - 1
            self._route >>= _TURN_BITS
            return TURN_X << turn
        if self._presses < _MOST_PRESSES and self._x != piece.x:
            return LEFT if self._x < piece.x else RIGHT
        if self._presses < _MOST_PRESSES and self._y != piece.y:
            return DOWN if self._y < piece.y else UP
        return DROP
