"""Classic rules: any piece may come next, no kicks, and the score sets the level."""

from __future__ import annotations

from bytecade.games.blocks.constants import COLOUR_SHIFT
from bytecade.games.blocks.rules import ATTACKS, Rules, gravity_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player


class Classic(Rules):
    def deal(self, level: int) -> int:
        piece = self.pieces[self.chance.below(len(self.pieces))]
        return piece | (piece + 1) << COLOUR_SHIFT

    def gravity(self, level: int) -> int:
        return gravity_for(550 - 50 * min(level, 10))

    def score(self, player: Player, rows: int, spin: int) -> None:
        if rows:
            player.attack = ATTACKS[rows]
            player.add_points(100 * rows * player.level)
            player.set_level(self.level(player))
