"""One snake: its turns, its steps and its wreck. A step touches only the head and the tail."""

from __future__ import annotations

from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.games.snake.field import (
    BODY,
    CRASH_TICKS,
    CRASHED,
    EMPTY,
    HEAD,
    HEADING_BITS,
    HEADING_MASK,
    HEADINGS,
    SNAKE_TILES,
    TAIL,
    VERTICAL,
    WAYS,
)

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake

# The order is part of the save format.
BODY_SAVED = attribute_names("heading turns queued length tail tail_at ring")

_MOST_TURNS = 2
# The head blinks for the first ticks of a crash, while the body goes, from the tail up.
_BLINK_TICKS = 5
_BLINKING_TICKS = 20
_SWEEP_TICKS = CRASH_TICKS - 2


class Body:
    @cold("setup")
    def __init__(self, game: Snake, seat: int) -> None:
        self._game = game
        self._set = game.field.set_cell
        # To add to a cell's value.
        self._tiles = seat * SNAKE_TILES
        # From `tail_at` on, the heading from each cell to the next.
        self.ring = bytearray(len(game.grid))
        self.head = self.tail = self.tail_at = self.length = self.heading = 0
        # The arrows that are down; the headings that wait their turn, with the next one in the
        # lowest bits; and how many.
        self.actions = self.turns = self.queued = 0
        self.is_wrecked = False
        # How much of it a crash has swept away, and the cell that goes next.
        self._swept = self._sweep_at = 0

    def begin(self, tail: int, heading: int, length: int) -> None:
        """In a straight line."""
        self.tail = tail
        self.heading = heading
        self.length = length
        self.tail_at = self.turns = self.queued = 0
        self.is_wrecked = False
        for at in range(length):
            self.ring[at] = heading
        self.lay()

    def lay(self) -> None:
        """Write the whole snake into the grid, from the ring."""
        cell = self.tail
        came = -1
        for at in range(self.tail_at, self.tail_at + self.length - 1):
            heading = self.ring[at % len(self.ring)]
            self._set(cell, self._tiles + heading + (TAIL if came < 0 else BODY + WAYS * came))
            cell = self._game.beside(cell, heading)
            came = heading
        self.head = cell
        self._swept = 0
        self.show_head(HEAD)

    def show_head(self, kind: int) -> None:
        self._set(self.head, self._tiles + kind + self.heading)

    def steer(self, held: int) -> None:
        pressed = held & ~self.actions
        self.actions = held
        # Twice, because of two presses on one tick, the second may be legal only after the first.
        for at in range(2 * WAYS if pressed else 0):
            heading = at & HEADING_MASK
            if pressed & HEADINGS[heading] and (heading ^ self.last_heading()) & VERTICAL:
                pressed ^= HEADINGS[heading]
                self.queue_turn(heading)

    def last_heading(self) -> int:
        """Once every turn that waits has been made."""
        return self.turns >> HEADING_BITS * (self.queued - 1) if self.queued else self.heading

    def queue_turn(self, heading: int) -> None:
        if self.queued < _MOST_TURNS:
            self.turns |= heading << HEADING_BITS * self.queued
            self.queued += 1

    def aim(self) -> int:
        """Make the next turn, if one waits. Returns the cell that is then ahead."""
        if self.queued:
            self.heading = self.turns & HEADING_MASK
            self.turns >>= HEADING_BITS
            self.queued -= 1
        return self._game.beside(self.head, self.heading)

    def advance(self, target: int, grows: bool) -> None:
        ring = self.ring
        tiles = self._tiles
        heading = self.heading
        neck = self.tail_at + self.length - 1
        ring[neck % len(ring)] = heading
        self._set(self.head, tiles + BODY + WAYS * ring[(neck - 1) % len(ring)] + heading)
        if grows:
            self.length += 1
        else:
            self._set(self.tail, EMPTY)
            self.tail = self._game.beside(self.tail, ring[self.tail_at])
            self.tail_at = (self.tail_at + 1) % len(ring)
        self._set(self.tail, tiles + TAIL + ring[self.tail_at])
        self._set(target, tiles + HEAD + heading)
        self.head = target

    def crash(self) -> None:
        self.is_wrecked = True
        self.show_head(CRASHED)

    def show_wreck(self, ticks: int) -> None:
        """As it is so long after a crash. No one tick has to clear a whole long snake."""
        blinks = ticks < _BLINKING_TICKS and ticks // _BLINK_TICKS & 1
        self.show_head(HEAD if blinks and not self._game.options["calm"] else CRASHED)
        self.sweep((self.length - 1) * min(ticks, _SWEEP_TICKS) // _SWEEP_TICKS)

    def sweep(self, cells: int) -> None:
        """Until so many of its cells are off the field."""
        ring = self.ring
        for at in range(self._swept, cells):
            cell = self._sweep_at if at else self.tail
            self._set(cell, EMPTY)
            self._sweep_at = self._game.beside(cell, ring[(self.tail_at + at) % len(ring)])
            self._swept = at + 1
