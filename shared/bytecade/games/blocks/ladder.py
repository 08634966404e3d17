"""Ladder rules: small pieces first, and an empty field for each new level."""

from __future__ import annotations

from struct import pack_into

from bytecade.games.blocks.classic import ATTACKS, POINTS_A_LEVEL, POINTS_A_ROW, Classic
from bytecade.games.blocks.constants import (
    CELLS,
    COLOUR_SHIFT,
    FACE_BITS,
    HOLED_LINES,
    PIECE_MASK,
    QUEUE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.chance import Chance
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.player import Player

SIZES = (4, 4, 4, 4, 4, 4, 4, 1, 2, 3, 3)
_REST_TICKS = 90
_DRAWS = 1 << 15


class Ladder(Classic):
    """A card keeps the number drawn for it, so that a new level can choose its piece again.

    That way nobody is dealt a piece too small for their level, and players on the same level have
    the same pieces whenever they got there.
    """

    COLOURS = 7

    def __init__(self, pieces: list[int], chance: Chance) -> None:
        super().__init__(pieces, chance)
        largest = max([SIZES[piece] for piece in pieces])
        self._pools = [
            [piece for piece in pieces if SIZES[piece] >= min(level, largest)]
            for level in range(1, CELLS + 1)
        ]

    def deal(self, level: int) -> int:
        draw = self.chance.below(_DRAWS) + 1
        colour = self.chance.below(self.COLOURS) + 1
        return self._choose(draw << FACE_BITS | colour << COLOUR_SHIFT, level)

    def redeal(self, player: Player) -> None:
        """Make the queue suit a new level."""
        queue = player.queue
        for at in range(len(queue)):
            if queue[at] >> FACE_BITS:
                queue[at] = self._choose(queue[at], player.level)
        player.changed |= QUEUE

    def score(self, player: Player, rows: int, spin: int) -> None:
        field = player.field
        before = player.score // POINTS_A_LEVEL
        player.attack = ATTACKS[rows]
        player.add_points(POINTS_A_ROW * rows)
        if player.score // POINTS_A_LEVEL > before:
            player.set_level(player.level + 1)
            # Where the holed lines are the goal, they must be dug.
            _empty(field, field.holed if player.game.counts == HOLED_LINES else 0)
            player.wait_ticks = _REST_TICKS
            self.redeal(player)
        if max(field.heights) >= field.height:
            player.go_out()

    def _choose(self, card: int, level: int) -> int:
        pool = self._pools[min(level, CELLS) - 1]
        return card & ~PIECE_MASK | pool[((card >> FACE_BITS) - 1) * len(pool) // _DRAWS]

    def _ms_a_row(self, level: int) -> int:
        return 950 - 150 * level if level < 5 else max(100, 550 - 50 * level)


def _empty(field: Field, rows_kept: int) -> None:
    top = max(field.heights)
    for y in range(rows_kept, top):
        pack_into(field.row_format, field.cells, field.starts[y], b"")
        field.rows[y] = 0
    for x in range(field.width):
        field.heights[x] = rows_kept
    field.measure(0)
    field.holed = rows_kept
    field.touch(rows_kept, top)
