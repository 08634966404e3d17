"""Keeps the fields on the display up to date."""

from __future__ import annotations

from bytecade.games.blocks.constants import (
    BANNER,
    CELLS,
    CLEARED,
    COLOUR_MASK,
    COLOUR_SHIFT,
    HOLED,
    MOVED,
    NUMBERS,
    QUEUE,
    STACK,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.panel import Panel
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.screen import Screen
    from bytecade.text import Label

# Tiles, after the cells' own.
GHOST = HOLED + 1
FLASH = HOLED + 2
SKY = HOLED + 3

_FLASH_FRAMES = 8
_NOWHERE = -1
# Comparing the stack with the grid is slow, so a frame stops at the row that passes one of these.
_CELLS_COMPARED = 50
_CELLS_CHANGED = 8
# What the rules and this code leave unspent of the frame's budget; and what each computer takes.
_BUDGET_SPARED = 55
_RIVAL_COST = 4


class SeatView:
    def __init__(
        self, player: Player, grid: Grid, panel: Panel, ghost: bool, banner: list[Label]
    ) -> None:
        self.player = player
        self.grid = grid
        self._panel = panel
        self._ghost = ghost
        self._banner = banner
        self._banner_up = False
        field = player.field
        self._size = len(grid.cells)
        self._brim = field.width * field.height
        # The piece and its ghost lie over the stack: their tiles by cell, and their cells.
        self._overlay = bytearray(self._size)
        self._covered = [_NOWHERE] * 8
        self._spare = [_NOWHERE] * 8
        self._flash_frames = 0
        field.touch(0, field.depth)
        player.changed = MOVED | STACK | QUEUE | NUMBERS
        if player.banner:
            player.changed |= BANNER

    def draw(self, hurried: bool) -> None:
        """The piece goes first, and alone if `hurried`. The rest stays in `player.changed`."""
        player = self.player
        behind = self.grid.stale
        if player.changed & CLEARED:
            self._flash()
        elif player.changed & MOVED:
            player.changed ^= MOVED
            if self._banner_up and not player.banner:
                self._take_banner_down()
            self._draw_piece()
        changed = player.changed
        if hurried or behind or not changed:
            return
        if changed & (STACK | CLEARED | MOVED) == STACK:
            self._draw_stack()
        elif changed & (NUMBERS | QUEUE):
            self._panel.draw()
        elif changed == BANNER:
            self._draw_banner()

    def _draw_piece(self) -> None:
        player = self.player
        field = player.field
        overlay = self._overlay
        size = self._size
        old = self._covered
        new = self._spare
        for index in old:
            if index >= 0:
                overlay[index] = 0
        corner = player.y * field.width + player.x if player.falling else size
        ghost = corner - (player.y - player.rest) * field.width
        if not (self._ghost and player.falling):
            ghost = size
        colour = player.card >> COLOUR_SHIFT & COLOUR_MASK
        offsets = field.offsets
        shape = player.shape
        for cell in range(CELLS):
            offset = offsets[shape + cell]
            index = ghost + offset
            if index >= size:
                index = _NOWHERE
            elif not overlay[index]:
                overlay[index] = GHOST
            new[cell + 4] = index
            index = corner + offset
            if index >= size:
                index = _NOWHERE
            else:
                overlay[index] = colour
            new[cell] = index
        self._covered = new
        self._spare = old
        self._show(new, field.cells)
        self._show(old, field.cells)

    def _show(self, indexes: list[int], cells: bytearray) -> None:
        grid = self.grid
        shown = grid.cells
        overlay = self._overlay
        brim = self._brim
        for index in indexes:
            if index >= 0:
                tile = overlay[index] or cells[index] or (SKY if index >= brim else 0)
                if tile != shown[index]:
                    grid.set_cell(index, tile)

    def _draw_stack(self) -> None:
        field = self.player.field
        grid = self.grid
        shown = grid.cells
        overlay = self._overlay
        cells = field.cells
        width = field.width
        high = min(field.high, self._size // width)
        compared = changed = 0
        while field.low < high:
            if compared >= _CELLS_COMPARED or changed >= _CELLS_CHANGED:
                return
            empty = SKY if field.low == field.height else 0
            for index in range(field.low * width, (field.low + 1) * width):
                tile = overlay[index] or cells[index] or empty
                if tile != shown[index]:
                    grid.set_cell(index, tile)
                    changed += 1
            compared += width
            field.low += 1
        field.low = field.depth
        field.high = 0
        self.player.changed &= ~STACK

    def _flash(self) -> None:
        """Light the full rows from the middle out. The display still shows them in their places."""
        player = self.player
        grid = self.grid
        width = player.field.width
        frame = self._flash_frames
        self._flash_frames += 1
        if frame > _FLASH_FRAMES or not player.wait_ticks or not player.cleared:
            self._flash_frames = 0
            player.changed ^= CLEARED
            player.changed |= MOVED | STACK
            return
        player.field.touch(player.y, player.y + 4)
        if not frame:
            self._show_locked_piece()
            return
        half = (width + 1) // 2
        for out in range((frame - 1) * half // _FLASH_FRAMES, frame * half // _FLASH_FRAMES):
            for row in range(4):
                start = (player.y + row) * width
                if player.cleared >> row & 1 and start < self._size:
                    grid.set_cell(start + half - 1 - out, FLASH)
                    grid.set_cell(start + width - half + out, FLASH)

    def _show_locked_piece(self) -> None:
        player = self.player
        field = player.field
        corner = player.y * field.width + player.x
        overlay = self._overlay
        locked = self._spare
        for index in self._covered:
            if index >= 0:
                overlay[index] = 0
        for cell in range(8):
            index = corner + field.offsets[player.shape + cell % 4]
            locked[cell] = index if index < self._size else _NOWHERE
            if index < self._size:
                overlay[index] = player.card >> COLOUR_SHIFT & COLOUR_MASK
        self._spare = self._covered
        self._covered = locked
        # The stack has closed up already, so it cannot say what lies under these cells.
        self._show(locked, overlay)
        self._show(self._spare, overlay)

    def _draw_banner(self) -> None:
        player = self.player
        player.changed ^= BANNER
        if player.banner:
            word, number = self._banner
            self._banner_up = True
            word.text(b"LEVEL" if word.length > 2 else b"LV")
            number.number(player.level)

    def _take_banner_down(self) -> None:
        self._banner_up = False
        for label in self._banner:
            label.forget()
        x, y, width, height = self._panel.banner_box
        self.grid.redraw_box(x, y, width, height)


class View:
    def __init__(
        self, game: Blocks, screen: Screen, people: list[SeatView], rivals: list[SeatView]
    ) -> None:
        self._game = game
        self._screen = screen
        self._people = people
        self._rivals = rivals
        self._spent = _BUDGET_SPARED + _RIVAL_COST * len(rivals)

    def draw(self) -> bool:
        """True while some of the game has yet to reach the grids and labels."""
        self._screen.budget -= self._spent
        # If the rules have had this frame's time, only a person's own piece cannot wait.
        hurried = self._game.rules_were_slow
        self._game.rules_were_slow = False
        undone = 0
        for seat in self._people:
            if seat.player.changed:
                seat.draw(hurried)
                undone |= seat.player.changed
        rivals = self._rivals
        if rivals:
            # One a frame, in turn.
            rivals.append(rivals.pop(0))
            for seat in rivals:
                if seat.player.changed and not (hurried or seat.grid.stale):
                    seat.draw(False)
                    hurried = True
                undone |= seat.player.changed
        return undone != 0
