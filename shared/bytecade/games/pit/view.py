"""Keeps Pit's picture up to date. A tile is finished in memory and sent whole, so none flickers.

A landing is too much work for one frame, so it is shown in stages: the old piece falls, its cubes
are painted, the next piece's outline is found, and that piece appears. `game.changed` keeps a bit
for each stage still to come.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buffers import ALL
from bytecade.games.pit.backdrop import Backdrop
from bytecade.games.pit.constants import (
    BLANK,
    COLOURS,
    EMPTY,
    LANDED,
    LAYERS,
    MOST_CORNERS,
    MOST_EDGES,
    MOVED,
    NEW_PIECE,
    PIECE,
    TILES,
    TURN_TICKS,
    TURNING,
    Z_SHIFT,
)
from bytecade.games.pit.outline import Outline
from bytecade.games.pit.sketch import Sketch
from bytecade.games.pit.wire import Wire

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.grid import Grid
    from bytecade.screen import Picture, Pixels, Screen
    from bytecade.text import Label

# The rings and net of five cleared layers need 32. Pieces among scattered cubes have needed 22.
_LOOSE_LINES = 36
_STRIP_BYTES = 4096
_A_ROW_OF_TILES = (1 << TILES) - 1

# Costs, in the units of the frame's budget. Pit's rules leave it more of a frame than most do,
# unless they have just moved the piece or landed it.
_MORE_BUDGET = 40
_MOVE_COST = 13
_LANDING_COST = 10
_SETTLE_COST = 8
_OUTLINE_COST_A_CUBE = 18
# With less than this left, neither a stage nor a survey is begun.
_STAGE_COST = 80
_SURVEY_COST = 40
# Putting a tile together, apart from its lines; and how many of its rows the bus sends in one unit.
_COPY_COST = 2
_ROWS_A_UNIT = 7
# Surveying and painting stop only between layers, so they may run over by this much.
_OVERRUN = 20
_FRAMES_A_BAR = 4


class View:
    """`scenery` sets it up."""

    x: int
    y: int
    gauge: Grid
    labels: tuple[Label, ...]
    """Score, level and layers."""

    def __init__(self, game: Pit, screen: Screen, pixels: Pixels, side: int) -> None:
        self._game = game
        self._screen = screen
        self.backdrop = backdrop = Backdrop(game, pixels, side)
        self.sketch = Sketch(pixels, side, MOST_CORNERS, MOST_EDGES, _LOOSE_LINES)
        self.wire = Wire(game, backdrop, self.sketch, Outline(game.piece, screen.strip))
        # A bit for each tile that is to be sent; and for each layer where the gauge has the piece.
        self._due = self._gauged = 0
        self._grate_frames = self._bars = self._traced_at = 0
        game.changed = LANDED | NEW_PIECE | MOVED

    def draw(self) -> bool:
        game = self._game
        if not (game.changed or self._due):
            return False
        screen = self._screen
        screen.budget += _MORE_BUDGET - (_MOVE_COST if game.pressed else 0)
        if self._due:
            # A large piece can take two frames to send. Half of one pose must not meet another,
            # so a turn then leaves one out; but never its last.
            self._send()
            if game.changed == TURNING and game.ticks < game.turned_at + TURN_TICKS - 1:
                return self._due != 0
            if screen.budget < _STAGE_COST or not game.changed:
                return bool(self._due or game.changed)
        more = self._next_stage()
        self._due |= self.sketch.sort()
        self._pay_for_wire()
        self._send()
        if game.changed & LANDED and screen.budget > _SURVEY_COST:
            # The piece is still falling, and there is time to look ahead.
            self._survey()
        return more or self._due != 0

    def _pay_for_wire(self) -> None:
        self._screen.budget -= self.wire.cost
        self.wire.cost = 0

    def _next_stage(self) -> bool:
        """Returns whether another is waiting."""
        game = self._game
        screen = self._screen
        if game.changed & LANDED:
            screen.budget -= _LANDING_COST
            if self.wire.trace_fall() or not self._survey():
                return True
            self._settle()
        if self.backdrop.stale:
            # The outline is hidden by the cubes as they are painted, so those come first.
            self._paint()
            if self.backdrop.stale:
                return True
        if game.over:
            return self._close_grate()
        if not game.falling:
            game.changed = 0
            return False
        if game.changed & NEW_PIECE:
            cost = _OUTLINE_COST_A_CUBE * game.piece.size
            if screen.budget >= cost:
                screen.budget -= cost
                game.changed ^= NEW_PIECE
                self.wire.outline.find()
                self.sketch.clear()
            return True
        if game.changed == TURNING and game.ticks == self._traced_at:
            return False
        self._traced_at = game.ticks
        game.changed = TURNING if self.wire.trace() else 0
        piece = game.piece
        zs = piece.offsets[piece.orientation >> Z_SHIFT]
        self._show_depth((2 << piece.z + max(zs)) - (1 << piece.z + min(zs)))
        return False

    def _survey(self) -> bool:
        """Returns whether the backdrop has taken in all the cubes."""
        budget = self._screen.budget - _OVERRUN
        cost = self.backdrop.survey(budget)
        self._screen.budget -= cost
        return cost <= budget

    def _settle(self) -> None:
        """Show all else that a landing has changed."""
        game = self._game
        game.changed ^= LANDED
        self._screen.budget -= _SETTLE_COST
        self.wire.trace_cleared()
        # A tile that is to be painted is sent after that.
        self._due = self.sketch.sort() & ~self.backdrop.stale
        self._pay_for_wire()
        self._send()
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
        """As much as the frame can afford. Each tile is sent as soon as it is finished."""
        screen = self._screen
        backdrop = self.backdrop
        tile = 0
        while backdrop.stale and screen.budget > _OVERRUN:
            while not backdrop.stale >> tile & 1:
                tile += 1
            screen.budget -= backdrop.paint(tile, screen.budget - _OVERRUN)
            if not backdrop.stale >> tile & 1:
                self._due |= 1 << tile
                self._send()

    def _close_grate(self) -> bool:
        """Over the pit's mouth, a bar at a time. Returns whether there are more to come."""
        game = self._game
        bars: int = game.width + game.height + 2
        self._grate_frames += 1
        due = bars if game.options["calm"] else self._grate_frames // _FRAMES_A_BAR
        for bar in range(self._bars, due):
            self.wire.add_grid_line(bar, game.depth, game.plan.danger)
        self._bars = due
        if due == bars:
            game.changed = 0
        return due < bars

    def _send(self) -> None:
        """While the budget lasts. Tiles that lie one above another go as one rectangle."""
        screen = self._screen
        strip = screen.strip
        backdrop = self.backdrop
        canvas, picture, tiles = backdrop.canvas, backdrop.picture, backdrop.tiles
        side = backdrop.side
        sketch = self.sketch
        crossed = sketch.tiles
        ten_lines_cost = self.wire.ten_lines_cost
        tallest = _STRIP_BYTES // (2 * side) - side
        due = self._due
        first = 0
        while due and screen.budget > 0:
            while not due >> first & _A_ROW_OF_TILES:
                first += TILES
            while not due >> first & 1:
                first += 1
            strip[ALL] = b""
            tile = first
            height = 0
            budget = screen.budget
            while due >> tile & 1 and height <= tallest and budget > height // _ROWS_A_UNIT:
                if crossed >> tile & 1:
                    # This is `compose`, whose call would add a tenth to a tile's time.
                    canvas[ALL] = tiles[tile]
                    budget -= _COPY_COST + sketch.draw(picture, tile) * ten_lines_cost // 10
                    strip += canvas
                else:
                    strip += tiles[tile]
                    budget -= _COPY_COST
                due ^= 1 << tile
                tile += TILES
                height += side
            screen.budget = budget
            x = self.x + first % TILES * side
            screen.put(x, self.y + first // TILES * side, side, height, strip)
        self._due = due

    def compose(self, tile: int) -> Picture:
        backdrop = self.backdrop
        backdrop.canvas[ALL] = backdrop.tiles[tile]
        self._screen.budget -= _COPY_COST + self.sketch.draw(backdrop.picture, tile)
        return backdrop.canvas

    def _show_depth(self, layers: int) -> None:
        differing = layers ^ self._gauged
        self._gauged = layers
        z = 0
        while differing >> z:
            if differing >> z & 1:
                self.gauge.set_cell(2 * z + 1, PIECE if layers >> z & 1 else BLANK)
            z += 1
