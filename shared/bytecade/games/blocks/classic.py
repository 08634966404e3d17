"""Classic rules: any piece may come next, no kicks, and the score sets the level."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.games.blocks.constants import COLOUR_SHIFT, ROW
from bytecade.games.blocks.kicks import I_ROWS, LD, LU, RD, RU, STAY, D, L, R, U

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from bytecade.chance import Chance
    from bytecade.games.blocks.player import Player

# Holed lines sent for clearing 0 to 4 rows.
ATTACKS = (0, 0, 1, 2, 4)
POINTS_A_ROW = 100
POINTS_A_LEVEL = 1000


class Classic:
    PAYS_FOR_DROPS: ClassVar[bool] = False
    COLOURS: ClassVar[int] = 0
    # A piece turns about its centre cell. The I's steps only make up for that cell not being the
    # centre of its square.
    KICKS: ClassVar[bytes] = bytes((STAY,)) * I_ROWS + bytes((
        L, LU, U,
        U, RU, R,
        R, RD, D,
        D, LD, L,
    ))  # fmt: skip
    SAVE: ClassVar[str] = ""

    def __init__(self, pieces: list[int], chance: Chance) -> None:
        self.pieces = pieces
        self.chance = chance

    def deal(self, level: int) -> int:
        piece = self.pieces[self.chance.below(len(self.pieces))]
        return piece | (piece + 1) << COLOUR_SHIFT

    def gravity(self, level: int) -> int:
        ticks = self._ms_a_row(level) * TICKS_PER_SECOND // 1000
        return (ROW + ticks - 1) // ticks

    def level(self, player: Player) -> int:
        return max(player.first_level, player.score // POINTS_A_LEVEL + 1)

    def spin(self, player: Player) -> int:
        return 0

    def score(self, player: Player, rows: int, spin: int) -> None:
        if rows:
            player.attack = ATTACKS[rows]
            player.add_points(POINTS_A_ROW * rows * player.level)
            player.set_level(self.level(player))

    def _ms_a_row(self, level: int) -> int:
        return 550 - 50 * min(level, 10)
