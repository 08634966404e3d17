"""Snake's figures and words. The field is a grid, which draws itself."""

from __future__ import annotations

from bytecade._marks import belongs_to, cold
from bytecade.games.snake.field import CRASH_TICKS, HEAD, MOUSE, NOWHERE, READY_TICKS, REVERSED
from bytecade.games.snake.options import HEADER_UNITS, largest_cell
from bytecade.games.snake.pictures import make_tiles
from bytecade.games.snake.tour import LEVELS
from bytecade.screen import CORNER_HEIGHT, CORNER_WIDTH
from bytecade.text import Label, Pen

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.bonus import Bonus
    from bytecade.games.snake.game import Snake
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_MARGIN = 3


class View:
    @cold("scenery")
    def __init__(self, game: Snake, screen: Screen, theme: Theme) -> None:
        self._game = game
        self._wreck_frames = 0
        options = game.options
        unit = screen.scale
        cell = options["cell"]
        if cell == "auto":
            cell = largest_cell(options, game.specs)
        gap = min((cell + 2) // 8 if options["gap"] == "auto" else options["gap"], (cell - 1) // 2)
        header = HEADER_UNITS * unit
        y = header + (screen.height - header - CORNER_HEIGHT - game.height * cell) // 2
        x = (screen.width - game.width * cell) // 2
        if theme not in game.art:
            game.art = {theme: make_tiles(theme, cell, gap, game.seats)}
        game.field.show(screen, game.art[theme], x, y)
        # In a small cell a mouse alone is a speck, so each has a tail in the cell behind it.
        self._tails = [NOWHERE] * len(game.mice)

        left = max(_MARGIN * unit, min(x, screen.width // 2 - 58 * unit) + unit)
        below = y + game.height * cell + 2
        y -= 9 * unit
        call = Pen(screen, unit, theme.accent, theme.paper, False)
        x = screen.width // 2 - (10 if game.is_classic or game.duel else 7) * unit
        self._call = Label(call, x, y + 2 * unit, 5)
        self._duel = self._timer = None
        if game.duel:
            self._duel = game.duel.make_figures(screen, theme, left, y, below)
            return
        caption = Pen(screen, unit, theme.dim, theme.paper, False)
        figures = Pen(screen, unit, theme.ink, theme.paper, True)
        first, second = (b"MICE", b"BEST") if game.is_classic else (b"SCORE", b"MICE")
        digits = 4 if game.is_classic else 3
        other = screen.width - left - digits * figures.advance
        caption.write(left, y + 2 * unit, first)
        caption.write(other - 18 * unit, y + 2 * unit, b"LEFT" if game.tour else second)
        self._score = Label(figures, left + len(first) * caption.advance + 2 * unit, y, 4)
        self._other = Label(figures, other, y, digits)
        if game.tour:
            caption.write(left, below, f"LEVEL {game.tour.level}/{LEVELS}".encode())
            left += 12 * caption.advance
        if game.bonus:
            self._timer = Timer(game.bonus, screen, theme, left, below + unit)

    def draw(self) -> bool:
        game = self._game
        is_ended = game.over or game.pause_ticks > READY_TICKS
        # The rules have stopped, so the view carries the wreck on.
        is_moving = game.over and self._wreck_frames < CRASH_TICKS and not game.options["calm"]
        if is_moving:
            self._wreck_frames += 1
            game.show_wrecks(self._wreck_frames)
        if game.field.stale:
            self._draw_tails()
        if self._duel:
            self._duel.draw(self._call, is_ended)
            return is_moving
        self._score.number(game.score)
        if game.tour:
            self._other.number(game.tour.to_go)
        else:
            self._other.number(game.best if game.is_classic else game.caught())
        if self._timer:
            self._timer.draw()
        if is_ended:
            self._call.text(b"CRASH" if game.body.is_wrecked else b"WON!")
        elif game.bonus and game.bonus.steps_left:
            self._call.text(b"+", game.bonus.worth())
        else:
            self._call.text(b"READY" if game.pause_ticks else b"")
        return is_moving

    def _draw_tails(self) -> None:
        """They are no part of the rules, so they go over empty cells after the grid is sent."""
        game = self._game
        field = game.field
        grid = game.grid
        tails = self._tails
        for mouse in range(len(tails)):
            cell = game.mice[mouse]
            behind = NOWHERE
            if cell != NOWHERE and MOUSE <= grid[cell] < HEAD:
                behind = game.beside(cell, grid[cell] - MOUSE ^ REVERSED)
                if grid[behind]:
                    behind = NOWHERE
            if NOWHERE != tails[mouse] != behind:
                field.redraw(tails[mouse])
            tails[mouse] = behind
        field.send_changes()
        size = field.tiles.width
        for mouse in range(len(tails)):
            cell = tails[mouse]
            if cell != NOWHERE:
                x = field.x + cell % game.width * size
                y = field.y + (game.height - 1 - cell // game.width) * size
                # They are the last tiles, in the opposite order to their headings.
                pixels = field.tiles.pixels[MOUSE - 1 - grid[game.mice[mouse]]]
                field.screen.put(x, y, size, size, pixels)


class Timer:
    """A bar beneath the field, which shortens as the cheese runs out."""

    @cold("scenery")
    def __init__(self, bonus: Bonus, screen: Screen, theme: Theme, x: int, y: int) -> None:
        self._bonus = bonus
        self._screen = screen
        self._theme = theme
        self._x = x
        self._y = y
        self._longest = screen.width - CORNER_WIDTH - x
        self._shown = 0

    def draw(self) -> None:
        shown = self._shown
        self._shown = length = self._longest * self._bonus.steps_left // self._bonus.life
        if length != shown:
            screen = self._screen
            colour = self._theme.accent if length > shown else self._theme.paper
            x = self._x + min(length, shown)
            screen.fill(x, self._y, abs(length - shown), 3 * screen.scale, colour)
