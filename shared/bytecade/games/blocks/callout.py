"""Words for a player: beside the field, what a clear was; and over it, how the game ended."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.games.blocks.constants import CALL_BONUS, CALL_POINTS, CALLED, NUMBERS, SECONDS
from bytecade.games.blocks.look import LARGE_LETTER, SMALL_LETTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.look import Look
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.screen import Screen
    from bytecade.text import Label, Pen

# In the order of the calls in `constants`. They are bytes, because a board searches all its names
# for each string that it makes.
_CALLS = (
    b"B2B", b"T-SPIN", b"MINI", b"SINGLE", b"DOUBLE", b"TRIPLE", b"QUAD", b"PERFECT",
    b"+", b"COMBO ", b"SENT ", b"LEVEL ", b"SINK", b"PACK", b"SLOW", b"RAISE", b"QUAKE", b"BLIND",
)  # fmt: skip
# For a line that is too short: from PERFECT on.
_SHORTER = (b"EMPTY!", b"+", b"COMBO", b"SENT", b"LV ")
_SHOWN_FRAMES = 55
# Of a page that another follows: this for each line, and once more.
_LINE_FRAMES = 10
# What a line of large letters takes beyond the frame's share for the view.
_LINE_BUDGET = 25


@cold("view")
class Callout:
    """It writes a line a frame. Calls that its lines cannot hold follow on further pages."""

    def __init__(self, player: Player, lines: list[Label], screen: Screen) -> None:
        self.player = player
        self.lines = lines
        self.screen = screen
        # A bit for each call that is still to be written; the line that comes next; and for how
        # long the page stays once it is written.
        self.unsaid = self.line = self.frames = 0

    def step(self) -> bool:
        """True if that has taken the frame's time."""
        player = self.player
        if player.calls:
            self.unsaid = player.calls
            player.calls = self.line = 0
        count = len(self.lines)
        if self.line < count:
            self._write(self.lines[self.line])
            self.line += 1
            if self.unsaid:
                self.frames = _LINE_FRAMES * (count + 1)
            return True
        if self.frames:
            self.frames -= 1
            if not self.frames:
                self.line = 0
        else:
            # A header has its figure on the same line.
            player.changed = player.changed & ~CALLED | NUMBERS
        return False

    def _write(self, label: Label) -> None:
        self.screen.budget += _LINE_BUDGET
        if not self.unsaid:
            label.text(b"")
            return
        call = 0
        while not self.unsaid >> call & 1:
            call += 1
        self.unsaid ^= 1 << call
        self.frames = _SHOWN_FRAMES
        words = _CALLS[call]
        number = -1
        if CALL_POINTS <= call < CALL_BONUS:
            number = self.player.call_numbers[call - CALL_POINTS]
        if len(words) + (number > 0) + (number > 9) > label.length:
            words = _SHORTER[call + 1 - CALL_POINTS]
        label.text(words, number)


@cold("view")
class Banner:
    """It is painted over the grid without its knowledge, once nothing more will move there."""

    @cold("scenery")
    def __init__(self, look: Look, grid: Grid) -> None:
        self.grid = grid
        # For each place, from the first.
        self.words: tuple[bytes, ...] = (b"1ST", b"2ND", b"3RD", b"4TH")
        if not look.game.versus:
            self.words = (b"TIME!" if look.game.counts == SECONDS else b"DONE!", b"GAME OVER")
        width = grid.columns * grid.tiles.width
        self.pens = [_largest_pen(look, len(words), width) for words in self.words]
        # The rows that it covers.
        self.low = self.high = 0

    def clear_band(self, place: int) -> None:
        pen = self.pens[place - 1]
        if pen:
            grid = self.grid
            cell = grid.tiles.height
            rows = (pen.height * 7 // 5 + cell - 1) // cell
            self.low = (grid.rows - rows) // 2
            self.high = self.low + rows
            y = grid.y + (grid.rows - self.high) * cell
            grid.screen.fill(grid.x, y, grid.columns * cell, rows * cell, pen.paper)

    def write(self, place: int) -> None:
        pen = self.pens[place - 1]
        if pen:
            grid = self.grid
            cell = grid.tiles.height
            words = self.words[place - 1]
            x = grid.x + (grid.columns * cell - len(words) * pen.advance) // 2
            y = grid.y + ((2 * grid.rows - self.low - self.high) * cell - pen.height) // 2
            pen.write(x, y, words)


def _largest_pen(look: Look, letters: int, width: int) -> Pen | None:
    theme = look.theme
    for scale in range(look.screen.scale, 0, -1):
        if letters * LARGE_LETTER * scale <= width:
            return look.pen(theme.accent, True, scale, theme.well)
        if letters * SMALL_LETTER * scale <= width:
            return look.pen(theme.ink, False, scale, theme.well)
    return None
