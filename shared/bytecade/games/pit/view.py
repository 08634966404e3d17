"""Keeps Pit's picture up to date. A tile is finished in memory and sent whole, so none flickers."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.games.pit.constants import LANDED, MOVED, NEW_PIECE, NUMBERS, TILES, Z_SHIFT
from bytecade.grid import Grid, Tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.backdrop import Backdrop
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.sketch import Sketch
    from bytecade.games.pit.wire import Wire
    from bytecade.screen import Picture, Screen
    from bytecade.text import Label

# The gauge's tiles. A layer's colour follows them.
BLANK = 0
EMPTY = 1
PIECE = 2
LAYERS = 3
COLOURS = 7

_EVERY_TILE = (1 << TILES * TILES) - 1
# What a row of cubes takes out of the frame's budget.
_EFFORT_COST = 6
# A moved piece is sent in one frame, however long that takes: half of it would look broken.
_WHOLE_PIECE_BUDGET = 1000


class View:
    gauge: Grid
    labels: tuple[Label, ...]
    """Score, level and layers."""

    def __init__(
        self, game: Pit, backdrop: Backdrop, wire: Wire, sketch: Sketch, scratch: Picture
    ) -> None:
        self._game = game
        self._backdrop = backdrop
        self._wire = wire
        self._sketch = sketch
        self._scratch = scratch
        self._scratch_view = memoryview(scratch)
        # Tiles to paint afresh, and tiles that the display shows with an old outline.
        self._stale = _EVERY_TILE
        self._wired = 0
        backdrop.survey()
        game.changed = MOVED | NEW_PIECE | NUMBERS

    def place(self, screen: Screen, x: int, y: int) -> None:
        side = self._backdrop.side
        self._screen = screen
        self._picture = Grid(TILES, TILES)
        self._picture.show(screen, Tiles(side, side, []), x, y, self._paint)

    def draw(self) -> bool:
        game = self._game
        changed = game.changed
        if not changed:
            return False
        if changed & LANDED:
            game.changed ^= LANDED
            self._stale |= self._backdrop.survey()
            self._sketch.clear()
            self._redraw(self._stale)
        # The outline is hidden by the cubes as they are painted, so they must be finished first.
        if self._stale:
            return True
        if changed & MOVED:
            if changed & NEW_PIECE:
                self._wire.outline()
            game.changed &= ~(MOVED | NEW_PIECE)
            self._wire.trace()
            self._redraw(self._sketch.tiles | self._wired)
            self._screen.budget = _WHOLE_PIECE_BUDGET
            self._draw_gauge(changed & NUMBERS)
            return game.changed != 0
        score, level, layers = self.labels
        score.number(game.score)
        level.number(game.level)
        layers.number(game.layers)
        game.changed = 0
        return False

    def _redraw(self, tiles: int) -> None:
        tile = 0
        while tiles:
            if tiles & 1:
                self._picture.redraw(tile)
            tiles >>= 1
            tile += 1

    def _paint(self, tile: int) -> Picture:
        backdrop = self._backdrop
        bit = 1 << tile
        if self._stale & bit:
            self._stale ^= bit
            self._screen.budget -= _EFFORT_COST * backdrop.paint(tile)
        if not self._sketch.tiles & bit:
            self._wired &= ~bit
            return backdrop.pictures[tile]
        self._wired |= bit
        self._scratch_view[ALL] = backdrop.views[tile]
        self._sketch.draw(self._scratch, tile)
        return self._scratch

    def _draw_gauge(self, layers_too: int) -> None:
        game = self._game
        gauge = self.gauge
        zs = game.piece.offsets[game.piece.orientation >> Z_SHIFT]
        low = game.piece.z + min(zs) if game.falling else game.depth
        high = game.piece.z + max(zs)
        for z in range(game.depth):
            tile = PIECE if low <= z <= high else BLANK
            if gauge.cells[2 * z + 1] != tile:
                gauge.set_cell(2 * z + 1, tile)
        for z in range(game.depth if layers_too else 0):
            tile = LAYERS + z % COLOURS if game.counts[z] else EMPTY
            if gauge.cells[2 * z] != tile:
                gauge.set_cell(2 * z, tile)
