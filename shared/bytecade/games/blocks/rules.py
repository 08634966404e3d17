"""What a rule set decides, and the answers that two or more of them share."""

from __future__ import annotations

from bytecade.chance import Chance
from bytecade.games.blocks.constants import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player

# Holed lines sent for clearing 0 to 4 rows.
ATTACKS = (0, 0, 1, 2, 4)


def gravity_for(ms_a_row: int) -> int:
    ticks = ms_a_row * 3 // 50
    return (ROW + ticks - 1) // ticks


class Rules:
    HOLDS = False
    PAYS_FOR_DROPS = False
    # Offsets to try for a turn, x then y, with y upward. The index is 8 for the I, plus 2 for each
    # turn from spawn, plus 1 for anticlockwise. These turn about the centre cell with no kick: the
    # I's only make up for its centre cell not being the centre of its square.
    KICKS: tuple[tuple[int, ...], ...] = ((0, 0),) * 8 + (
        (-1, 0), (0, 1), (0, 1), (1, 0), (1, 0), (0, -1), (0, -1), (-1, 0),
    )  # fmt: skip
    # The attributes that a suspended game keeps, besides `chance`.
    STATE = ""

    def __init__(self, pieces: list[int], seed: int) -> None:
        self.pieces = pieces
        self.chance = Chance(seed)

    def deal(self, level: int) -> int:
        """The next card."""
        raise NotImplementedError

    def gravity(self, level: int) -> int:
        raise NotImplementedError

    def score(self, player: Player, rows: int, spin: int) -> None:
        """Set points, level and attack after a lock."""
        raise NotImplementedError

    def level(self, player: Player) -> int:
        return max(player.first_level, player.score // 1000 + 1)

    def redeal(self, player: Player) -> None:
        """Make the queue suit a new level."""

    def spin(self, player: Player) -> int:
        return 0

    def is_out(self, player: Player) -> bool:
        """Whether the piece that has just locked ends the game."""
        return player.y >= player.field.height and not player.cleared
