"""Snake's rules: the field, the mice, and when a snake steps."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, sound
from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.buttons import ARROWS, A, B
from bytecade.game import RUN_ENDED, Game, Pilot
from bytecade.games.snake.body import BODY_SAVED, Body
from bytecade.games.snake.bonus import Bonus
from bytecade.games.snake.bot import Bot
from bytecade.games.snake.duel import Duel
from bytecade.games.snake.field import (
    CHEESE,
    CRASH_TICKS,
    EMPTY,
    HEAD,
    HEADING_MASK,
    MOUSE,
    NOWHERE,
    READY_TICKS,
    TURN_LEFT,
    TURN_RIGHT,
    VERTICAL,
    WAYS,
    lay_walls,
)
from bytecade.games.snake.options import OPTIONS, modes_for
from bytecade.games.snake.tour import Tour
from bytecade.games.snake.view import View
from bytecade.grid import Grid
from bytecade.options import unusual
from bytecade.text import clock

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Specs
    from bytecade.grid import Tiles
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# Milliseconds a step, by the speed of a pocket game.
_SPEEDS = (0, 280, 210, 160, 120, 85)
_START_LENGTH = 3
_GUESSES = 4
_KEEPS_WAY_FOR = 6
_SPEED_UP_MS = 2


class Snake(Game):
    TITLE = "SNAKE"
    # The level at which the next tour begins.
    KEEP = {"level": 1}  # noqa: RUF012
    TUNE = (
        12,
        "e4 . g4 a4 . a#4 a4 g4  e4 . g4 . d4 - . . "
        "e4 . g4 a4 . b4 d5 b4  a4 . g4 a4 - - . . "
        "c5 . c5 b4 . a4 g4 a4  b4 . b4 a4 . g4 e4 g4 "
        "a4 a#4 a4 g4 e4 . d4 .  e4 - - . . . . .",
        "e3 - - - b3 - - -  e3 - - - d3 - - -  e3 - - - b3 - - -  a3 - - - e3 - - - "
        "c3 - - - g3 - - -  g3 - - - d3 - - -  a3 - - - b3 - - -  e3 - - - e3 - - -",
    )

    @cold("setup")
    def start(self, options: Options) -> None:
        width: int = options["width"]
        self.width = width
        self.height = options["height"]
        self.wrap = options["wrap"]
        self.is_classic = options["mode"] == "classic"
        # A cell's value is also its tile's number.
        self.field = Grid(width, self.height, upward=True)
        self.grid = self.field.cells
        # A theme and its tiles. They are slow to make, so they are kept through a menu.
        self.art: dict[Theme, Tiles] = {}
        self.mice = [NOWHERE] * options["mice"]
        # Only for a save, which does not keep the grid.
        self.mouse_headings: list[int] = []
        self._set = self.field.set_cell
        self._steps = (1, width, -1, -width)
        # What a mouse scores, and how much of the score is not from mice.
        self.pay: int = 1 if self.is_classic else options["speed"]
        self.extra = 0
        self.step_ms: int = options["step_ms"] if self.is_classic else _SPEEDS[self.pay]
        self._speeds_up = options["speed_up"]
        self.crashes = self.moves = self.mice_placed = 0
        # The best run of this game, and the best that the score table has not been offered.
        self.best = self.unclaimed = 0
        # Ticks until the snake moves again, after the end of a run, a level or a round.
        self.pause_ticks = 0
        self.bonus = Bonus(self) if options["bonus"] else None
        # Each of these is loaded only for a game that needs it.
        self.tour = Tour(self) if options["mode"] == "tour" else None
        self.duel = Duel(self) if options["rival"] != "none" else None
        self.seats = 2 if self.duel else 1
        self.people = 2 if options["rival"] == "friend" else 1
        self.is_played_by_hand = False
        self.bodies = [Body(self, seat) for seat in range(self.seats)]
        self.body = self.bodies[0]
        self.lay_field()
        self.begin()

    @cold("setup")
    def lay_field(self) -> None:
        """Bare but for its walls."""
        tour = self.tour
        lay_walls(self.grid, self.width, tour.maze() if tour else self.options["maze"], self.wrap)
        self.room = len(self.grid) - sum(self.grid)
        self._mice_move = tour.has_running_mice() if tour else self.options["mice_move"]

    def begin(self) -> None:
        """Put new snakes and mice on a bare field."""
        self.clock = self.steps = 0
        if not self.tour:
            self.score = self.extra = 0
        self.set_pace()
        if self.bonus:
            self.bonus.forget()
        if self.duel:
            self.duel.begin()
        else:
            middle = (self.width - 1) // 2
            length = min(_START_LENGTH, middle)
            self.body.begin(self.height // 2 * self.width + middle - length + 1, 0, length)
        for mouse in range(len(self.mice)):
            self.place_mouse(mouse)

    def hold(self) -> None:
        """Show how a run, a level or a round has ended, and then begin the next."""
        self.pause_ticks = CRASH_TICKS + READY_TICKS

    def caught(self) -> int:
        return (self.score - self.extra) // self.pay

    def add_extra(self, points: int) -> None:
        self.extra += points
        self.score += points
        self.best = max(self.best, self.score)

    def set_pace(self) -> None:
        ms = self.step_ms
        if self._speeds_up:
            ms = max(ms // 3, 20, ms - _SPEED_UP_MS * self.caught())
        # In thousandths of a tick, as `clock` is.
        self.period = ms * TICKS_PER_SECOND

    def beside(self, cell: int, heading: int) -> int:
        if not self.wrap:
            return cell + self._steps[heading]
        if heading & VERTICAL:
            return (cell + self._steps[heading]) % len(self.grid)
        x = cell % self.width
        return cell - x + (x + self._steps[heading]) % self.width

    def tick(self, pads: list[int]) -> None:
        if pads[0] & ARROWS != self.body.actions:
            self.body.steer(pads[0] & ARROWS)
        if self.duel:
            self.duel.steer(pads)
        if self.pause_ticks:
            self.pause_ticks -= 1
            if self.pause_ticks > READY_TICKS:
                self.show_wrecks(CRASH_TICKS + READY_TICKS - self.pause_ticks)
            elif self.pause_ticks == READY_TICKS:
                self._begin_again()
            return
        self.clock = elapsed = self.clock + 1000
        if elapsed >= self.period:
            self.clock = elapsed % self.period
            self.moves += 1
            if self.duel:
                self.duel.step()
            else:
                self._step()

    def show_wrecks(self, ticks: int) -> None:
        for body in self.bodies:
            if body.is_wrecked:
                body.show_wreck(ticks)

    def _begin_again(self) -> None:
        if self.tour:
            self.between(self.tour.go_on)
            return
        if not self.duel:
            self.news = RUN_ENDED
        for body in self.bodies:
            body.sweep(body.length)
        for cell in self.mice:
            if cell != NOWHERE:
                self._set(cell, EMPTY)
        if self.bonus and self.bonus.steps_left:
            self._set(self.bonus.cell, EMPTY)
        self.begin()

    def free_cell(self) -> int:
        """A random one, or NOWHERE. After a few guesses, the next that is free."""
        grid = self.grid
        for _ in range(_GUESSES):
            cell = self.chance.below(len(grid))
            if not grid[cell]:
                return cell
        cell = grid.find(b"\0", cell)
        return grid.find(b"\0") if cell < 0 else cell

    def place_mouse(self, mouse: int) -> None:
        self.mice[mouse] = cell = self.free_cell()
        self.mice_placed += 1
        if cell != NOWHERE:
            self._set(cell, MOUSE + self.chance.below(WAYS))

    def _step(self) -> None:
        body = self.body
        target = body.aim()
        found = self.grid[target]
        if found and not MOUSE <= found < HEAD and target != body.tail:
            self._crash()
            return
        eats = MOUSE <= found < CHEESE
        body.advance(target, eats)
        self.move_mice()
        if eats:
            self.eat(target)
        if self.bonus:
            self.bonus.step(eats)
        if body.length == self.room:
            self.over = True
            self.due_effect = sound.LEVEL
        elif eats and self.tour:
            self.tour.count_mouse()

    def move_mice(self) -> None:
        """They rest on every other step, or a snake could never gain on one."""
        self.steps += 1
        if not (self._mice_move and self.steps & 1):
            return
        grid = self.grid
        mice = self.mice
        chance = self.chance
        steps = self._steps
        wrap = self.wrap
        for mouse in range(len(mice)):
            cell = mice[mouse]
            if cell == NOWHERE or grid[cell] >= HEAD:
                continue
            heading = grid[cell] - MOUSE
            luck = chance.below(2 * _KEEPS_WAY_FOR)
            swerve = TURN_LEFT if luck & 1 else TURN_RIGHT
            if luck < 2:
                heading = (heading + swerve) & HEADING_MASK
            for _ in range(WAYS):
                target = self.beside(cell, heading) if wrap else cell + steps[heading]
                if not grid[target]:
                    self._set(target, MOUSE + heading)
                    self._set(cell, EMPTY)
                    mice[mouse] = target
                    break
                heading = (heading + swerve) & HEADING_MASK

    def eat(self, cell: int) -> None:
        self.score += self.pay
        self.best = max(self.best, self.score)
        self.due_effect = sound.EAT
        self.set_pace()
        self.place_mouse(self.mice.index(cell))

    def _crash(self) -> None:
        self.crashes += 1
        if self.is_classic:
            self.unclaimed = max(self.unclaimed, self.score)
            self.hold()
        else:
            self.over = True
        self.due_effect = sound.CRASH
        self.body.crash()

    def checksum(self) -> int:
        return self.duel.checksum() if self.duel else 0

    def build(self, screen: Screen, theme: Theme) -> None:
        self.view = View(self, screen, theme)

    def draw(self) -> bool:
        return self.view.draw()

    def take_result(self, leaving: bool) -> int:
        """The best run not yet offered. One that is still going counts only if it ends here."""
        running = leaving and not (self.is_classic and self.body.is_wrecked)
        result = max(self.unclaimed, self.score if running else 0)
        self.unclaimed = 0
        return result

    @cold("setup")
    def make_controls(self, seat: int) -> Pilot:
        self.is_played_by_hand = True
        return Pilot()

    @cold("setup")
    def make_bot(self, seat: int) -> Pilot:
        """On a shared pad the first seat's buttons steer both snakes, except in the demo."""
        if self.duel and self.duel.is_shared and self.is_played_by_hand:
            return Pilot()
        return Bot(self, seat)

    @cold("help")
    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        time = ("TIME", clock(self.ticks))
        duel = self.duel
        if duel:
            rows = [(duel.name(n), f"{duel.rounds[n]:6} {self.wins[n]:4}") for n in range(2)]
            return duel.name(self.winner) + " WON", [("", "ROUNDS WINS")] + rows + [time]
        title = "YOU FILLED IT!" if self.body.length == self.room else "CRASH!"
        mice = ("MICE", str(self.caught()))
        if self.is_classic:
            return title, [mice, ("CRASHES", str(self.crashes)), time]
        third = ("LEVEL", str(self.tour.level)) if self.tour else ("SPEED", str(self.pay))
        if self.tour and not self.tour.to_go:
            title = "TOUR COMPLETE!"
        return title, [("SCORE", str(self.score)), mice, third, time]

    @cold("setup")
    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        """The order is part of the save format."""
        self.mouse_headings = [max(0, self.grid[cell] - MOUSE) & HEADING_MASK for cell in self.mice]
        parts: Parts = [
            (self, attribute_names("ticks score best unclaimed crashes moves steps")),
            (self.body, attribute_names("actions")),
            (self, attribute_names("pause_ticks clock")),
            (self.body, BODY_SAVED),
            (self, attribute_names("mice")),
            (self.chance, "state"),
            (self, attribute_names("mouse_headings")),
        ]
        if self.bonus or self.tour:
            parts.append((self, attribute_names("extra")))
        if self.duel:
            parts += [(self.bodies[1], attribute_names("actions")), (self.bodies[1], BODY_SAVED)]
            parts += [(body, attribute_names("is_wrecked")) for body in self.bodies]
        return parts + [(part, part.SAVE) for part in (self.bonus, self.tour, self.duel) if part]

    @cold("setup")
    def restored(self, parts: Parts) -> None:
        self.lay_field()
        for body in self.bodies:
            body.lay()
        self.set_pace()
        if self.pause_ticks > READY_TICKS:
            if not (self.tour or self.duel):
                self.body.is_wrecked = True
            self.show_wrecks(CRASH_TICKS + READY_TICKS - self.pause_ticks)
        elif self.unclaimed:
            # The first release kept a finished run until the next pause.
            self.news = RUN_ENDED
        for cell, heading in zip(self.mice, self.mouse_headings):
            if cell != NOWHERE:
                self.grid[cell] = MOUSE + heading
        if self.bonus and self.bonus.steps_left:
            self.grid[self.bonus.cell] = CHEESE

    @classmethod
    @cold("options")
    def list_options(cls) -> Sequence[Option]:
        return OPTIONS

    @classmethod
    @cold("options")
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        return modes_for(specs)

    @classmethod
    @cold("options")
    def table_for(cls, options: Options, specs: Specs) -> str | None:
        """All speeds of a pocket game share a table. Each maze has its own, and so has wrapping."""
        odd = {option.name for option in unusual(OPTIONS, options, specs)}
        if options["mode"] == "classic":
            return None if odd else ""
        # A game without the bonus can only score less.
        if odd - {"maze", "wrap", "bonus"}:
            return None
        if options["mode"] == "tour":
            return "tour"
        words = options["maze"] if "maze" in odd else "pocket"
        return f"{words} wrap" if options["wrap"] else str(words)

    @classmethod
    @cold("help")
    def list_controls(cls, options: Options, specs: Specs) -> Sequence[tuple[int, str]]:
        if options["rival"] == "shared":
            return [(ARROWS, "P1: STEER"), (B, "P2: TURN LEFT"), (A, "P2: TURN RIGHT")]
        return [(ARROWS, "STEER")]

    @classmethod
    @cold("help")
    def help_text(cls) -> str:
        return (
            "Catch mice to grow. Keep off the walls and your own body.\n\n"
            "Go faster, and each mouse scores more. Cheese is worth five mice, if you hurry.\n\n"
            "A crash ends the game. In Classic you start again, and each run counts. "
            "The tour goes on from the last level that you reached.\n\n"
            "With two snakes, outlive the other or catch ten mice to win a round. "
            "Head to head, the longer lives."
        )

    @classmethod
    def scenario_words(cls) -> Words[Snake]:
        # No board is given this module.
        from bytecade.games.snake.scenario import WORDS

        return WORDS
