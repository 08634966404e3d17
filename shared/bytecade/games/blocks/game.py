"""A match of one to four players: who moves when, and when it ends."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, sound
from bytecade.games.blocks.constants import MOVED, NAMES, NUMBERS, QUEUE
from bytecade.games.blocks.field import Field
from bytecade.games.blocks.player import CLEAR_TICKS, Player
from bytecade.shell.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.bonus import Bonuses
    from bytecade.games.blocks.versus import Versus
    from bytecade.shell.ports import Options

NOBODY = -1


class Game:
    def __init__(self, options: Options, seed: int) -> None:
        self.seats: int = options["players"]
        self.people: int = self.seats - options["cpu"]
        self.mode: str = options["mode"]
        self.goal: int = options["goal"]
        self.ticks = 0
        self.over = False
        self.effect = 0
        # Whether a piece has locked or entered since the view last looked.
        self.rules_were_slow = False
        # The seat that reached the goal, or outlasted the others.
        self.winner = NOBODY
        self.players: list[Player] = []
        pieces = [NAMES.index(name) for name in options["pieces"].split(",")]
        rule_set = load("blocks." + options["rules"]).RuleSet
        field = None
        for seat in range(self.seats):
            field = Field(options["width"], options["height"], field)
            player = Player(field, rule_set(list(pieces), seed), options, seed)
            for _ in range(options["holed"]):
                player.move_hole()
                field.raise_row(player.hole)
            field.measure(options["holed"])
            player.listener = self if seat < max(1, self.people) else None
            player.target = seat
            player.spawn()
            self.players.append(player)
        self.versus: Versus | None = None
        self.bonuses: Bonuses | None = None
        if self.seats > 1:
            self.versus = load("blocks.versus").Versus(self.players)
        if options["bonus"]:
            self.bonuses = load("blocks.bonus").Bonuses(self.players, self.versus, seed)

    def tick(self, actions: list[int]) -> None:
        """Everyone moves before anything passes between players, so no seat has an advantage."""
        self.ticks += 1
        needs_referee = False
        seat = 0
        for player in self.players:
            if not player.out and player.tick(actions[seat]):
                needs_referee = True
            seat += 1
        if not self.ticks % TICKS_PER_SECOND:
            self._count_seconds()
            needs_referee = True
        if needs_referee:
            self._referee()

    def reached(self, player: Player) -> bool:
        mode = self.mode
        if mode == "lines":
            return player.lines >= self.goal
        if mode == "points":
            return player.score >= self.goal
        if mode == "timed":
            return self.ticks >= self.goal * TICKS_PER_SECOND and not player.out
        return mode == "dig" and not player.field.holed

    def checksum(self) -> int:
        """Sixteen bits that two linked devices compare. A difference soon shows in all of them."""
        total = 0
        for player in self.players:
            total = total * 31 + player.x + 16 * player.y + player.shape + player.pieces
            total = (total & 0xFFFF) * 31 + (player.score & 0xFFFF) + player.field.rows[0] & 0xFFFF
            total ^= sum(player.field.heights) + 256 * (player.incoming & 127)
        return total

    def _count_seconds(self) -> None:
        for player in self.players:
            player.changed |= NUMBERS
            if player.call_seconds:
                player.call_seconds -= 1
            else:
                player.call = 0
            if player.slow_seconds:
                player.slow_seconds -= 1
                player.set_level(player.level)
            if player.blind_seconds:
                player.blind_seconds -= 1
                player.changed |= QUEUE

    def _referee(self) -> None:
        """In this order: clears have been made, attacks cancel, bonuses act, lines rise."""
        if self.versus is not None:
            self.versus.exchange()
        if self.bonuses is not None:
            self.bonuses.award()
        for player in self.players:
            if not (player.falling or player.out or self.reached(player)):
                self._between_pieces(player)
        self.end_if_decided()

    def end_if_decided(self) -> None:
        """End the match if someone has reached the goal, or too few are left standing."""
        standing = 0
        for player in self.players:
            self.over = self.over or self.reached(player)
            standing += not player.out
        if self.over or standing < min(2, self.seats):
            self._end()

    def _between_pieces(self, player: Player) -> None:
        self.rules_were_slow |= player.wait_ticks % CLEAR_TICKS == 0
        if player.wait_ticks:
            player.wait_ticks -= 1
            if player.banner and not player.wait_ticks:
                player.banner = False
                player.changed |= MOVED
        elif player.bonuses and self.bonuses is not None:
            self.bonuses.step(player)
        else:
            if player.incoming:
                player.raise_lines()
            if not player.out:
                player.spawn()

    def _end(self) -> None:
        best = 0
        for seat in range(self.seats):
            player = self.players[seat]
            claim = int(self.reached(player) if self.over else not player.out)
            if claim and self.mode == "timed":
                claim += player.score
            if claim and claim >= best:
                self.winner = seat if claim > best else NOBODY
                best = claim
        won = self.winner != NOBODY and self.players[self.winner].listener is not None
        self.effect = sound.LEVEL if won else sound.OVER
        self.over = True
