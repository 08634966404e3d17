"""Snake's rules. A step touches only the head, the tail and the mice."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND, sound
from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.buttons import ARROWS
from bytecade.game import RUN_ENDED, Game
from bytecade.games.snake.bot import Bot
from bytecade.games.snake.field import (
    BODY,
    CRASH_TICKS,
    CRASHED,
    EMPTY,
    HEAD,
    HEADING_BITS,
    HEADING_MASK,
    HEADINGS,
    MOUSE,
    NO_MOUSE,
    READY_TICKS,
    TAIL,
    TURN_LEFT,
    TURN_RIGHT,
    VERTICAL,
    WAYS,
    lay_walls,
)
from bytecade.games.snake.options import MODES, OPTIONS
from bytecade.games.snake.view import View
from bytecade.grid import Grid
from bytecade.options import unusual
from bytecade.text import clock

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Pilot, Specs
    from bytecade.grid import Tiles
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# Milliseconds a step, by the speed of a pocket game.
_SPEEDS = (0, 280, 210, 160, 120, 85)
# The head blinks for the first ticks of a crash, while the body goes, from the tail up.
_BLINK_TICKS = 5
_BLINKING_TICKS = 20
_SWEEP_TICKS = CRASH_TICKS - 2
_START_LENGTH = 3
_MOST_TURNS = 2
_GUESSES = 4
_KEEPS_WAY_FOR = 6
_SPEED_UP_MS = 2
# The order is part of the save format.
_SAVED = attribute_names(
    "ticks score best unclaimed crashes moves steps actions pause_ticks clock "
    "heading turns queued length tail tail_at ring mice"
)


class Snake(Game):
    TITLE = "SNAKE"
    CONTROLS = ((ARROWS, "STEER"),)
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
        self.is_pocket = options["mode"] == "pocket"
        # A cell's value is also its tile's number.
        self.field = Grid(width, self.height, upward=True)
        self.grid = self.field.cells
        # A theme and its tiles. They are slow to make, so they are kept through a menu.
        self.art: dict[Theme, Tiles] = {}
        lay_walls(self.grid, options)
        self.room = len(self.grid) - sum(self.grid)
        # The body: from `tail_at` on, the heading from each cell to the next.
        self.ring = bytearray(len(self.grid))
        self.mice = [NO_MOUSE] * options["mice"]
        # Only for a save, which does not keep the grid.
        self.mouse_headings: list[int] = []
        self._set = self.field.set_cell
        # The cells that mice have left and entered, and how many of them the field is yet to show.
        self._trodden = [0] * (2 * len(self.mice))
        self.unshown = 0
        self._steps = (1, width, -1, -width)
        self._mice_move = options["mice_move"]
        # What a mouse scores.
        self.pay: int = options["speed"] if self.is_pocket else 1
        self.step_ms: int = _SPEEDS[self.pay] if self.is_pocket else options["step_ms"]
        self._speeds_up = options["speed_up"]
        self.crashes = self.moves = self.actions = 0
        # The best run of this game, and the best that the score table has not been offered.
        self.best = self.unclaimed = 0
        # Ticks until the snake moves again, after a crash.
        self.pause_ticks = 0
        # How much of the body a crash has swept away, and the cell that goes next.
        self._swept = self._sweep_at = 0
        self._begin()

    def _begin(self) -> None:
        self.score = self.clock = self.tail_at = self.heading = self.steps = 0
        # The headings that wait their turn, with the next one in the lowest bits; and how many.
        self.turns = self.queued = 0
        self.set_pace()
        middle = (self.width - 1) // 2
        self.length = min(_START_LENGTH, middle)
        self.tail = self.height // 2 * self.width + middle - self.length + 1
        for at in range(self.length):
            self.ring[at] = 0
        self.lay_body()
        for mouse in range(len(self.mice)):
            self.place_mouse(mouse)

    def show_wreck(self, ticks: int) -> None:
        """The field so long after a crash. No one tick has to clear a whole long snake."""
        blinks = ticks < _BLINKING_TICKS and ticks // _BLINK_TICKS & 1 and not self.options["calm"]
        self._set(self.head, (HEAD if blinks else CRASHED) + self.heading)
        self._sweep((self.length - 1) * min(ticks, _SWEEP_TICKS) // _SWEEP_TICKS)

    def _sweep(self, cells: int) -> None:
        """Until so many of the snake's cells are off the field."""
        ring = self.ring
        for at in range(self._swept, cells):
            cell = self._sweep_at if at else self.tail
            self._set(cell, EMPTY)
            self._sweep_at = self.beside(cell, ring[(self.tail_at + at) % len(ring)])
            self._swept = at + 1

    def lay_body(self) -> None:
        """Write the whole snake into the grid, from the ring."""
        cell = self.tail
        came = -1
        for at in range(self.tail_at, self.tail_at + self.length - 1):
            heading = self.ring[at % len(self.ring)]
            self._set(cell, TAIL + heading if came < 0 else BODY + WAYS * came + heading)
            cell = self.beside(cell, heading)
            came = heading
        self._set(cell, HEAD + self.heading)
        self.head = cell
        self._swept = 0

    def set_pace(self) -> None:
        ms = self.step_ms
        if self._speeds_up:
            ms = max(ms // 3, 20, ms - _SPEED_UP_MS * (self.score // self.pay))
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
        held = pads[0] & ARROWS
        if held != self.actions:
            self._queue_turns(held & ~self.actions)
            self.actions = held
        if self.pause_ticks:
            self.pause_ticks -= 1
            if self.pause_ticks > READY_TICKS:
                self.show_wreck(CRASH_TICKS + READY_TICKS - self.pause_ticks)
            elif self.pause_ticks == READY_TICKS:
                self.news = RUN_ENDED
                self._sweep(self.length)
                for cell in self.mice:
                    if cell != NO_MOUSE:
                        self._set(cell, EMPTY)
                self._begin()
            return
        self.clock = elapsed = self.clock + 1000
        if elapsed >= self.period:
            self.clock = elapsed % self.period
            self._step()

    def place_mouse(self, mouse: int) -> None:
        """On a random free cell, if there is one. After a few guesses, on the next free one."""
        grid = self.grid
        for _ in range(_GUESSES):
            cell = self.chance.below(len(grid))
            if not grid[cell]:
                break
        else:
            cell = grid.find(b"\0", cell)
            if cell < 0:
                cell = grid.find(b"\0")
        self.mice[mouse] = cell
        if cell != NO_MOUSE:
            self._set(cell, MOUSE + self.chance.below(WAYS))

    def _queue_turns(self, pressed: int) -> None:
        # Twice, because of two presses on one tick, the second may be legal only after the first.
        for at in range(2 * WAYS if pressed else 0):
            heading = at & HEADING_MASK
            last = self.turns >> HEADING_BITS * (self.queued - 1) if self.queued else self.heading
            is_across = (heading ^ last) & VERTICAL
            if pressed & HEADINGS[heading] and is_across and self.queued < _MOST_TURNS:
                pressed ^= HEADINGS[heading]
                self.turns |= heading << HEADING_BITS * self.queued
                self.queued += 1

    def _step(self) -> None:
        if self.unshown:
            self.show_mice(self.unshown)
        self.moves += 1
        if self.queued:
            self.heading = self.turns & HEADING_MASK
            self.turns >>= HEADING_BITS
            self.queued -= 1
        target = self.beside(self.head, self.heading)
        found = self.grid[target]
        eats = MOUSE <= found < HEAD
        if found and not eats and target != self.tail:
            self._crash()
            return
        self._advance(target, eats)
        # Mice rest on every other step, or the snake could never gain on one.
        self.steps += 1
        if self._mice_move and self.steps & 1:
            self._move_mice(target)
        if eats:
            self._eat(target)

    def _advance(self, target: int, grows: bool) -> None:
        ring = self.ring
        heading = self.heading
        neck = self.tail_at + self.length - 1
        ring[neck % len(ring)] = heading
        self._set(self.head, BODY + WAYS * ring[(neck - 1) % len(ring)] + heading)
        if grows:
            self.length += 1
        else:
            self._set(self.tail, EMPTY)
            self.tail = self.beside(self.tail, ring[self.tail_at])
            self.tail_at = (self.tail_at + 1) % len(ring)
        self._set(self.tail, TAIL + ring[self.tail_at])
        self._set(target, HEAD + heading)
        self.head = target

    def show_mice(self, cells: int) -> None:
        """Have so many of the cells that mice have changed sent to the display."""
        end = self.unshown
        self.unshown = max(0, end - cells)
        for at in range(self.unshown, end):
            cell = self._trodden[at]
            self._set(cell, self.grid[cell])

    def _move_mice(self, eaten: int) -> None:
        """They are three quarters of what a step changes, so they are shown just after it."""
        grid = self.grid
        mice = self.mice
        chance = self.chance
        steps = self._steps
        wrap = self.wrap
        trodden = self._trodden
        count = 0
        for mouse in range(len(mice)):
            cell = mice[mouse]
            if cell == NO_MOUSE or cell == eaten:
                continue
            heading = grid[cell] - MOUSE
            luck = chance.below(2 * _KEEPS_WAY_FOR)
            swerve = TURN_LEFT if luck & 1 else TURN_RIGHT
            if luck < 2:
                heading = (heading + swerve) & HEADING_MASK
            for _ in range(WAYS):
                target = self.beside(cell, heading) if wrap else cell + steps[heading]
                if not grid[target]:
                    grid[target] = MOUSE + heading
                    grid[cell] = EMPTY
                    trodden[count] = cell
                    trodden[count + 1] = mice[mouse] = target
                    count += 2
                    break
                heading = (heading + swerve) & HEADING_MASK
        self.unshown = count

    def _eat(self, cell: int) -> None:
        self.score += self.pay
        self.best = max(self.best, self.score)
        self.due_effect = sound.EAT
        self.set_pace()
        self.place_mouse(self.mice.index(cell))
        if self.length == self.room:
            self.over = True
            self.due_effect = sound.LEVEL

    def _crash(self) -> None:
        self.crashes += 1
        if self.is_pocket:
            self.over = True
        else:
            self.unclaimed = max(self.unclaimed, self.score)
            self.pause_ticks = CRASH_TICKS + READY_TICKS
        self.due_effect = sound.CRASH
        self._set(self.head, CRASHED + self.heading)

    def build(self, screen: Screen, theme: Theme) -> None:
        self.view = View(self, screen, theme)

    def draw(self) -> bool:
        return self.view.draw()

    def take_result(self, leaving: bool) -> int:
        """The best run not yet offered. One that is still going counts only if it ends here."""
        running = leaving and self.pause_ticks <= READY_TICKS
        result = max(self.unclaimed, self.score if running else 0)
        self.unclaimed = 0
        return result

    def make_bot(self, seat: int) -> Pilot:
        return Bot(self)

    @cold("help")
    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        figures = [("MICE", str(self.score // self.pay))]
        if self.is_pocket:
            figures = [("SCORE", str(self.score)), figures[0], ("SPEED", str(self.pay))]
        else:
            figures.append(("CRASHES", str(self.crashes)))
        title = "YOU FILLED IT!" if self.length == self.room else "CRASH!"
        return title, figures + [("TIME", clock(self.ticks))]

    @cold("setup")
    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        self.mouse_headings = [max(0, self.grid[cell] - MOUSE) & HEADING_MASK for cell in self.mice]
        return [(self, _SAVED), (self.chance, "state"), (self, attribute_names("mouse_headings"))]

    @cold("setup")
    def restored(self, parts: Parts) -> None:
        lay_walls(self.grid, self.options)
        self.lay_body()
        self.set_pace()
        if self.pause_ticks > READY_TICKS:
            self.show_wreck(CRASH_TICKS + READY_TICKS - self.pause_ticks)
        elif self.unclaimed:
            # The first release kept a finished run until the next pause.
            self.news = RUN_ENDED
        for cell, heading in zip(self.mice, self.mouse_headings):
            if cell != NO_MOUSE:
                self.grid[cell] = MOUSE + heading

    @classmethod
    @cold("options")
    def list_options(cls) -> Sequence[Option]:
        return OPTIONS

    @classmethod
    @cold("options")
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        return MODES

    @classmethod
    @cold("options")
    def table_for(cls, options: Options, specs: Specs) -> str | None:
        """All speeds of a pocket game share a table. Each maze has its own, and so has wrapping."""
        odd = {option.name for option in unusual(OPTIONS, options, specs)}
        if options["mode"] == "classic":
            return None if odd else ""
        if odd - {"maze", "wrap"}:
            return None
        words = options["maze"] if "maze" in odd else "pocket"
        return f"{words} wrap" if options["wrap"] else str(words)

    @classmethod
    @cold("help")
    def help_text(cls) -> str:
        return (
            "Catch mice to grow. Keep off the walls and your own body.\n\n"
            "Go faster, and each mouse scores more.\n\n"
            "A crash ends the game. In Classic you start again, and each run counts."
        )

    @classmethod
    def scenario_words(cls) -> Words[Snake]:
        # No board is given this module.
        from bytecade.games.snake.scenario import WORDS

        return WORDS
