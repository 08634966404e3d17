"""Holed lines that push a stack up. A game in which none can rise frees this once it is set up."""

from __future__ import annotations

from struct import pack_into

from bytecade import sound
from bytecade._marks import belongs_to
from bytecade.games.blocks.constants import HOLED, NUMBERS, STACK

belongs_to("versus")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player

_MOST_RISING = 10
_HOLE_MOVES_PERCENT = 30


class Rising:
    def __init__(self, width: int) -> None:
        self._holed_row = bytes((HOLED,)) * width

    def raise_incoming(self, player: Player) -> None:
        count = min(player.incoming, _MOST_RISING)
        player.incoming -= count
        for _ in range(count):
            self.raise_line(player, player.holes.below(100) < _HOLE_MOVES_PERCENT)
        player.field.measure(count)
        player.changed |= STACK | NUMBERS
        player.sound(sound.CRASH)

    def raise_line(self, player: Player, hole_moves: bool) -> None:
        """Call `Field.measure` after the last."""
        field = player.field
        if hole_moves:
            player.hole = (player.hole + 1 + player.holes.below(field.width - 1)) % field.width
        if field.rows[field.depth - 1]:
            player.go_out()
            return
        start = field.starts.pop()
        field.starts.insert(0, start)
        pack_into(field.row_format, field.cells, start, self._holed_row)
        field.cells[start + player.hole] = 0
        field.rows.pop()
        field.rows.insert(0, field.full ^ 1 << player.hole)
        field.holed += 1
