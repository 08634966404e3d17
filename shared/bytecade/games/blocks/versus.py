"""Holed lines: how a match sends them and who wins it, and how they rise in a field."""

from __future__ import annotations

from struct import pack_into

from bytecade import sound
from bytecade._marks import cold
from bytecade.game import KNOCKED_OUT, NOBODY
from bytecade.games.blocks.constants import CALL_SENT, HOLED, NUMBERS, SECONDS, STACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.player import Player

_MOST_RISING = 10
_HOLE_MOVES_PERCENT = 30


@cold("versus")
class Versus:
    def __init__(self, game: Blocks) -> None:
        self._game = game
        self._players = game.players
        # Whose attack the view has yet to show.
        self.attacker: Player | None = None

    def aim(self, player: Player) -> Player:
        """Each player attacks their living opponents in turn."""
        players = self._players
        for _ in players:
            player.target = (player.target + 1) % len(players)
            if players[player.target] is not player and not players[player.target].out:
                break
        return players[player.target]

    def exchange(self) -> None:
        """Each step is finished for everyone before the next, so that seat order cannot matter."""
        players = self._players
        attacked = False
        for player in players:
            if player.attack:
                attacked = True
                cancelled = min(player.attack, player.incoming)
                player.attack -= cancelled
                player.incoming -= cancelled
                if player.attack:
                    self.aim(player)
        if not attacked:
            return
        for player in players:
            rival = players[player.target]
            if rival is not player and players[rival.target] is player:
                # Lines that cross on the same tick cancel too.
                crossed = min(player.attack, rival.attack)
                player.attack -= crossed
                rival.attack -= crossed
        for player in players:
            rival = players[player.target]
            if player.attack:
                self.attacker = player
                player.announce(CALL_SENT, 0, player.attack)
                rival.incoming += player.attack
                rival.sound(sound.EAT)
            rival.changed |= NUMBERS
            player.attack = 0

    def end_if_decided(self) -> None:
        """Give a place to each player whose game has ended. Equals share one."""
        game = self._game
        players = self._players
        standing = fallen = 0
        reached = False
        for player in players:
            reached = reached or not game.to_go(player)
            standing += not player.out
            fallen += player.out and not player.place
        over = reached or standing < 2
        if not (over or fallen):
            return
        winner = NOBODY
        people_left = person_fell = False
        for seat in range(game.seats):
            player = players[seat]
            if player.place or not (over or player.out):
                people_left = people_left or (seat < game.people and not player.out)
                continue
            claim = self._claim(player)
            better = equal = 0
            for other in players:
                better += self._claim(other) > claim
                equal += self._claim(other) == claim
            player.finish(better + 1)
            person_fell = person_fell or seat < game.people
            if player.out:
                player.sound(sound.OVER)
            if claim and not better and equal == 1:
                winner = seat
        if over:
            game.end(winner)
        elif person_fell and not people_left:
            game.news = KNOCKED_OUT

    def checksum(self) -> int:
        """A difference in any of these soon shows in all of them."""
        total = 0
        for player in self._players:
            total = total * 31 + player.x + 16 * player.y + player.shape + player.pieces
            total = (total & 0xFFFF) * 31 + (player.score & 0xFFFF) + player.field.rows[0] & 0xFFFF
            total ^= sum(player.field.heights) + 256 * (player.incoming & 127)
        return total

    def _claim(self, player: Player) -> int:
        """To have reached the goal beats standing, which beats being out."""
        game = self._game
        if game.to_go(player):
            return int(not player.out)
        return 2 + (player.score if game.counts == SECONDS else 0)


@cold("versus")
class Rising:
    """A game in which no lines can rise frees this once it is set up."""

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
