"""A match of one to four players: who moves when, and when it ends."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, sound
from bytecade.game import NOBODY, Game
from bytecade.games.blocks.constants import MOVED, NAMES, NUMBERS, QUEUE
from bytecade.games.blocks.player import CLEAR_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Pilot, Specs
    from bytecade.games.blocks.bonus import Bonuses
    from bytecade.games.blocks.player import Player
    from bytecade.games.blocks.rules import Rules
    from bytecade.games.blocks.versus import Versus
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme


def _rule_set(name: str) -> type[Rules]:
    """Only the one in play is loaded."""
    if name == "modern":
        from bytecade.games.blocks.modern import Modern

        return Modern
    if name == "classic":
        from bytecade.games.blocks.classic import Classic

        return Classic
    from bytecade.games.blocks.ladder import Ladder

    return Ladder


class Blocks(Game):
    TITLE = "BLOCKS"
    TABLE = ("rules", "mode")
    TUNE = (
        10,
        "d5 . a4 d5 f5 - e5 d5  c5 . g4 c5 e5 - - . "
        "a#4 . f4 a#4 d5 - c5 a#4  a4 - c#5 - e5 - . . "
        "d5 . a4 d5 f5 - g5 a5  g5 - e5 c5 g4 - . . "
        "a#4 d5 f5 - e5 - c#5 a4  d5 - - - . . . . "
        "f4 a4 c5 - a4 c5 f5 -  e5 - c5 - g4 - . . "
        "g4 a#4 d5 - a#4 d5 g5 -  f5 - e5 - c#5 - . . "
        "d5 f5 a5 - g5 f5 e5 -  f5 d5 a#4 - c5 d5 e5 - "
        "f5 - d5 - e5 - a4 -  d5 - - - . . . .",
        "d3 - - - a3 - - -  c3 - - - g3 - - -  a#3 - - - f3 - - -  a3 - - - e3 - - - "
        "d3 - - - a3 - - -  c3 - - - g3 - - -  a#3 - - - a3 - - -  d3 - - - d3 - - - "
        "f3 - - - c4 - - -  c3 - - - g3 - - -  g3 - - - d3 - - -  a3 - - - e3 - - - "
        "d3 - - - a3 - - -  a#3 - - - c4 - - -  a3 - - - a3 - - -  d3 - - - d3 - - -",
    )

    def start(self, options: Options) -> None:
        from bytecade.games.blocks.field import Field
        from bytecade.games.blocks.player import Player

        seed = self.seed
        self.seats: int = options["players"]
        self.people: int = self.seats - options["cpu"]
        self.mode: str = options["mode"]
        self.goal: int = options["goal"]
        # Whether a piece has locked or entered since the view last looked.
        self.rules_were_slow = False
        # The seat that reached the goal, or outlasted the others.
        self.winner = NOBODY
        self.players: list[Player] = []
        pieces = [NAMES.index(name) for name in options["pieces"].split(",")]
        rule_set = _rule_set(options["rules"])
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
            from bytecade.games.blocks.versus import Versus

            self.versus = Versus(self.players)
        if options["bonus"]:
            from bytecade.games.blocks.bonus import Bonuses

            self.bonuses = Bonuses(self.players, self.versus, seed)

    def tick(self, pads: list[int]) -> None:
        """Everyone moves before anything passes between players, so no seat has an advantage."""
        needs_referee = False
        seat = 0
        for player in self.players:
            if not player.out and player.tick(pads[seat]):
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

    def build(self, screen: Screen, theme: Theme) -> None:
        from bytecade.games.blocks.scenery import make_view

        self.view = make_view(self, screen, theme)

    def draw(self) -> bool:
        return self.view.draw()

    def make_controls(self, seat: int) -> Pilot:
        from bytecade.games.blocks.controls import Controls

        return Controls(self.options, self.specs.buttons)

    def make_bot(self, seat: int) -> Pilot:
        from bytecade.games.blocks.bot import Bot

        return Bot(self, seat)

    def meet(self, seat: int, options: Options) -> None:
        rival = self.players[seat]
        rival.das, rival.arr = options["das"], options["arr"]
        rival.listener = None

    def take_result(self, leaving: bool) -> int:
        if self.ranks_by_time(self.mode):
            return self.ticks if self.winner == 0 else 0
        return self.players[0].score if leaving else 0

    @classmethod
    def ranks_by_time(cls, table: str) -> bool:
        return table.split(" ")[-1] in ("lines", "points", "dig")

    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        from bytecade.games.blocks.report import summary

        return summary(self)

    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        from bytecade.games.blocks.suspend import parts

        return parts(self, pilots)

    def restored(self, parts: Parts) -> None:
        from bytecade.games.blocks.suspend import rebuild

        rebuild(self)

    @classmethod
    def list_options(cls) -> Sequence[Option]:
        from bytecade.games.blocks.options import OPTIONS

        return OPTIONS

    @classmethod
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        from bytecade.games.blocks.modes import modes

        return modes(specs)

    @classmethod
    def list_controls(cls, options: Options, specs: Specs) -> Sequence[tuple[int, str]]:
        from bytecade.games.blocks.help import controls

        return controls(options, specs.buttons)

    @classmethod
    def help_text(cls) -> str:
        from bytecade.games.blocks.help import TEXT

        return TEXT

    @classmethod
    def scenario_words(cls) -> Words[Blocks]:
        from bytecade.games.blocks.scenario import WORDS

        return WORDS
