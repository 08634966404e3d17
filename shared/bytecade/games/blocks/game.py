"""A match of one to four players: who moves when, and when it ends."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, buttons, sound
from bytecade._marks import belongs_to, cold
from bytecade.game import NOBODY, Game
from bytecade.games.blocks import layout
from bytecade.games.blocks.bonus import BONUSES_SAVED, Bonuses
from bytecade.games.blocks.bot import BOT_SAVED, COSTS_SAVED, PLAN_SAVED, Bot
from bytecade.games.blocks.constants import (
    CCW,
    CW,
    DOWN,
    DROP,
    FLIP,
    HOLD,
    HOLED_LINES,
    LINES,
    NUMBERS,
    POINTS,
    SECONDS,
)
from bytecade.games.blocks.controls import Controls, bindings
from bytecade.games.blocks.field import FIELD_SAVED, Field
from bytecade.games.blocks.look import Look
from bytecade.games.blocks.match_view import MatchView
from bytecade.games.blocks.options import GOAL_COUNTS, GOAL_NAMES, OPTIONS, RACES, modes_for
from bytecade.games.blocks.pieces import NAMES
from bytecade.games.blocks.player import ASSISTS_SAVED, CLEAR_TICKS, PLAYER_SAVED, Player
from bytecade.games.blocks.rules import WITH_HOLD
from bytecade.games.blocks.versus import Rising, Versus
from bytecade.games.blocks.view import SeatView
from bytecade.text import clock

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Pilot, Specs
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# As `sound.notes(4, "a3 . e3")` gives it.
_HEARTBEAT = bytes((57, 4, 0, 4, 52, 4))
_PLACES = ("1ST", "2ND", "3RD", "4TH")
_ACTION_NAMES = (
    (CW, "TURN"),
    (DROP, "DROP"),
    (HOLD, "HOLD"),
    (CCW, "TURN BACK"),
    (FLIP, "HALF TURN"),
    (DOWN, "FALL FASTER"),
)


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

    @cold("setup")
    def start(self, options: Options) -> None:
        self.seats = options["players"]
        self.people = self.seats - options["cpu"]
        self.winner = NOBODY
        # What the goal counts, and how many of them.
        self.counts = GOAL_COUNTS[GOAL_NAMES.index(options["mode"])]
        self.goal: int = options["goal"]
        # Whether a piece has locked or entered since the view last looked.
        self.rules_were_slow = False
        # Each of these is loaded only for a game that needs it.
        self.versus: Versus | None = None
        self.rising: Rising | None = None
        self.bonuses: Bonuses | None = None
        self.players: list[Player] = []
        pieces = [NAMES.index(name) for name in options["pieces"].split(",")]
        field = None
        for seat in range(self.seats):
            field = Field(options["width"], options["height"], field)
            self.players.append(Player(self, seat, field, list(pieces)))
        if options["holed"]:
            self._bury(options["holed"])
        for player in self.players:
            player.spawn()
        if self.seats > 1:
            self.versus = Versus(self)
        if options["bonus"]:
            self.bonuses = Bonuses(self.players, self.versus, self.seed)
        self.allow_rising()
        # Worked out now, so that the code for it and for the view are never loaded together.
        self.places = layout.seats(options, self.specs)

    def _bury(self, lines: int) -> None:
        rising = Rising(self.players[0].field.width)
        for player in self.players:
            for _ in range(lines):
                rising.raise_line(player, True)
            player.field.measure(lines)

    def allow_rising(self) -> None:
        """Alone, lines rise only if a scenario has set some on their way."""
        if self.seats > 1 or self.players[0].incoming:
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
        look = Look(self, screen, theme)
        if self.versus:
            self.view: MatchView | SeatView = MatchView(look)
        else:
            self.view = view = SeatView(look, 0, self.places[0])
            view.panel.lay_out_sides(look, view.grid)

    def draw(self) -> bool:
        return self.view.draw()

    def make_controls(self, seat: int) -> Pilot:
        return Controls(self.options, self.specs.buttons)

    @cold("versus")
    def make_bot(self, seat: int) -> Pilot:
        return Bot(self, seat)

    def meet(self, seat: int, options: Options) -> None:
        self.players[seat].set_handling(options)
        self.players[seat].is_heard = False

    def take_result(self, leaving: bool) -> int:
        if self.ranks_by_time(self.options["mode"]):
            return self.ticks if self.winner == 0 else 0
        return self.players[0].score if leaving else 0

    @classmethod
    def ranks_by_time(cls, table: str) -> bool:
        return table.split(" ")[-1] in RACES

    @cold("help")
    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        if self.versus:
            return self._summarise_match()
        player = self.players[0]
        rate = player.pieces * 100 * TICKS_PER_SECOND // max(1, self.ticks)
        title = "GAME OVER" if self.winner else "TIME!" if self.counts == SECONDS else "DONE!"
        return title, [
            ("SCORE", str(player.score)),
            ("TIME", clock(self.ticks)),
            ("LINES", str(player.lines)),
            ("PIECES", str(player.pieces)),
            ("PIECES/SEC", f"{rate // 100}.{rate % 100:02}"),
        ]

    def _summarise_match(self) -> tuple[str, list[tuple[str, str]]]:
        names = self.names
        title = names[self.winner] + " WON" if self.winner >= 0 else "A DRAW"
        if not self.over:
            # The last person to be knocked out has the best place.
            best = min([player.place for player in self.players[: self.people]])
            title = _PLACES[best - 1] + " PLACE"
        order = sorted([(player.place, seat) for seat, player in enumerate(self.players)])
        figures = [
            (names[seat], f"{self.players[seat].lines:5} {self.wins[seat]:4}") for _, seat in order
        ]
        return title, [("", "LINES WINS")] + figures + [("TIME", clock(self.ticks))]

    @cold("save")
    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        """The order is part of the save format."""
        kept: Parts = [(self, "ticks")]
        for player in self.players:
            player.field.put_rows_in_order()
            kept += [(player, PLAYER_SAVED), (_Spare(), "first second")]
            kept += [(player.holes, "state"), (player.field, FIELD_SAVED)]
            kept += [(player.rules, player.rules.SAVE), (player.rules.chance, "state")]
            if player.assists:
                kept += [(player, ASSISTS_SAVED)]
        if self.bonuses is not None:
            kept += [(self.bonuses, BONUSES_SAVED)]
            kept += [(chance, "state") for chance in self.bonuses.chances]
        for pilot in pilots[self.people :]:
            bot: Bot = pilot  # type: ignore[assignment]
            kept += [(bot, BOT_SAVED), (bot.chance, "state"), (bot.field, PLAN_SAVED)]
            kept += [(bot.costs, COSTS_SAVED)]
        return kept

    @cold("save")
    def restored(self, parts: Parts) -> None:
        standing = sum([not player.out for player in self.players])
        for player in self.players:
            player.field.index_cells()
            # A version 1 save has something else there, which is never above 1.
            player.place = min(max(player.place, standing + 1), self.seats) if player.out else 0
        self.score = self.players[0].score
        self.allow_rising()

    @classmethod
    @cold("options")
    def list_options(cls) -> Sequence[Option]:
        return OPTIONS

    @classmethod
    @cold("options")
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        return modes_for(specs)

    @classmethod
    @cold("help")
    def list_controls(cls, options: Options, specs: Specs) -> Sequence[tuple[int, str]]:
        button_for = {HOLD: buttons.CHORD}
        for button, action in reversed(bindings(options, specs.buttons)):
            if specs.buttons & button:
                button_for[action] = button
        if options["rules"] not in WITH_HOLD:
            del button_for[HOLD]
        rows = [(button_for[action], job) for action, job in _ACTION_NAMES if action in button_for]
        return [(buttons.LEFT | buttons.RIGHT, "MOVE")] + rows

    @classmethod
    @cold("help")
    def help_text(cls) -> str:
        return (
            "Fill rows to clear them.\n\n"
            "Modern rules pay for four rows at once, for clears in a row, and for a T turned into "
            "a tight spot. Classic has no hold or kicks. Ladder starts with small pieces.\n\n"
            "In a match, clears send holed lines. The red gauge shows what is coming: clear rows "
            "to cancel it."
        )

    @classmethod
    def scenario_words(cls) -> Words[Blocks]:
        # No board is given this module.
        from bytecade.games.blocks.scenario import WORDS

        return WORDS


@cold("save")
class _Spare:
    """Two numbers that the format has room for, and that the game does not need."""

    first = second = 0
