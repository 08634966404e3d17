"""Keeps Pit's picture up to date. A tile is finished in memory and sent whole, so none flickers.

A landing is too much work for one frame, so it is shown in stages: the old piece falls, its cubes
are painted, the next piece's outline is found, and that piece appears. `game.changed` keeps a bit
for each stage still to come.
"""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to, cold
from bytecade.buffers import ALL
from bytecade.games.pit.backdrop import Backdrop
from bytecade.games.pit.options import tile_side
from bytecade.games.pit.outline import MOST_CORNERS, MOST_EDGES, Outline
from bytecade.games.pit.panel import Panel
from bytecade.games.pit.plan import Plan
from bytecade.games.pit.sketch import TILES, Sketch
from bytecade.games.pit.wire import TURN_TICKS, Wire
from bytecade.grid import Grid, Tiles
from bytecade.screen import PIXELS_A_UNIT

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.guide import Prompter
    from bytecade.screen import Picture, Pixels, Screen
    from bytecade.themes import Theme

# What has changed since the view last looked.
MOVED = 1
NEW_PIECE = 2
LANDED = 4
# The view leaves this for itself.
TURNING = 8

# The rings and net of five cleared layers need 32. Pieces among scattered cubes have needed 22.
_LOOSE_LINES = 36
_STRIP_BYTES = 4096
_A_ROW_OF_TILES = (1 << TILES) - 1

# Costs, in the units of the frame's budget. Pit's rules leave it more of a frame than most do,
# unless they have just moved the piece or landed it.
_MORE_BUDGET = 40
_MOVE_COST = 13
_LANDING_COST = 10
_SETTLE_COST = 18
_OUTLINE_COST_A_CUBE = 18
# With less than this left, neither a stage nor a survey is begun.
_STAGE_COST = 80
_SURVEY_COST = 40
# Putting a tile together, apart from its lines.
_COPY_COST = 2
# Surveying and painting stop only between layers, so they may run over by this much.
_OVERRUN = 20
_FRAMES_A_BAR = 3
_NO_LIMIT = 1 << 20

# Each tile, and one in which the piece is drawn over a copy.
_PICTURES = TILES * TILES + 1
# For the labels and the gauge; and with those, the rest of the view.
_SPARE_BYTES = 3000
_OTHER_BYTES = _SPARE_BYTES + 11500
_SPARE_BLOCK_BYTES = 250
# The part of that which is made only once.
_GAUGE_BYTES = 1500
_SMALLEST_SIDE = 12
# Tiles up to this side nearly always fit, so they are tried without asking what is free.
_SAFE_SIDE = 24


class View:
    @cold("scenery")
    def __init__(
        self, game: Pit, screen: Screen, pixels: Pixels, plan: Plan, backdrop: Backdrop
    ) -> None:
        """Takes nearly all the memory that it needs, and draws nothing."""
        self._game = game
        self._screen = screen
        self.plan = plan
        self.backdrop = backdrop
        side = backdrop.side
        self.sketch = Sketch(pixels, side, MOST_CORNERS, MOST_EDGES, _LOOSE_LINES)
        for pair in range(MOST_CORNERS // 2):
            self.sketch.inks[pair] = plan.wire
        self.wire = Wire(game, plan, backdrop, self.sketch, Outline(game.piece, screen.strip))
        self.panel = Panel(game, screen, backdrop)
        self.prompter: Prompter | None = None
        self.x = self.y = 0
        # A bit for each tile that is to be sent.
        self._due = 0
        # Whether the piece's last pose took more than a frame.
        self._is_slow = False
        self._grate_frames = self._bars = self._traced_at = 0
        game.changed = LANDED | NEW_PIECE | MOVED

    @cold("scenery")
    def show(self, theme: Theme) -> None:
        """Paint the first picture, once the panel has been laid out."""
        screen = self._screen
        game = self._game
        side = self.backdrop.side
        self.backdrop.survey(_NO_LIMIT)
        for tile in range(TILES * TILES):
            self.backdrop.paint(tile, _NO_LIMIT)
        # The view sends its own tiles. This grid sends the first, and those under the countdown.
        grid = Grid(TILES, TILES)
        grid.show(screen, Tiles(side, side, []), self.x, self.y, self.compose)
        screen.focus = [grid]
        if game.lessons:
            room = TILES * tile_side(game.specs)
            self.prompter = game.lessons.make_prompter(screen, theme, room)

    def draw(self) -> bool:
        """What is around the pit gets the time that the pit leaves."""
        if self._game.changed or self._due:
            if self.prompter and self._game.changed & MOVED:
                self.prompter.is_behind = True
            if self._draw_pit():
                return True
        return self.prompter.draw() if self.prompter else self.panel.draw()

    def _draw_pit(self) -> bool:
        game = self._game
        screen = self._screen
        screen.budget += _MORE_BUDGET - (_MOVE_COST if game.pressed else 0)
        if self._due and game.changed & ~TURNING != MOVED:
            # A large piece can take two frames to send. Unless the player has moved it on, half
            # of one pose must not meet another, so a turn then leaves one out; but never its last.
            self._is_slow = True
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
        if game.over and game.top:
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
        if game.changed == TURNING:
            # A slow pose just before the last would keep that waiting.
            is_too_late = self._is_slow and game.ticks == game.turned_at + TURN_TICKS - 2
            if is_too_late or game.ticks == self._traced_at:
                return False
        self._is_slow = False
        self._traced_at = game.ticks
        game.changed = TURNING if self.wire.trace() else 0
        self.panel.show_depth()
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
        self.panel.show_landing()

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
            self.wire.add_grid_line(bar, game.depth, self.plan.danger)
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
            while due >> tile & 1 and height <= tallest and budget > height * side // PIXELS_A_UNIT:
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


@cold("scenery")
def largest_view(game: Pit, screen: Screen, theme: Theme) -> View:
    """The view with the largest tiles that the heap has room for."""
    side = game.tile_side or tile_side(game.specs)
    if side > _SAFE_SIDE and not game.tile_side:
        side = _side_that_fits(screen, side)
    tiles: list[memoryview] = []
    while True:
        try:
            # The large blocks come first, since the small ones can go in the gaps that they leave.
            pixels = screen.pixels(side, side)
            picture = pixels.picture()
            _add_tiles(tiles, picture, screen.strip)
            needs = (theme, side, game.options["cell"], game.options["gap"])
            if needs not in game.plans:
                game.plans.clear()
                game.plans[needs] = Plan(game, pixels, theme, side)
            plan = game.plans[needs]
            backdrop = Backdrop(game, plan, pixels, side, picture, tiles)
            view = View(game, screen, pixels, plan, backdrop)
            if side > _SMALLEST_SIDE:
                _check_room(_SPARE_BYTES - (_GAUGE_BYTES if plan.gauge else 0))
            game.tile_side = game.tile_side or side
            return view
        except MemoryError:
            if side == _SMALLEST_SIDE:
                raise
        # A stale word on the stack may still point at the list, and would keep every tile.
        tiles.clear()
        side -= 2
        if not game.plans:
            # It failed early, so it may be far too large.
            side = _side_that_fits(screen, side)


def _add_tiles(tiles: list[memoryview], picture: Picture, scratch: bytearray) -> None:
    scratch[ALL] = b""
    scratch += memoryview(picture)
    for _ in range(TILES * TILES):
        tiles.append(memoryview(array("H", scratch)))


def _side_that_fits(screen: Screen, side: int) -> int:
    """No more than this. Asking what is free takes a frame's time."""
    free = screen.free_bytes()
    while side > _SMALLEST_SIDE and 0 <= free < _PICTURES * 2 * side * side + _OTHER_BYTES:
        side -= 2
    return side


def _check_room(total: int) -> None:
    """Or raise MemoryError. Some of the heap that is said to be free is of no use."""
    blocks = [bytes(_SPARE_BLOCK_BYTES) for _ in range(total // _SPARE_BLOCK_BYTES)]
    blocks.clear()
