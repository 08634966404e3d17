"""What a four-line clear earns. Those that change a field do so a step a tick, between pieces."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import attribute_names, cold
from bytecade.chance import Chance
from bytecade.games.blocks.constants import CALL_BONUS, NUMBERS, QUEUE, STACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.player import Player
    from bytecade.games.blocks.versus import Versus

# Three that help their owner, then three that hinder an opponent.
NAMES = ("sink", "pack", "slow", "raise", "quake", "blind")
_SINK = 0
_PACK = 1
_SLOW = 2
_RAISE = 3
_QUAKE = 4

BONUSES_SAVED = attribute_names("next paid")

_SINK_ROWS = 4
_RAISE_ROWS = 3
_SECONDS = 20
_FOUR_ROWS = 0b1111
# `Player.bonuses` has a bit for each kind that is waiting. The one under way is kept above those,
# so that a new one cannot cut in.
_UNDER_WAY_SHIFT = 8
_WAITING = 255


@cold("bonus")
class Bonuses:
    def __init__(self, players: list[Player], versus: Versus | None, seed: int) -> None:
        self._players = players
        self._versus = versus
        self._kinds = len(NAMES) if versus else _RAISE
        self.chances = [Chance(seed, 2) for _ in players]
        # What each seat will earn next, and for which of its pieces it was last paid.
        self.next = [chance.below(self._kinds) for chance in self.chances]
        self.paid = [0] * len(players)

    def award(self) -> None:
        for seat in range(len(self._players)):
            player = self._players[seat]
            if player.cleared == _FOUR_ROWS and self.paid[seat] != player.pieces:
                self.paid[seat] = player.pieces
                kind = self.next[seat]
                self.next[seat] = self.chances[seat].below(self._kinds)
                player.announce(CALL_BONUS + kind, sound.BONUS)
                if kind >= _RAISE and self._versus is not None:
                    player = self._versus.aim(player)
                    player.announce(CALL_BONUS + kind, sound.BONUS)
                _grant(player, kind)

    def count_seconds(self) -> None:
        for player in self._players:
            if player.slow_seconds:
                player.slow_seconds -= 1
                player.set_level(player.level)
            if player.blind_seconds:
                player.blind_seconds -= 1
                player.changed |= QUEUE

    def step(self, player: Player) -> None:
        field = player.field
        if player.bonuses <= _WAITING:
            lowest = player.bonuses & -player.bonuses
            player.bonuses += (lowest << _UNDER_WAY_SHIFT) - lowest
        step = player.bonus_step
        if player.bonuses >> _UNDER_WAY_SHIFT == 1 << _SINK:
            field.remove_row(0)
            done = step + 1 == _SINK_ROWS
        elif player.bonuses >> _UNDER_WAY_SHIFT == 1 << _PACK:
            done = _pack(field, step)
        else:
            done = step >= max(field.heights) or step == field.depth - 1
            _slide(field, step, player.holes.below(2))
        if done:
            player.bonuses &= _WAITING
        field.measure(0)
        player.bonus_step = 0 if done else step + 1
        player.changed |= STACK | NUMBERS


def _grant(player: Player, kind: int) -> None:
    if kind == _SLOW:
        player.slow_seconds = _SECONDS
        player.set_level(player.level)
    elif kind == _RAISE:
        player.incoming += _RAISE_ROWS
    elif kind in (_SINK, _PACK, _QUAKE):
        player.bonuses |= 1 << kind
    else:
        player.blind_seconds = _SECONDS
        player.changed |= QUEUE


def _pack(field: Field, step: int) -> bool:
    """Close the gaps in one column; after the last, take away one full row. True when done."""
    if step >= field.width:
        if field.rows[0] != field.full:
            return True
        field.remove_row(0)
        return False
    cells = field.cells
    starts = field.starts
    rows = field.rows
    bit = 1 << step
    top = 0
    for y in range(field.heights[step]):
        if rows[y] & bit:
            if y > top:
                cells[starts[top] + step] = cells[starts[y] + step]
                cells[starts[y] + step] = 0
                rows[y] ^= bit
                rows[top] |= bit
            top += 1
    field.touch(0, field.heights[step])
    return False


def _slide(field: Field, y: int, right: int) -> None:
    """Move a row one cell left or right. What leaves at one wall comes back at the other."""
    cells = field.cells
    width = field.width
    start = field.starts[y]
    carried = cells[start + (width - 1 if right else 0)]
    row = 0
    for step in range(width):
        x = step if right else width - 1 - step
        row |= (carried > 0) << x
        carried, cells[start + x] = cells[start + x], carried
        if row >> x & 1 and field.heights[x] <= y:
            field.heights[x] = y + 1
    field.rows[y] = row
    field.touch(y, y + 1)
