"""Keeps Pit's picture up to date. A tile is finished in memory and sent whole, so none flickers."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.games.pit.constants import LANDED, MOVED, NEW_PIECE, NUMBERS, TILES
from bytecade.screen import COLUMNS, FRAME_BUDGET, ROWS, WRITE, span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.games.pit.backdrop import Backdrop
    from bytecade.games.pit.game import Game
    from bytecade.games.pit.sketch import Sketch
    from bytecade.games.pit.wire import Wire
    from bytecade.grid import Grid
    from bytecade.screen import Screen
    from bytecade.text import Label

# The gauge's tiles. A layer's colour follows them.
BLANK = 0
EMPTY = 1
PIECE = 2
LAYERS = 3
COLOURS = 7

_EVERY_TILE = (1 << TILES * TILES) - 1
# In units of about a millisecond. A frame that stopped sooner would only wait for the next tick.
_EFFORT_A_FRAME = 16


class View:
    gauge: Grid
    labels: tuple[Label, ...]
    """Score, level and layers."""

    def __init__(
        self, game: Game, backdrop: Backdrop, wire: Wire, sketch: Sketch, scratch: Any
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
        self._send = screen.send
        self._columns = [span(x + n * side, side) for n in range(TILES)]
        self._rows = [span(y + n * side, side) for n in range(TILES)]

    def draw(self) -> int:
        game = self._game
        changed = game.changed
        if changed & LANDED:
            game.changed ^= LANDED
            self._stale |= self._backdrop.survey()
        # Tiles and an outline each fill a frame. With no piece falling, the rest joins them.
        if self._stale:
            self._paint_stale_tiles()
            if self._stale or game.falling:
                return game.changed
        if changed & MOVED:
            if changed & NEW_PIECE:
                self._wire.outline()
            game.changed &= ~(MOVED | NEW_PIECE)
            self._draw_piece()
            self._draw_gauge(changed & NUMBERS)
            if game.falling:
                return game.changed
        if game.changed:
            self._draw_numbers()
        return game.changed

    def _paint_stale_tiles(self) -> None:
        backdrop = self._backdrop
        effort = tile = 0
        while self._stale and effort < _EFFORT_A_FRAME:
            while not self._stale >> tile & 1:
                tile += 1
            self._stale ^= 1 << tile
            self._wired &= ~(1 << tile)
            effort += backdrop.paint(tile)
            self._put(tile, backdrop.pictures[tile])

    def _draw_piece(self) -> None:
        sketch = self._sketch
        backdrop = self._backdrop
        self._wire.trace()
        now = sketch.tiles
        either = now | self._wired
        self._wired = now
        tile = 0
        while either:
            if now & 1:
                self._scratch_view[ALL] = backdrop.views[tile]
                sketch.draw(self._scratch, tile)
                self._put(tile, self._scratch)
            elif either & 1:
                self._put(tile, backdrop.pictures[tile])
            now >>= 1
            either >>= 1
            tile += 1

    def _put(self, tile: int, picture: Any) -> None:
        send = self._send
        send(COLUMNS, self._columns[tile % TILES])
        send(ROWS, self._rows[tile // TILES])
        send(WRITE, picture)

    def _draw_gauge(self, layers_too: int) -> None:
        game = self._game
        gauge = self.gauge
        zs = game.piece.offsets[game.piece.orientation >> 6]
        low = game.piece.z + min(zs) if game.falling else game.depth
        high = game.piece.z + max(zs)
        for z in range(game.depth):
            tile = PIECE if low <= z <= high else BLANK
            if gauge.shown[2 * z + 1] != tile:
                gauge.put(2 * z + 1, tile)
        for z in range(game.depth if layers_too else 0):
            tile = LAYERS + z % COLOURS if game.counts[z] else EMPTY
            if gauge.shown[2 * z] != tile:
                gauge.put(2 * z, tile)

    def _draw_numbers(self) -> None:
        game = self._game
        score, level, layers = self.labels
        score.number(game.score)
        level.number(game.level)
        layers.number(game.layers)
        budget = 2 * FRAME_BUDGET
        for label in self.labels:
            if label.stale:
                budget = label.draw(budget)
        if budget > 0:
            game.changed = 0
