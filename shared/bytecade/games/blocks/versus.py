"""What only a match needs: holed lines sent between players, and who has won."""

from __future__ import annotations

from bytecade.game import NOBODY
from bytecade.games.blocks.constants import NUMBERS, SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.player import Player


class Versus:
    def __init__(self, game: Blocks) -> None:
        self._game = game
        self._players = game.players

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
            rival.incoming += player.attack
            rival.changed |= NUMBERS
            player.attack = 0

    def end_if_decided(self) -> None:
        game = self._game
        standing = 0
        reached = False
        for player in self._players:
            reached = reached or not game.to_go(player)
            standing += not player.out
        if reached or standing < 2:
            game.end(self._winner(reached))

    def checksum(self) -> int:
        """A difference in any of these soon shows in all of them."""
        total = 0
        for player in self._players:
            total = total * 31 + player.x + 16 * player.y + player.shape + player.pieces
            total = (total & 0xFFFF) * 31 + (player.score & 0xFFFF) + player.field.rows[0] & 0xFFFF
            total ^= sum(player.field.heights) + 256 * (player.incoming & 127)
        return total

    def _winner(self, reached: bool) -> int:
        game = self._game
        winner = NOBODY
        best = 0
        for seat in range(game.seats):
            player = self._players[seat]
            claim = int(not game.to_go(player) if reached else not player.out)
            if claim and game.counts == SECONDS:
                claim += player.score
            if claim and claim >= best:
                winner = seat if claim > best else NOBODY
                best = claim
        return winner
