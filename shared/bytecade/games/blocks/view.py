"""Keeps one player's field on the display up to date.

`player.changed` is the list of work to do. The piece and its ghost are drawn on every frame in
which they move. Of the rest a frame takes one small step, and what is left keeps its bit.
"""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.games.blocks.callout import Banner, Callout
from bytecade.games.blocks.constants import (
    BOX_HEIGHT,
    BOX_WIDTH,
    CALLED,
    CELLS,
    COLOUR_MASK,
    COLOUR_SHIFT,
    ENDED,
    FLASH,
    FLASHING,
    GHOST,
    HOLED,
    LOCKED,
    MOVED,
    NUMBERS,
    QUEUE,
    SKY,
    STACK,
    TRAIL,
)
from bytecade.games.blocks.layout import NAMED
from bytecade.games.blocks.panel import Panel
from bytecade.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.layout import Place
    from bytecade.games.blocks.look import Look

_LOCK_FRAMES = 4
_CLEAR_FRAMES = 8
_TRAIL_ROWS = 4
# The steps of an ending that come before its first row.
_BAND = -2
_WORDS = -1
# Comparing the stack with the grid is slow, so a frame stops at the row that passes one of these.
_CELLS_COMPARED = 50
_CELLS_CHANGED = 8
# What the rules and this code leave unspent of the frame's budget.
BUDGET_SPARED = 55
# What a person's move may take beyond that, so that its ghost never waits, even in large cells.
_MOVE_BUDGET = 50


@cold("view")
class SeatView:
    @cold("scenery")
    def __init__(self, look: Look, seat: int, place: Place) -> None:
        x, y, cell, style = place
        is_large = style < NAMED
        self.player = player = look.game.players[seat]
        field = player.field
        self.grid = grid = Grid(field.width, field.height + is_large, upward=True)
        grid.show(look.screen, look.tiles[cell], x, y)
        self.panel = Panel(look, player, grid, style)
        self.callout = Callout(player, self.panel.call_lines, look.screen)
        self.banner = Banner(look, grid)
        # Found once, as a move calls it many times.
        self.set_cell = grid.set_cell
        self.has_ghost = is_large and look.game.options["ghost"]
        # Unless so, a lock does not flash, a drop leaves no trail, and a clear is dim.
        self.is_lively = is_large and not look.game.options["calm"]
        # How many cells the grid has, and the first that is above the field.
        self.grid_size = len(grid.cells)
        self.brim = field.width * field.height
        # The cells that the piece and then its ghost cover; one that is off the grid is not drawn.
        # And those that they covered before the last move.
        self.covered = [self.grid_size] * (2 * CELLS)
        self.vacated = [self.grid_size] * (2 * CELLS)
        self.flash_frames = 0
        self.swept = _BAND
        self._ask_for_everything()

    def _ask_for_everything(self) -> None:
        player = self.player
        for index in range(self.brim, self.grid_size):
            self.set_cell(index, SKY)
        player.field.low = 0
        player.field.high = max(player.field.heights)
        player.changed = MOVED | STACK | QUEUE | NUMBERS
        player.calls = 0
        if player.place:
            player.finish(player.place)

    def draw(self) -> bool:
        """For a game with one seat. True while some of it has yet to reach the grid and labels."""
        player = self.player
        self.grid.screen.budget -= BUDGET_SPARED
        if player.changed:
            self.update(player.game.rules_were_slow)
            player.game.rules_were_slow = False
        return player.changed != 0

    def update(self, hurried: bool) -> None:
        """If `hurried`, the rules have had this frame's time, and only the piece cannot wait."""
        player = self.player
        behind = self.grid.stale
        if player.changed & LOCKED:
            self._show_lock()
        elif player.changed & FLASHING:
            self._flash()
        if player.changed & MOVED:
            player.changed ^= MOVED
            self._move()
            if self.has_ghost and not (hurried or behind):
                self.grid.screen.budget += _MOVE_BUDGET
        changed = player.changed
        if hurried or behind or not changed:
            return
        if changed & CALLED and self.callout.step():
            return
        if changed & (STACK | FLASHING) == STACK:
            self._draw_stack()
        elif changed & (NUMBERS | QUEUE):
            self.panel.draw()
        elif changed & (ENDED | FLASHING) == ENDED:
            self._sweep()

    def _move(self) -> None:
        """The piece and its ghost. Where they overlap, the piece is in front."""
        player = self.player
        field = player.field
        shown = self.grid.cells
        set_cell = self.set_cell
        size = piece = ghost = self.grid_size
        left, covered = self.covered, self.vacated
        self.covered, self.vacated = covered, left
        if player.falling:
            piece = player.y * field.width + player.x
            if self.has_ghost:
                ghost = player.rest * field.width + player.x
        colour = player.card >> COLOUR_SHIFT & COLOUR_MASK
        offsets = field.offsets
        shape = player.shape
        for cell in range(CELLS):
            covered[cell] = index = piece + offsets[shape + cell]
            if index < size and shown[index] != colour:
                set_cell(index, colour)
        for cell in range(CELLS):
            covered[CELLS + cell] = index = ghost + offsets[shape + cell]
            if index < size and shown[index] != GHOST and covered.index(index) >= CELLS:
                set_cell(index, GHOST)
        for index in left:
            if index < size and index not in covered:
                set_cell(index, SKY if index >= self.brim else 0)

    def _draw_stack(self) -> None:
        field = self.player.field
        grid = self.grid
        shown = grid.cells
        cells = field.cells
        width = field.width
        high = min(field.high, grid.rows)
        compared = changed = 0
        while field.low < high:
            if compared >= _CELLS_COMPARED or changed >= _CELLS_CHANGED:
                return
            empty = SKY if field.low == field.height else 0
            first = field.low * width
            shift = field.starts[field.low] - first
            for index in range(first, first + width):
                tile = cells[index + shift] or empty
                if tile != shown[index] and index not in self.covered:
                    grid.set_cell(index, tile)
                    changed += 1
            compared += width
            field.low += 1
        field.low = field.depth
        field.high = 0
        self.player.changed &= ~STACK

    def _show_lock(self) -> None:
        """Effects only set tiles, and `touch` their rows. Drawing the stack then wipes them."""
        player = self.player
        field = player.field
        covered = self.covered
        size = self.grid_size
        for cell in range(2 * CELLS):
            index = covered[cell]
            covered[cell] = size
            if index < size:
                self.set_cell(index, SKY if index >= self.brim else 0)
        for at in range(player.locked_shape, player.locked_shape + CELLS):
            index = player.locked_at + field.offsets[at]
            if index < size:
                self.set_cell(index, FLASH if self.is_lively else player.locked_colour)
        if self.is_lively and player.dropped:
            top = player.locked_at // field.width + field.box[player.locked_shape + BOX_HEIGHT]
            field.touch(field.low, top + _TRAIL_ROWS)
        self.flash_frames = 0
        player.changed ^= LOCKED
        if self.is_lively or player.cleared:
            player.changed |= FLASHING

    def _flash(self) -> None:
        """Light full rows from the middle out. The display still shows them in their places."""
        player = self.player
        width = player.field.width
        self.flash_frames = frame = self.flash_frames + 1
        if frame == 1 and self.is_lively:
            self._draw_trail()
        clearing = player.cleared and player.wait_ticks
        if frame > (_CLEAR_FRAMES if clearing else _LOCK_FRAMES):
            player.changed ^= FLASHING
        elif clearing:
            tile = FLASH if self.is_lively else TRAIL
            half = (width + 1) // 2
            for out in range((frame - 1) * half // _CLEAR_FRAMES, frame * half // _CLEAR_FRAMES):
                for row in range(CELLS):
                    start = (player.y + row) * width
                    if player.cleared >> row & 1 and start < self.grid_size:
                        self.set_cell(start + half - 1 - out, tile)
                        self.set_cell(start + width - half + out, tile)

    def _draw_trail(self) -> None:
        player = self.player
        field = player.field
        shape = player.locked_shape
        for column in range(field.box[shape + BOX_WIDTH]):
            index = player.locked_at + column + field.tops[shape + column] * field.width
            for _ in range(min(player.dropped, _TRAIL_ROWS)):
                if index < self.brim and not self.grid.cells[index]:
                    self.set_cell(index, TRAIL)
                index += field.width

    def _sweep(self) -> None:
        """The ending, a row at a time: a beaten stack turns grey, and light runs up any other."""
        player = self.player
        grid = self.grid
        row = self.swept
        self.swept += 1
        if row == _BAND:
            self.banner.clear_band(player.place)
        elif row == _WORDS:
            self.banner.write(player.place)
        elif row >= grid.rows:
            player.changed ^= ENDED
        elif not self.banner.low <= row < self.banner.high:
            for index in range(row * grid.columns, (row + 1) * grid.columns):
                if player.out:
                    if player.field.cells[player.field.starts[row] + index % grid.columns]:
                        grid.set_cell(index, HOLED)
                elif self.is_lively and index not in self.covered:
                    grid.set_cell(index, FLASH)
            if not player.out:
                player.field.touch(row, row + 1)
                player.changed |= STACK
