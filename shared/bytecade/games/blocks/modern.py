"""Modern rules: a shuffled bag, kicks, hold, spins, combos and back-to-back clears."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import attribute_names, belongs_to
from bytecade.games.blocks.constants import (
    BOX_BOTTOM,
    BOX_LEFT,
    CALL_BACK_TO_BACK,
    CALL_COMBO,
    CALL_MINI,
    CALL_PERFECT,
    CALL_SPIN,
    CELLS,
    COLOUR_SHIFT,
    PIECE_SHIFT,
    PIECE_T,
    TURNS_MASK,
    TURNS_SHIFT,
)
from bytecade.games.blocks.kicks import (
    DD,
    LD,
    LDD,
    LL,
    LLD,
    LLU,
    LU,
    LUU,
    RD,
    RDD,
    RR,
    RRD,
    RRU,
    RU,
    RUU,
    STAY,
    UU,
    L,
    R,
    U,
)

belongs_to("pieces")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from bytecade.chance import Chance
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.player import Player

_MINI = 1
_FULL = 2
# The corners of the T's square, a bit each.
_CORNERS = 4
_ALL_CORNERS = 0b1111
_TWO_CORNERS = 0b11
_LAST_KICK = 5
_COMBO_POINTS = 50
_LINES_A_LEVEL = 10
# A line for no spin, a mini and a full one, each by the rows cleared.
_LINE = CELLS + 1
_POINTS = (
    0, 100, 300, 500, 800,
    100, 200, 400, 1600, 0,
    400, 800, 1200, 1600,
)  # fmt: skip
_ATTACKS = bytes((
    0, 0, 1, 2, 4,
    0, 0, 1, 6, 0,
    0, 2, 4, 6,
))  # fmt: skip
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_PERFECT_BACK_TO_BACK = 3200
_PERFECT_ATTACK = 10
_COMBO_ATTACKS = bytes((0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5))
_LONGEST_COMBO = 11
# Above this, a clear's points could leave the integers that cost no memory.
_TOP_LEVEL = 9999
_GRAVITY = (
    1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027,
    25416, 38709, 60169, 95484, 154743, 256187, 433425, 749597, 1310720,
)  # fmt: skip


def _solid(field: Field, x: int, y: int) -> int:
    return 1 if x < 0 or y < 0 or x >= field.width else field.rows[y] >> x & 1


class Modern:
    PAYS_FOR_DROPS: ClassVar[bool] = True
    COLOURS: ClassVar[int] = 0
    # The standard has no half turn. Ours, in the middle, steps off the floor or off either wall.
    KICKS: ClassVar[bytes] = bytes((
        STAY, L, LU, DD, LDD,      STAY, U, R, L, STAY,       STAY, R, RU, DD, RDD,
        STAY, R, RD, UU, RUU,      STAY, U, R, L, STAY,       STAY, R, RD, UU, RUU,
        STAY, R, RU, DD, RDD,      STAY, U, R, L, STAY,       STAY, L, LU, DD, LDD,
        STAY, L, LD, UU, LUU,      STAY, U, R, L, STAY,       STAY, L, LD, UU, LUU,
        # The I
        STAY, LL, R, LLD, RUU,     STAY, U, R, L, STAY,       STAY, L, RR, LUU, RRD,
        STAY, L, RR, LUU, RRD,     STAY, U, R, L, STAY,       STAY, RR, L, RRU, LDD,
        STAY, RR, L, RRU, LDD,     STAY, U, R, L, STAY,       STAY, R, LL, RDD, LLU,
        STAY, R, LL, RDD, LLU,     STAY, U, R, L, STAY,       STAY, LL, R, LLD, RUU,
    ))  # fmt: skip
    SAVE: ClassVar[str] = attribute_names("pieces left combo chain")

    def __init__(self, pieces: list[int], chance: Chance) -> None:
        self.pieces = pieces
        self.chance = chance
        # The first `left` of `pieces` are still in the bag.
        self.left = 0
        self.combo = -1
        self.chain = False

    def deal(self, level: int) -> int:
        bag = self.pieces
        left = self.left or len(bag)
        at = self.chance.below(left)
        self.left = left = left - 1
        piece = bag[at]
        bag[at] = bag[left]
        bag[left] = piece
        return piece | (piece + 1) << COLOUR_SHIFT

    def gravity(self, level: int) -> int:
        return _GRAVITY[min(level, len(_GRAVITY)) - 1]

    def level(self, player: Player) -> int:
        return max(player.first_level, min(_TOP_LEVEL, player.lines // _LINES_A_LEVEL + 1))

    def spin(self, player: Player) -> int:
        shape = player.shape
        if not player.kick or shape >> PIECE_SHIFT != PIECE_T:
            return 0
        field = player.field
        x = player.x - field.box[shape + BOX_LEFT]
        y = player.y - field.box[shape + BOX_BOTTOM]
        # Clockwise from the top left, so that the two beside the point are at `turns` and next.
        corners = (
            _solid(field, x, y + 2)
            | _solid(field, x + 2, y + 2) << 1
            | _solid(field, x + 2, y) << 2
            | _solid(field, x, y) << 3
        )
        empty = corners ^ _ALL_CORNERS
        # Taking away the lowest bit leaves another if two or more corners are empty.
        if empty & (empty - 1):
            return 0
        turns = (shape & TURNS_MASK) >> TURNS_SHIFT
        front = (corners | corners << _CORNERS) >> turns & _TWO_CORNERS
        return _FULL if front == _TWO_CORNERS or player.kick == _LAST_KICK else _MINI

    def score(self, player: Player, rows: int, spin: int) -> None:
        kind = spin * _LINE + rows
        points = _POINTS[kind]
        if spin:
            player.announce(CALL_SPIN if spin == _FULL else CALL_MINI, sound.QUAD)
        self.combo = self.combo + 1 if rows else -1
        if rows:
            hard = rows == CELLS or spin > 0
            chained = hard and self.chain
            self.chain = hard
            if chained:
                points += points // 2
                player.announce(CALL_BACK_TO_BACK, 0)
            if self.combo:
                player.announce(CALL_COMBO, 0, self.combo)
            points += _COMBO_POINTS * self.combo
            player.attack = (
                _ATTACKS[kind] + chained + _COMBO_ATTACKS[min(self.combo, _LONGEST_COMBO)]
            )
            if not max(player.field.heights):
                points += (
                    _PERFECT_BACK_TO_BACK if chained and rows == CELLS else _PERFECT_POINTS[rows]
                )
                player.attack = _PERFECT_ATTACK
                player.announce(CALL_PERFECT, sound.QUAD)
        player.add_points(points * player.level)
        if rows:
            player.set_level(self.level(player))
