"""The three rule sets. Each deals the pieces, kicks them as they turn, and sets points and levels.

Modern is loaded with the players, and the others only if they are chosen.
"""

from __future__ import annotations

from struct import pack_into

from bytecade import TICKS_PER_SECOND, sound
from bytecade._marks import attribute_names, belongs_to, cold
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
    FACE_BITS,
    HOLED_LINES,
    PIECE_MASK,
    PIECE_SHIFT,
    PIECE_T,
    PIECES,
    QUEUE,
    ROW,
    TURNS_MASK,
    TURNS_SHIFT,
    USUAL_PIECES,
)

belongs_to("players")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, Protocol

    from bytecade.chance import Chance
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.player import Player

    class Rules(Protocol):
        """Not a base class, which would stay in memory beside the rules that override it."""

        PAYS_FOR_DROPS: ClassVar[bool]
        COLOURS: ClassVar[int]
        """How many colours it deals at random, or 0 if each piece has its own."""
        KICKS: ClassVar[bytes]
        """The steps to try for each turn, as they are laid out below."""
        SAVE: ClassVar[str]
        """The attributes that a suspended game keeps, besides `chance`."""
        pieces: list[int]
        chance: Chance

        def __init__(self, pieces: list[int], chance: Chance) -> None: ...

        def deal(self, level: int) -> int:
            """The next card."""

        def gravity(self, level: int) -> int: ...

        def level(self, player: Player) -> int:
            """The level that this player has earned."""

        def spin(self, player: Player) -> int:
            """Asked just before a piece locks. `score` is given the answer."""

        def score(self, player: Player, rows: int, spin: int) -> None:
            """Set points, level and attack after a lock."""


RULE_NAMES = ("modern", "classic", "ladder")
# How many of the pieces each deals unless told otherwise. The options need that before the class.
PIECES_DEALT = (USUAL_PIECES, USUAL_PIECES, PIECES)
# Those that let a piece be held.
WITH_HOLD = ("modern",)

# KICKS has three rows for each turn that a piece can be in: to turn one, two and three quarters
# clockwise from there. The I's rows follow the other pieces'. A row has the steps to try, in order.
WAYS_TO_TURN = 3
I_ROWS = 4 * WAYS_TO_TURN
KICK_ROWS = 2 * I_ROWS

# A step is one byte, `(y + REACH) * SPAN + x + REACH`, with y upward.
REACH = 2
SPAN = 2 * REACH + 1
STAY = REACH * SPAN + REACH

# Each letter is one cell left, right, up or down.
L = STAY - 1
R = STAY + 1
U = STAY + SPAN
D = STAY - SPAN
LL = L - 1
RR = R + 1
UU = U + SPAN
DD = D - SPAN
LU = U - 1
RU = U + 1
LD = D - 1
RD = D + 1
LUU = UU - 1
RUU = UU + 1
LDD = DD - 1
RDD = DD + 1
LLU = U - 2
RRU = U + 2
LLD = D - 2
RRD = D + 2


@cold("setup")
def rule_set(name: str) -> type[Rules]:
    if name == "modern":
        return Modern
    if name == "classic":
        return Classic
    return Ladder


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
    """A shuffled bag, kicks, hold, spins, combos and back-to-back clears."""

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


# Holed lines sent for clearing 0 to 4 rows.
_CLASSIC_ATTACKS = (0, 0, 1, 2, 4)
_POINTS_A_ROW = 100
_POINTS_A_LEVEL = 1000


@cold("classic")
class Classic:
    """Any piece may come next, there are no kicks, and the score sets the level."""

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
        return max(player.first_level, player.score // _POINTS_A_LEVEL + 1)

    def spin(self, player: Player) -> int:
        return 0

    def score(self, player: Player, rows: int, spin: int) -> None:
        if rows:
            player.attack = _CLASSIC_ATTACKS[rows]
            player.add_points(_POINTS_A_ROW * rows * player.level)
            player.set_level(self.level(player))

    def _ms_a_row(self, level: int) -> int:
        return 550 - 50 * min(level, 10)


SIZES = (4, 4, 4, 4, 4, 4, 4, 1, 2, 3, 3)
_REST_TICKS = 90
_DRAWS = 1 << 15


@cold("ladder")
class Ladder(Classic):
    """Small pieces first, and an empty field for each new level.

    A card keeps the number drawn for it, so that a new level can choose its piece again.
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
        before = player.score // _POINTS_A_LEVEL
        player.attack = _CLASSIC_ATTACKS[rows]
        player.add_points(_POINTS_A_ROW * rows)
        if player.score // _POINTS_A_LEVEL > before:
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
