"""Keeps Pit's picture up to date. A tile is finished in memory and sent whole, so none flickers.

A landing is too much work for one frame, so it is shown in stages: the old piece falls, its cubes
are painted, the next piece's outline is found, and that piece appears. `game.changed` keeps a bit
for each stage still to come.
"""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.games.pit.constants import LANDED, MOVED, NEW_PIECE, TILES, TURNING, Z_SHIFT
from bytecade.grid import Grid, Tiles
from bytecade.screen import PIXELS_A_UNIT, SEND_COST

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

# Costs, in the units of the frame's budget. Pit's rules leave it more of a frame than most do.
_MORE_BUDGET = 35
_LANDING_COST = 15
_SETTLE_COST = 15
_LAYER_COST = 7
# Painting stops only between layers, so it may run over by this much.
_OVERRUN = 15
_OUTLINE_COST_A_CUBE = 22
_COPY_COST = 1
_FRAMES_A_BAR = 4
_ROW_OF_TILES = (1 << TILES) - 1


class View:
    gauge: Grid
    labels: tuple[Label, ...]
    """Score, level and layers."""

    def __init__(
        self, game: Pit, backdrop: Backdrop, wire: Wire, sketch: Sketch, scratch: Picture
    ) -> None:
        self._game = game
        self.backdrop = backdrop
        self._wire = wire
        self._sketch = sketch
        self._scratch = scratch
        self._scratch_view = memoryview(scratch)
        # A bit for each tile that the display shows with lines over it.
        self._wired = 0
        # The layers that the gauge shows the piece in, a bit for each.
        self._gauged = 0
        self._grate_frames = self._bars = self._traced_at = 0
        game.changed = LANDED | NEW_PIECE | MOVED

    def place(self, screen: Screen, x: int, y: int) -> None:
        side = self.backdrop.side
        self._screen = screen
        self._send_cost = SEND_COST + side * side // PIXELS_A_UNIT
        # A line is walked from end to end in every tile, and lines are longest in a narrow pit.
        cell = TILES * side // max(self._game.width, self._game.height)
        self._ten_lines_cost = 2 + cell // 7
        self._picture = Grid(TILES, TILES)
        self._picture.show(screen, Tiles(side, side, []), x, y, self._compose)

    def draw(self) -> bool:
        game = self._game
        if not game.changed:
            return False
        screen = self._screen
        screen.budget += _MORE_BUDGET
        if game.changed & LANDED:
            screen.budget -= _LANDING_COST
            if self._wire.trace_fall():
                self._redraw(self._take_sketch() | self._wired)
                return True
            self._settle()
        if self.backdrop.stale:
            # The outline is hidden by the cubes as they are painted, so those come first.
            self._paint()
            if self.backdrop.stale or game.falling:
                return True
        if game.over:
            return self._close_grate()
        if not game.falling:
            game.changed = 0
            return False
        if game.changed & NEW_PIECE:
            game.changed ^= NEW_PIECE
            self._wire.outline.find()
            self._sketch.clear()
            self._redraw(self._wired)
            screen.budget -= _OUTLINE_COST_A_CUBE * game.piece.size
            return True
        if self._picture.stale:
            # A large piece can take two frames to send. Half of one pose must not meet another.
            return True
        if game.changed == TURNING and game.ticks == self._traced_at:
            return False
        self._traced_at = game.ticks
        game.changed = TURNING if self._wire.trace() else 0
        self._redraw(self._take_sketch() | self._wired)
        piece = game.piece
        zs = piece.offsets[piece.orientation >> Z_SHIFT]
        self._show_depth((2 << piece.z + max(zs)) - (1 << piece.z + min(zs)))
        return False

    def _take_sketch(self) -> int:
        """Pay for what the wire has traced. Returns the tiles that its new lines cross."""
        self._screen.budget -= self._wire.cost
        self._wire.cost = 0
        return self._sketch.sort()

    def _settle(self) -> None:
        """Take in all that a landing has changed."""
        game = self._game
        game.changed ^= LANDED
        self._screen.budget -= _SETTLE_COST + _LAYER_COST * self.backdrop.survey()
        self._wire.trace_cleared()
        self._redraw((self._take_sketch() | self._wired) & ~self.backdrop.stale)
        score, level, layers = self.labels
        score.number(game.score)
        level.number(game.level)
        layers.number(game.layers)
        gauge = self.gauge
        for z in range(game.depth):
            tile = LAYERS + z % COLOURS if game.counts[z] else EMPTY
            if gauge.cells[2 * z] != tile:
                gauge.set_cell(2 * z, tile)
        if not game.falling:
            self._show_depth(0)

    def _paint(self) -> None:
        """As much as the frame can afford, leaving enough to send the tiles that are finished."""
        screen = self._screen
        backdrop = self.backdrop
        kept = _OVERRUN
        tile = 0
        while backdrop.stale and screen.budget > kept:
            while not backdrop.stale >> tile & 1:
                tile += 1
            screen.budget -= backdrop.paint(tile, screen.budget - kept)
            if not backdrop.stale >> tile & 1:
                self._picture.redraw(tile)
                kept += self._send_cost

    def _close_grate(self) -> bool:
        """Over the pit's mouth, a bar at a time. Returns whether there are more to come."""
        game = self._game
        bars: int = game.width + game.height + 2
        self._grate_frames += 1
        due = bars if game.options["calm"] else self._grate_frames // _FRAMES_A_BAR
        for bar in range(self._bars, due):
            self._wire.add_bar(bar)
        self._bars = due
        self._redraw(self._take_sketch())
        if due == bars:
            game.changed = 0
        return due < bars

    def _redraw(self, tiles: int) -> None:
        picture = self._picture
        tile = 0
        while tiles:
            if not tiles & _ROW_OF_TILES:
                tiles >>= TILES
                tile += TILES
                continue
            if tiles & 1:
                picture.redraw(tile)
            tiles >>= 1
            tile += 1

    def _compose(self, tile: int) -> Picture:
        bit = 1 << tile
        if not self._sketch.tiles & bit:
            self._wired &= ~bit
            return self.backdrop.pictures[tile]
        self._wired |= bit
        self._scratch_view[ALL] = self.backdrop.views[tile]
        lines = self._sketch.draw(self._scratch, tile)
        self._screen.budget -= _COPY_COST + lines * self._ten_lines_cost // 10
        return self._scratch

    def _show_depth(self, layers: int) -> None:
        differing = layers ^ self._gauged
        self._gauged = layers
        z = 0
        while differing >> z:
            if differing >> z & 1:
                self.gauge.set_cell(2 * z + 1, PIECE if layers >> z & 1 else BLANK)
            z += 1
