"""Holed lines sent between players."""

from __future__ import annotations

from bytecade.games.blocks.constants import NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player


class Versus:
    def __init__(self, players: list[Player]) -> None:
        self._players = players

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
