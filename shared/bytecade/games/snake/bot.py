"""A computer player: it takes the shortest way to a mouse, unless that has too little room.

The grid stands still between steps, so both searches are spread over the ticks between them.
"""

from __future__ import annotations

from array import array

from bytecade._marks import cold
from bytecade.game import Pilot
from bytecade.games.snake.field import (
    HEAD,
    HEADING_BITS,
    HEADING_MASK,
    HEADINGS,
    MOUSE,
    NOWHERE,
    REVERSED,
    WAYS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.body import Body
    from bytecade.games.snake.game import Snake

_CELLS_A_TICK = 10
_ENOUGH_ROOM = 60
_PATIENCE = 4
# The edge of a flood is far shorter than this. A cell that finds the queue full is left out.
_QUEUE = 256
_FLOODS = 63

# Headings are ranked by how far they leave the snake from a mouse. Only a catch beats a sign.
_SIGNED = 2
# Added for a cell that the other snake could take too, and win there.
_CONTESTED = 1000
_SHUT = 9999
# For how many steps after a catch it takes no notice of mice, and the most room that it looks for.
_SKILLS = {"easy": (14, 3), "normal": (6, 12), "hard": (0, _ENOUGH_ROOM)}


@cold("bot")
class Signs:
    """A heading in each cell that leads round the walls to a mouse, found by flooding from them.

    Each flood writes over the last, nearest cells first. So an old sign far away still leads
    to where a mouse was, and new signs take over from there.
    """

    def __init__(self, game: Snake, body: Body) -> None:
        self._game = game
        self._body = body
        # The number of the flood that last reached a cell, above its heading.
        self._signs = bytearray(len(game.grid))
        self._queue = array("H", bytes(2 * _QUEUE))
        self._flood = self._taken = self._queued = self._last = 0
        # How many mice had been placed when the flood began, and when one last reached the snake.
        self._placed = self._reached_placed = -1

    def heading(self) -> int:
        """From the snake's head, or -1 while the signs lead to a mouse that has been eaten."""
        is_fresh = self._reached_placed == self._game.mice_placed
        return self._signs[self._body.head] & HEADING_MASK if is_fresh else -1

    def spread(self) -> None:
        game = self._game
        signs = self._signs
        head = self._body.head
        if self._placed != game.mice_placed:
            self._begin()
        if self._last == len(signs) and signs[head] >> HEADING_BITS == self._flood:
            self._reached_placed = game.mice_placed
            # One more ring of cells covers wherever the snake goes next.
            self._last = self._queued
        for count in range(_CELLS_A_TICK):
            if self._taken >= min(self._queued, self._last):
                # Not at once: the test above must first see whether it reached the head.
                if not count:
                    self._begin()
                return
            cell = self._queue[self._taken % _QUEUE]
            self._taken += 1
            for heading in range(WAYS):
                other = game.beside(cell, heading)
                is_open = not game.grid[other] or other == head
                if is_open and signs[other] >> HEADING_BITS != self._flood:
                    self._reach(other, heading ^ REVERSED)

    def _begin(self) -> None:
        self._flood = self._flood % _FLOODS + 1
        self._taken = self._queued = 0
        self._last = len(self._signs)
        self._placed = self._game.mice_placed
        for cell in self._game.mice:
            if cell != NOWHERE:
                self._reach(cell, self._body.heading)
        bonus = self._game.bonus
        if bonus and bonus.steps_left:
            self._reach(bonus.cell, self._body.heading)

    def _reach(self, cell: int, heading: int) -> None:
        self._signs[cell] = self._flood << HEADING_BITS | heading
        if self._queued - self._taken < _QUEUE:
            self._queue[self._queued % _QUEUE] = cell
            self._queued += 1


@cold("bot")
class Bot(Pilot):
    def __init__(self, game: Snake, seat: int) -> None:
        self._game = game
        self._body = body = game.bodies[seat]
        self._rival = game.bodies[1 - seat] if game.duel else None
        skill = game.options["skill"] if seat else "hard"
        self._slow_steps, self._most_room = _SKILLS[skill]
        self._signs = Signs(game, body)
        self._seen = bytearray(len(game.grid))
        self._found = [0] * (_ENOUGH_ROOM + WAYS)
        # For each heading not yet tried: its rank.
        self._ranks = [_SHUT] * WAYS
        self._moves = -1
        self._length = self._fed_at = self._enough = 0
        self._heading = self._best = self._best_room = self._count = self._done = 0
        self._thinking = False

    def read(self, held: int) -> int:
        game = self._game
        if game.pause_ticks:
            return 0
        if game.moves != self._moves:
            self._moves = game.moves
            if self._body.length != self._length:
                self._length = self._body.length
                self._fed_at = game.moves
            # Hunger makes it bolder, or it could circle a mouse in a corner for ever.
            hunger = max(0, game.moves - self._fed_at - game.width - game.height)
            self._enough = min(self._most_room, 2 * self._body.length) - hunger // _PATIENCE
            self._rank_headings()
            self._try_next()
            self._best = self._heading
            self._best_room = 0
        if self._thinking:
            self._search()
        if game.clock + 1000 >= game.period:
            return HEADINGS[self._best]
        self._signs.spread()
        return 0

    def _is_open(self, cell: int) -> bool:
        kind = self._game.grid[cell]
        return not kind or MOUSE <= kind < HEAD or cell == self._body.tail

    def _rank_headings(self) -> None:
        game = self._game
        self._heading = self._body.heading
        signed = self._signs.heading()
        back = self._body.heading ^ REVERSED
        for heading in range(WAYS):
            cell = game.beside(self._body.head, heading)
            if heading == back or not self._is_open(cell):
                rank = _SHUT
            elif game.moves - self._fed_at < self._slow_steps:
                rank = self._risk(cell) + (heading != self._body.heading)
            else:
                rank = 4 * self._to_mouse(cell) + (heading != self._body.heading)
                # A sign that points behind it asks for a turn to either side.
                if heading == signed or (signed == back and heading != self._body.heading):
                    rank = min(rank, _SIGNED)
                rank += self._risk(cell)
            self._ranks[heading] = rank

    def _risk(self, cell: int) -> int:
        rival = self._rival
        for heading in range(WAYS):
            if rival and self._game.beside(rival.head, heading) == cell:
                return _CONTESTED if rival.length >= self._body.length else 0
        return 0

    def _to_mouse(self, cell: int) -> int:
        """Steps to the nearest, if nothing were in the way."""
        width = self._game.width
        least = width + self._game.height
        for mouse in self._game.mice:
            if mouse != NOWHERE:
                apart = abs(mouse % width - cell % width) + abs(mouse // width - cell // width)
                least = min(least, apart)
        return int(least)

    def _try_next(self) -> None:
        game = self._game
        rank = min(self._ranks)
        self._thinking = rank < _SHUT
        if self._thinking:
            self._heading = self._ranks.index(rank)
            self._ranks[self._heading] = _SHUT
            for at in range(self._count):
                self._seen[self._found[at]] = 0
            self._found[0] = game.beside(self._body.head, self._heading)
            self._seen[self._found[0]] = 1
            self._count = 1
            self._done = 0

    def _search(self) -> None:
        game = self._game
        for _ in range(_CELLS_A_TICK):
            if self._count > self._best_room:
                self._best = self._heading
                self._best_room = self._count
            if self._count >= self._enough:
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
