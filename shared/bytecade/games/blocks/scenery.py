"""Makes the parts that every view has. It is freed before play begins."""

from __future__ import annotations

from bytecade.buffers import roomy
from bytecade.games.blocks import layout
from bytecade.games.blocks.callout import Callout
from bytecade.games.blocks.constants import (
    CALL_BONUS,
    CALL_LEVEL,
    CALL_PLACE,
    CALL_POINTS,
    CALL_ROWS,
    CELLS,
    MOVED,
    NUMBERS,
    QUEUE,
    SECONDS,
    SKY,
    STACK,
)
from bytecade.games.blocks.palette import by_colour
from bytecade.games.blocks.panel import Panel
from bytecade.games.blocks.view import SeatView
from bytecade.grid import Grid, Tiles
from bytecade.screen import pixel
from bytecade.text import Label, Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.player import Player
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# In the order of `panel`'s kinds of label, and of `constants`' calls up to the places. They are
# bytes, because a board searches all its names for each string that it makes.
_CAPTIONS = (b"SCORE", b"LEVEL", b"LINES", b"TO GO", b"TIME")
_CALLS = (
    b",BACK TO BACK,T-SPIN,MINI SPIN,SINGLE,DOUBLE,TRIPLE,QUAD,ALL CLEAR,+,COMBO ,SENT ,LEVEL ,"
    b"SINK,PACK,SLOW,RAISE,QUAKE,BLIND,"
)
_LARGE_CALLS = 0b11111 << CALL_ROWS | 1 << CALL_LEVEL | 0b1111 << CALL_PLACE
# In units of the screen's scale: a letter of each font, and the height of what is beside a field.
SMALL_LETTER = 4
LARGE_LETTER = 6
SIDE_HEIGHT = 112


def make_scenery(game: Blocks, screen: Screen, theme: Theme, tiles: dict[int, Tiles]) -> Scenery:
    """`tiles` are by the size of a cell."""
    return _Scenery(game, screen, theme, tiles)


def _bare_view(player: Player, grid: Grid) -> SeatView:
    view = SeatView()
    view.player = player
    view.grid = grid
    view.set_cell = grid.set_cell
    view.grid_size = size = len(grid.cells)
    view.brim = grid.columns * player.field.height
    view.covered = [size] * (2 * CELLS)
    view.vacated = [size] * CELLS
    view.flash_frames = view.swept = 0
    return view


class _Scenery:
    """Private, which tells the linker not to put it in one file with the parts that last."""

    def __init__(self, game: Blocks, screen: Screen, theme: Theme, tiles: dict[int, Tiles]) -> None:
        self.game = game
        self.screen = screen
        self.theme = theme
        self._tiles = tiles
        self._pens: dict[tuple[int, int, int, bool], Pen] = {}
        self._runs: list[bytes] = []
        # By style, since fields of one style are of one size.
        self._call_pens: dict[int, list[Pen | None]] = {}
        endings = b"TIME!,GAME OVER," if game.counts == SECONDS else b"DONE!,GAME OVER,"
        self._words = _CALLS + (b"1ST,2ND,3RD,4TH," if game.versus else endings)
        self._calls = self._words.split(b",")[1:-1]

    def seat(self, player: Player, x: int, y: int, cell: int, style: int) -> SeatView:
        field = player.field
        options = self.game.options
        unit = self.screen.scale
        is_large = style < layout.NAMED
        grid = Grid(field.width, field.height + is_large, upward=True)
        grid.show(self.screen, self._tiles[cell], x, y)
        width = field.width * cell
        height = field.height * cell
        top = y + cell * is_large
        left = x - unit - (0 if style == layout.PANELS else unit + 1)
        gap = 6 * unit if style == layout.NUMBERED else 0
        panel = self._bare_panel(player)
        panel.walls = [(left, top + gap, unit, height - gap), (x + width, top, unit, height)]
        panel.walls.append((left, top + height, x + width + unit - left, unit))
        pens = self._call_pens.get(style)
        if pens is None:
            self._call_pens[style] = pens = [None for _ in self._calls]
            # A small field shows only its place.
            for line in range(0 if is_large else CALL_PLACE, len(pens)):
                pens[line] = self._call_pen(line, width)
        field.low = 0
        field.high = max(field.heights)
        for index in range(field.height * field.width, len(grid.cells)):
            grid.set_cell(index, SKY)
        player.changed = MOVED | STACK | QUEUE | NUMBERS
        player.calls = 0
        if player.place:
            player.finish(player.place)
        view = _bare_view(player, grid)
        view.panel = panel
        view.callout = self._callout(player, grid, pens)
        view.has_ghost = is_large and options["ghost"]
        view.is_lively = is_large and not options["calm"]
        return view

    def pen(self, ink: int, large: bool = False, scale: int = 0, paper: int = -1) -> Pen:
        key = (scale or self.screen.scale, ink, self.theme.paper if paper < 0 else paper, large)
        if key not in self._pens:
            self._pens[key] = Pen(self.screen, *key)
        return self._pens[key]

    def add_figure(self, panel: Panel, kind: int, pen: Pen, x: int, y: int, length: int) -> None:
        self.pen(self.theme.dim).write(x, y, _CAPTIONS[kind])
        panel.labels.append((kind, Label(pen, x, y + 7 * self.screen.scale, length)))

    def add_previews(self, panel: Panel, cell: int) -> None:
        """`cell` must be even, and the same for every seat."""
        paper = self.theme.paper
        panel.solid = solid = cell - (cell > 3)
        if not self._runs:
            gap = pixel(paper) * (cell - solid)
            runs = by_colour(self.game, self.theme, lambda shade, _: pixel(shade) * solid + gap)
            self._runs = [pixel(paper) * cell] + runs[:-1]
        panel.runs = self._runs
        panel.half = pixel(paper) * (cell // 2)
        panel.blank = pixel(paper) * (cell * CELLS)
        panel.line = roomy(len(panel.blank))

    def _bare_panel(self, player: Player) -> Panel:
        panel = Panel()
        panel.screen = self.screen
        panel.theme = self.theme
        panel.player = player
        panel.wall_colour = -1
        panel.slots = []
        panel.labels = []
        return panel

    def _callout(self, player: Player, grid: Grid, pens: list[Pen | None]) -> Callout:
        callout = Callout()
        callout.player = player
        callout.grid = grid
        callout.words = self._words
        callout.pens = pens
        callout.paper = self.theme.well
        callout.low = callout.high = callout.unwritten = callout.y = 0
        callout.frames = callout.margin = 0
        return callout

    def _call_pen(self, line: int, width: int) -> Pen | None:
        """The largest with which that call fits."""
        theme = self.theme
        letters = len(self._calls[line]) + (2 if CALL_POINTS <= line < CALL_BONUS else 0)
        for scale in range(self.screen.scale, 0, -1):
            if _LARGE_CALLS >> line & 1 and letters * LARGE_LETTER * scale <= width:
                return self.pen(theme.accent, True, scale, theme.well)
            if letters * SMALL_LETTER * scale <= width:
                return self.pen(theme.ink, False, scale, theme.well)
        return None


if TYPE_CHECKING:
    Scenery = _Scenery
