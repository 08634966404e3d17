"""A computer player: it makes for the nearest mouse, unless that way has too little room.

The grid stands still between steps, so the search for room is spread over the ticks between them.
"""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.game import Pilot
from bytecade.games.snake.constants import HEAD, HEADINGS, MOUSE, REVERSED, WAYS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake

_CELLS_A_TICK = 12
_ENOUGH_ROOM = 60
_FAR = 9999


class Bot(Pilot):
    def __init__(self, game: Snake) -> None:
        self._game = game
        self._seen = bytearray(len(game.grid))
        self._found = [0] * (_ENOUGH_ROOM + 4)
        # For each heading not yet tried: how far it leaves the snake from a mouse.
        self._distances = [_FAR] * WAYS
        self._moves = -1
        self._heading = self._best = self._best_room = self._count = self._done = 0
        self._thinking = False

    def read(self, held: int) -> int:
        game = self._game
        if game.pause_ticks:
            return 0
        if game.moves != self._moves:
            self._moves = game.moves
            self._rank_headings()
            self._try_next()
            self._best = self._heading
            self._best_room = 0
        elif self._thinking:
            self._search()
        last_chance = game.clock + 1000 >= game.period
        return HEADINGS[self._best] if last_chance else 0

    def _is_open(self, cell: int) -> bool:
        kind = self._game.grid[cell]
        return not kind or MOUSE <= kind < HEAD or cell == self._game.tail

    def _rank_headings(self) -> None:
        game = self._game
        width = game.width
        nearest = game.head
        least = _FAR
        for mouse in game.mice:
            if mouse >= 0 and _apart(mouse, game.head, width) < least:
                least = _apart(mouse, game.head, width)
                nearest = mouse
        self._heading = game.heading
        for heading in range(WAYS):
            cell = game.beside(game.head, heading)
            usable = heading != game.heading ^ REVERSED and self._is_open(cell)
            distance = 2 * _apart(cell, nearest, width) + (heading != game.heading)
            self._distances[heading] = distance if usable else _FAR

    def _try_next(self) -> None:
        game = self._game
        least = min(self._distances)
        self._thinking = least < _FAR
        if self._thinking:
            self._heading = self._distances.index(least)
            self._distances[self._heading] = _FAR
            self._seen[ALL] = game.walls
            self._found[0] = game.beside(game.head, self._heading)
            self._seen[self._found[0]] = 1
            self._count = 1
            self._done = 0

    def _search(self) -> None:
        game = self._game
        for _ in range(_CELLS_A_TICK):
            if self._count > self._best_room:
                self._best = self._heading
                self._best_room = self._count
            if self._count >= min(_ENOUGH_ROOM, 2 * game.length):
                self._thinking = False
                return
            if self._done == self._count:
                self._try_next()
                return
            for heading in range(WAYS):
                cell = game.beside(self._found[self._done], heading)
                if not self._seen[cell] and self._is_open(cell):
                    self._seen[cell] = 1
                    self._found[self._count] = cell
                    self._count += 1
            self._done += 1


def _apart(one: int, other: int, width: int) -> int:
    return abs(one % width - other % width) + abs(one // width - other // width)
