"""Words over a field: what a clear was, what it earned, and how the game ended.

They are painted over the grid without its knowledge, a line a frame, and wiped by having it send
its rows again, a row a frame. They go above the stack, or on its floor when there is no room.
"""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.games.blocks.constants import (
    CALL_BONUS,
    CALL_LEVEL,
    CALL_PLACE,
    CALL_POINTS,
    CALL_ROWS,
    CALLED,
    CELLS,
    SECONDS,
)
from bytecade.games.blocks.layout import NAMED
from bytecade.games.blocks.look import LARGE_LETTER, SMALL_LETTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.look import Look
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.text import Pen

# In the order of the calls in `constants`, up to the places, with a comma on each side of each.
# They are bytes, because a board searches all its names for each string that it makes.
_CALLS = (
    b",BACK TO BACK,T-SPIN,MINI SPIN,SINGLE,DOUBLE,TRIPLE,QUAD,ALL CLEAR,+,COMBO ,SENT ,LEVEL ,"
    b"SINK,PACK,SLOW,RAISE,QUAKE,BLIND,"
)
_LARGE_CALLS = 0b11111 << CALL_ROWS | 1 << CALL_LEVEL | 0b1111 << CALL_PLACE
_SHOWN_FRAMES = 55
# What a piece that lies flat takes.
_FLAT_ROWS = 2
_ZERO = 48
_UNPAINTED = -1


@cold("view")
class Callout:
    @cold("scenery")
    def __init__(self, look: Look, player: Player, grid: Grid, style: int) -> None:
        self.player = player
        self.grid = grid
        if style not in look.calls:
            look.calls[style] = _words_and_pens(look, grid.columns * grid.tiles.width, style)
        # A line with no pen is not shown here.
        self.words, self.pens = look.calls[style]
        self.paper = look.theme.well
        # The rows that it covers; the lines still to be written, and where the next goes.
        self.low = self.high = self.unwritten = self.y = 0
        self.frames = self.margin = 0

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


def _words_and_pens(look: Look, width: int, style: int) -> tuple[bytes, list[Pen | None]]:
    endings = b"TIME!,GAME OVER," if look.game.counts == SECONDS else b"DONE!,GAME OVER,"
    words = _CALLS + (b"1ST,2ND,3RD,4TH," if look.game.versus else endings)
    lines = words.split(b",")[1:-1]
    pens: list[Pen | None] = [None] * len(lines)
    # A small field shows only its place.
    for line in range(0 if style < NAMED else CALL_PLACE, len(lines)):
        pens[line] = _largest_pen(look, line, len(lines[line]), width)
    return words, pens


def _largest_pen(look: Look, line: int, letters: int, width: int) -> Pen | None:
    """With which that call fits."""
    theme = look.theme
    letters += 2 if CALL_POINTS <= line < CALL_BONUS else 0
    for scale in range(look.screen.scale, 0, -1):
        if _LARGE_CALLS >> line & 1 and letters * LARGE_LETTER * scale <= width:
            return look.pen(theme.accent, True, scale, theme.well)
        if letters * SMALL_LETTER * scale <= width:
            return look.pen(theme.ink, False, scale, theme.well)
    return None
