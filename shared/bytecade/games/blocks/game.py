"""A match of one to four players: who moves when, and when it ends."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, sound
from bytecade._marks import belongs_to
from bytecade.game import NOBODY, Game
from bytecade.games.blocks.constants import HOLED_LINES, LINES, NUMBERS, POINTS, SECONDS
from bytecade.games.blocks.goals import RACES
from bytecade.games.blocks.player import CLEAR_TICKS

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Pilot, Specs
    from bytecade.games.blocks.bonus import Bonuses
    from bytecade.games.blocks.layout import Place
    from bytecade.games.blocks.match_view import MatchView
    from bytecade.games.blocks.player import Player
    from bytecade.games.blocks.rising import Rising
    from bytecade.games.blocks.versus import Versus
    from bytecade.games.blocks.view import SeatView
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# As `sound.notes(4, "a3 . e3")` gives it.
_HEARTBEAT = bytes((57, 4, 0, 4, 52, 4))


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

    players: list[Player]
    view: SeatView | MatchView
    # What the goal counts, and how many of them.
    counts: int
    goal: int
    # Whether a piece has locked or entered since the view last looked.
    rules_were_slow: bool
    # Worked out at the start, so that the code for it and for the view are never loaded together.
    places: list[Place]
    # Each of these is loaded only for a game that needs it.
    versus: Versus | None
    rising: Rising | None
    bonuses: Bonuses | None

    def start(self, options: Options) -> None:
        from bytecade.games.blocks.setup import set_up

        set_up(self, options)

    def allow_rising(self) -> None:
        """Alone, lines rise only if a scenario has set some on their way."""
        if self.seats > 1 or self.players[0].incoming:
            from bytecade.games.blocks.rising import Rising

            self.rising = Rising(self.players[0].field.width)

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

    def to_go(self, player: Player) -> int:
        """How far a player is from the goal."""
        counts = self.counts
        if counts == LINES:
            return max(0, self.goal - player.lines)
        if counts == POINTS:
            return max(0, self.goal - player.score)
        if counts == SECONDS:
            return max(int(player.out), self.goal - self.ticks // TICKS_PER_SECOND)
        return player.field.holed if counts == HOLED_LINES else 1

    def checksum(self) -> int:
        return self.versus.checksum() if self.versus else 0

    def _count_seconds(self) -> None:
        for player in self.players:
            player.changed |= NUMBERS
            if player.is_heard and player.is_in_danger():
                self.play(_HEARTBEAT)
        if self.bonuses is not None:
            self.bonuses.count_seconds()

    def _referee(self) -> None:
        """In this order: clears have been made, attacks cancel, bonuses act, lines rise."""
        if self.versus is not None:
            self.versus.exchange()
        if self.bonuses is not None:
            self.bonuses.award()
        for player in self.players:
            if not (player.falling or player.out) and self.to_go(player):
                self._between_pieces(player)
        self.score = self.players[0].score
        self.end_if_decided()

    def end_if_decided(self) -> None:
        """End the game if someone has reached the goal, or too few are left standing."""
        player = self.players[0]
        if self.versus is not None:
            self.versus.end_if_decided()
        elif not self.to_go(player):
            player.finish(1)
            self.end(0)
        elif player.out:
            player.finish(2)
            self.end(NOBODY)

    def end(self, winner: int) -> None:
        self.winner = winner
        won = winner != NOBODY and self.players[winner].is_heard
        self.due_effect = sound.LEVEL if won else sound.OVER
        self.over = True

    def _between_pieces(self, player: Player) -> None:
        self.rules_were_slow |= player.wait_ticks % CLEAR_TICKS == 0
        if player.wait_ticks:
            player.wait_ticks -= 1
        elif player.bonuses and self.bonuses is not None:
            self.bonuses.step(player)
        else:
            if player.incoming and self.rising is not None:
                self.rising.raise_incoming(player)
            if not player.out:
                player.spawn()

    def build(self, screen: Screen, theme: Theme) -> None:
        from bytecade.games.blocks.building import make_view

        self.view = make_view(self, screen, theme)

    def draw(self) -> bool:
        return self.view.draw()

    def make_controls(self, seat: int) -> Pilot:
        from bytecade.games.blocks.controls import Controls
        from bytecade.games.blocks.setup import bind_buttons

        return Controls(*bind_buttons(self.options, self.specs.buttons))

    def make_bot(self, seat: int) -> Pilot:
        from bytecade.games.blocks.setup import make_bot

        return make_bot(self, seat)

    def meet(self, seat: int, options: Options) -> None:
        from bytecade.games.blocks.setup import set_handling

        set_handling(self.players[seat], options)
        self.players[seat].is_heard = False

    def take_result(self, leaving: bool) -> int:
        if self.ranks_by_time(self.options["mode"]):
            return self.ticks if self.winner == 0 else 0
        return self.players[0].score if leaving else 0

    @classmethod
    def ranks_by_time(cls, table: str) -> bool:
        return table.split(" ")[-1] in RACES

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
