"""Words over a field: what a clear was, what it earned, and how the game ended.

They are painted over the grid without its knowledge, a line a frame, and wiped by having it send
its rows again, a row a frame. They go above the stack, or on its floor when there is no room.
"""

from __future__ import annotations

from bytecade.games.blocks.constants import CALL_BONUS, CALL_POINTS, CALLED, CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.text import Pen

_SHOWN_FRAMES = 55
# What a piece that lies flat takes.
_FLAT_ROWS = 2
_ZERO = 48
_UNPAINTED = -1


class Callout:
    """`scenery` gives it these. A constructor would stay in memory for the whole game."""

    player: Player
    grid: Grid
    # With a comma on each side of each line. One with no pen is not shown here.
    words: bytes
    pens: list[Pen | None]
    paper: int
    # The rows that it covers; the lines still to be written, and where the next goes.
    low: int
    high: int
    unwritten: int
    y: int
    frames: int
    margin: int

    def step(self, piece: list[int]) -> bool:
        """True if that has taken the frame's time. The `piece`'s cells stay in front."""
        player = self.player
        grid = self.grid
        if self.unwritten:
            field = player.field
            if field.low < self.high and field.high > self.low:
                # The stack is about to be drawn there.
                return False
            if self.y == _UNPAINTED:
                self._clear_band()
            else:
                self._write_line()
            for index in piece:
                if self.low <= index // grid.columns < self.high:
                    grid.redraw(index)
        elif self.frames and not player.calls:
            self.frames -= 1
            if player.place:
                player.changed &= ~CALLED
            elif player.falling and self.low and player.y < self.high:
                self.frames = 0
            return False
        elif self.low < self.high:
            self.frames = 0
            self.high -= 1
            for index in range(self.high * grid.columns, (self.high + 1) * grid.columns):
                grid.redraw(index)
        elif player.calls:
            self._begin()
        else:
            player.changed &= ~CALLED
            return False
        return True

    def _begin(self) -> None:
        player = self.player
        field = player.field
        cell = self.grid.tiles.height
        height = line = 0
        calls = player.calls
        player.calls = 0
        while calls:
            pen = self.pens[line] if calls & 1 else None
            if pen and height + _line_height(pen) <= field.height * cell:
                height += _line_height(pen)
                self.unwritten |= 1 << line
            calls >>= 1
            line += 1
        rows = (height + cell - 1) // cell
        stack = max(field.heights)
        # Clear of an upright I that comes to stand on the stack, if there is room.
        low = min(max(stack + CELLS, field.high), field.height - _FLAT_ROWS - rows)
        if player.place:
            low = (field.height - rows) // 2
        elif low < stack + _FLAT_ROWS:
            low = 0
        self.low = low
        self.high = low + rows
        self.y = _UNPAINTED
        self.margin = (rows * cell - height) // 2
        self.frames = _SHOWN_FRAMES if rows else 0

    def _clear_band(self) -> None:
        grid = self.grid
        cell = grid.tiles.height
        y = grid.y + (grid.rows - self.high) * cell
        grid.screen.fill(grid.x, y, grid.columns * cell, (self.high - self.low) * cell, self.paper)
        self.y = y + self.margin

    def _write_line(self) -> None:
        line = 0
        while not self.unwritten >> line & 1:
            line += 1
        self.unwritten ^= 1 << line
        pen = self.pens[line]
        if pen is None:
            return
        grid = self.grid
        width = grid.columns * grid.tiles.width
        y = self.y + (_line_height(pen) - pen.height) // 2
        self.y += _line_height(pen)
        number = 0
        if CALL_POINTS <= line < CALL_BONUS:
            number = self.player.call_numbers[line - CALL_POINTS]
        at = 0
        for _ in range(line):
            at = self.words.find(b",", at + 1)
        length = letters = self.words.find(b",", at + 1) - at - 1
        rest = number
        while rest:
            rest //= 10
            length += 1
        x = grid.x + (width + length * pen.advance) // 2
        # From the right, as a number's digits come. One that is too long is left out.
        while length and length * pen.advance <= width:
            x -= pen.advance
            code = _ZERO + number % 10 if length > letters else self.words[at + length]
            pen.glyph(x, y, code)
            number //= 10
            length -= 1


def _line_height(pen: Pen) -> int:
    return pen.height + pen.height // 5 * 2
