"""Keeps the fields on the display up to date, within each frame's budget."""

from __future__ import annotations

from bytecade.games.blocks.constants import BANNER, CLEARED, HOLED, MOVED, NUMBERS, QUEUE, STACK
from bytecade.grid import UNKNOWN
from bytecade.screen import FRAME_BUDGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Game
    from bytecade.games.blocks.panel import Panel
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.text import Label

# Tiles, after the cells' own.
GHOST = HOLED + 1
FLASH = HOLED + 2
SKY = HOLED + 3

_FLASH_FRAMES = 8
_NOWHERE = -1


class SeatView:
    def __init__(
        self, player: Player, grid: Grid, panel: Panel, ghost: bool, banner: list[Label]
    ) -> None:
        self.player = player
        self._grid = grid
        self._panel = panel
        self._ghost = ghost
        self._banner = banner
        self._banner_up = False
        field = player.field
        self._size = len(grid.shown)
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

    def draw(self, budget: int) -> int:
        """The piece goes first. Whatever is left undone stays in `player.changed`."""
        player = self.player
        if player.changed & CLEARED:
            budget = self._flash(budget)
        elif player.changed & MOVED:
            player.changed ^= MOVED
            if self._banner_up and not player.banner:
                self._take_banner_down()
            budget = self._draw_piece(budget)
        changed = player.changed
        if changed & (STACK | CLEARED | MOVED) == STACK and budget > 0:
            budget = self._draw_stack(budget)
        if changed & (NUMBERS | QUEUE) and budget > 0:
            budget = self._panel.draw(budget)
        if player.changed & (BANNER | STACK | CLEARED | MOVED) == BANNER and budget > 0:
            budget = self._draw_banner(budget)
        return budget

    def _draw_piece(self, budget: int) -> int:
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
        colour = player.card >> 4 & 15
        offsets = field.offsets
        shape = player.shape
        for cell in range(4):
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
        return self._show(old, self._show(new, budget - 10, field.cells), field.cells)

    def _show(self, indexes: list[int], budget: int, cells: bytearray) -> int:
        grid = self._grid
        shown = grid.shown
        overlay = self._overlay
        brim = self._brim
        cost = grid.cost
        for index in indexes:
            if index >= 0:
                tile = overlay[index] or cells[index] or (SKY if index >= brim else 0)
                if tile != shown[index]:
                    grid.put(index, tile)
                    budget -= cost
        return budget

    def _draw_stack(self, budget: int) -> int:
        field = self.player.field
        grid = self._grid
        shown = grid.shown
        overlay = self._overlay
        cells = field.cells
        width = field.width
        high = min(field.high, self._size // width)
        while field.low < high:
            empty = SKY if field.low == field.height else 0
            budget -= 1 + width // 3
            for index in range(field.low * width, (field.low + 1) * width):
                tile = overlay[index] or cells[index] or empty
                if tile != shown[index]:
                    if budget <= 0:
                        return budget
                    grid.put(index, tile)
                    budget -= grid.cost
            field.low += 1
            if budget <= 0:
                return budget
        field.low = field.depth
        field.high = 0
        self.player.changed &= ~STACK
        return budget

    def _flash(self, budget: int) -> int:
        """Light the full rows from the middle out. The display still shows them in their places."""
        player = self.player
        grid = self._grid
        width = player.field.width
        frame = self._flash_frames
        self._flash_frames += 1
        if frame > _FLASH_FRAMES or not player.wait_ticks or not player.cleared:
            self._flash_frames = 0
            player.changed ^= CLEARED
            player.changed |= MOVED | STACK
            return budget
        player.field.touch(player.y, player.y + 4)
        if not frame:
            return self._show_locked_piece(budget)
        half = (width + 1) // 2
        for out in range((frame - 1) * half // _FLASH_FRAMES, frame * half // _FLASH_FRAMES):
            for row in range(4):
                start = (player.y + row) * width
                if player.cleared >> row & 1 and start < self._size:
                    grid.put(start + half - 1 - out, FLASH)
                    grid.put(start + width - half + out, FLASH)
                    budget -= 2 * grid.cost
        return budget

    def _show_locked_piece(self, budget: int) -> int:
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
                overlay[index] = player.card >> 4 & 15
        self._spare = self._covered
        self._covered = locked
        # The stack has closed up already, so it cannot say what lies under these cells.
        return self._show(self._spare, self._show(locked, budget, overlay), overlay)

    def _draw_banner(self, budget: int) -> int:
        player = self.player
        word, number = self._banner
        if not player.banner:
            player.changed ^= BANNER
            return budget
        if not self._banner_up:
            self._banner_up = True
            word.text(b"LEVEL" if word.length > 2 else b"LV")
            number.number(player.level)
        budget = number.draw(word.draw(budget))
        if not (word.stale or number.stale):
            player.changed ^= BANNER
        return budget

    def _take_banner_down(self) -> None:
        field = self.player.field
        self._banner_up = False
        for label in self._banner:
            label.forget()
        low, high = self._panel.banner_rows
        for index in range(low * field.width, high * field.width):
            self._grid.shown[index] = UNKNOWN
        field.touch(low, high)
        self.player.changed |= STACK


class View:
    def __init__(self, game: Game, people: list[SeatView], rivals: list[SeatView]) -> None:
        self._game = game
        self._people = people
        self._rivals = rivals
        # Computer players think in the same frame, which leaves less for drawing.
        self._budget = FRAME_BUDGET - 8 * len(rivals)

    def draw(self) -> int:
        budget = self._budget
        undone = 0
        if self._game.rules_were_slow:
            # The rules have had this frame's time, and only a person's own piece cannot wait.
            self._game.rules_were_slow = False
            budget = 0
        for seat in self._people:
            if seat.player.changed:
                budget = seat.draw(budget if budget > 0 else 1)
                undone |= seat.player.changed
        rivals = self._rivals
        if rivals:
            for seat in rivals:
                if seat.player.changed and budget > 0:
                    budget = seat.draw(budget)
                undone |= seat.player.changed
            # Take turns at being first.
            rivals.append(rivals.pop(0))
        return undone
