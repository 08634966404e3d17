"""Ladder rules: small pieces first, and an empty field for each new level."""

from __future__ import annotations

from bytecade.games.blocks.constants import (
    BANNER,
    CELLS,
    COLOUR_SHIFT,
    FACE_BITS,
    PIECE_MASK,
    QUEUE,
    SIZES,
)
from bytecade.games.blocks.rules import ATTACKS, Rules, gravity_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player

_BANNER_TICKS = 90
_COLOURS = 7
_DRAWS = 1 << 15


class Ladder(Rules):
    """A card keeps the number drawn for it, so that a new level can choose its piece again.

    That way nobody is dealt a piece too small for their level, and players on the same level have
    the same pieces whenever they got there.
    """

    def __init__(self, pieces: list[int], seed: int) -> None:
        super().__init__(pieces, seed)
        largest = max([SIZES[piece] for piece in pieces])
        self._pools = [
            [piece for piece in pieces if SIZES[piece] >= min(level, largest)]
            for level in range(1, CELLS + 1)
        ]

    def deal(self, level: int) -> int:
        draw = self.chance.below(_DRAWS) + 1
        colour = self.chance.below(_COLOURS) + 1
        return self._choose(draw << FACE_BITS | colour << COLOUR_SHIFT, level)

    def redeal(self, player: Player) -> None:
        queue = player.queue
        for at in range(len(queue)):
            if queue[at] >> FACE_BITS:
                queue[at] = self._choose(queue[at], player.level)
        player.changed |= QUEUE

    def _choose(self, card: int, level: int) -> int:
        pool = self._pools[min(level, CELLS) - 1]
        return card & ~PIECE_MASK | pool[((card >> FACE_BITS) - 1) * len(pool) // _DRAWS]

    def gravity(self, level: int) -> int:
        return gravity_for(950 - 150 * level if level < 5 else max(100, 550 - 50 * level))

    def score(self, player: Player, rows: int, spin: int) -> None:
        thousands = player.score // 1000
        player.attack = ATTACKS[rows]
        player.add_points(100 * rows)
        if player.score // 1000 > thousands:
            player.set_level(player.level + 1)
            player.field.empty()
            player.wait_ticks = _BANNER_TICKS
            player.banner = True
            player.changed |= BANNER
            self.redeal(player)

    def is_out(self, player: Player) -> bool:
        return max(player.field.heights) >= player.field.height
