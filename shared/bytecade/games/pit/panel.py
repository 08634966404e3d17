"""What is shown around the pit: the gauge, the figures and the next piece."""

from __future__ import annotations

from bytecade import art
from bytecade._marks import belongs_to, cold
from bytecade.buffers import ALL
from bytecade.games.pit.options import tile_side
from bytecade.games.pit.piece import MOST_CUBES, Z_SHIFT
from bytecade.games.pit.plan import COLOURS, LAYER_COLOURS, ink
from bytecade.games.pit.sketch import TILES
from bytecade.grid import Grid, Tiles
from bytecade.text import Label, Pen
from bytecade.themes import mix

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.backdrop import Backdrop
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.plan import Plan
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# The gauge's tiles. A layer's colour follows them.
_BLANK = 0
_EMPTY = 1
_PIECE = 2
_LAYERS = 3

_CAPTIONS = (b"SCORE", b"LEVEL", b"LAYERS")
_LAYER = MOST_CUBES * MOST_CUBES
# A cube in the preview is this many times as wide as it is seen to be deep.
_SLANT = 3


class Panel:
    @cold("scenery")
    def __init__(self, game: Pit, screen: Screen, backdrop: Backdrop) -> None:
        self._game = game
        self._screen = screen
        self._backdrop = backdrop
        self.gauge = Grid(2, game.depth, upward=True)
        self.labels: list[Label] = []
        # A bit for each layer where the gauge has the piece.
        self._gauged = 0
        # Where the preview is, and which of the game's shapes it shows.
        self.x = self.y = 0
        self.previewed = -1
        # Its background, a cube's sides and edges, and the tops of the lower and upper layers.
        self._inks: list[int] = []

    @cold("scenery")
    def lay_out(self, theme: Theme, plan: Plan) -> tuple[int, int]:
        """Returns the pit's top left. One that the heap keeps small is amid its room."""
        screen = self._screen
        depth = self._game.depth
        unit = screen.scale
        side = tile_side(self._game.specs)
        room = TILES * side
        inset = (room - TILES * self._backdrop.side) // 2
        top = (screen.height - room) // 2
        if screen.width > screen.height:
            step = min(room // depth, 6 if unit == 1 else 8)
            left = (screen.width - room) // 2
            if not self._game.lessons:
                left += step + unit - (23 if unit > 1 else 16) * unit
            x, y = left + inset - 2 * step - 2 * unit, top + (room - step * depth) // 2
            self.x, self.y = left + room + 4 * unit, top + 7 * unit
        else:
            step = min((room - side - 4 * unit) // depth, 6 * unit)
            left = (screen.width - room + side) // 2
            x, y = left - side // 2 - step, top + room - step * depth
            self.x, self.y = left - side, top
        if plan.gauge is None:
            plan.gauge = _gauge_tiles(theme, step)
        self.gauge.show(screen, plan.gauge, x, y)
        shades = (theme.paper, theme.frame, mix(theme.dim, theme.ink, 35), theme.ink)
        self._inks = [ink(shade) for shade in shades]
        if not self._game.lessons:
            self._add_figures(theme, left, top, side)
        return left + inset, top + inset

    def _add_figures(self, theme: Theme, left: int, top: int, side: int) -> None:
        """Beside the pit on a wide display; above and below it on a square one."""
        screen = self._screen
        unit = screen.scale
        wide = screen.width > screen.height
        caption = Pen(screen, unit, theme.dim, theme.paper, False)
        figures = Pen(screen, unit, theme.ink, theme.paper, not wide or unit > 1)
        caption.write(self.x + (0 if wide else 2 * unit), self.y - 7 * unit, b"NEXT")
        below = top + TILES * side + unit
        square = (
            (left + 24 * unit, top - 9 * unit, 9),
            (self.x + 2 * unit, below, 2),
            (left + 24 * unit, below, 3),
        )
        for n, name in enumerate(_CAPTIONS):
            if wide:
                y = self.y + side + (5 + 22 * n) * unit
                caption.write(self.x, y, name)
                self.labels.append(Label(figures, self.x, y + 7 * unit, 7))
            else:
                x, y, length = square[n]
                caption.write(x, y + 2 * unit, name)
                self.labels.append(Label(figures, x + (4 * len(name) + 2) * unit, y, length))

    def show_landing(self) -> None:
        game = self._game
        if self.labels:
            score, level, layers = self.labels
            score.number(game.score)
            level.number(game.level)
            layers.number(game.layers)
        gauge = self.gauge
        for z in range(game.depth):
            tile = _LAYERS + z % COLOURS if game.counts[z] else _EMPTY
            if gauge.cells[2 * z] != tile:
                gauge.set_cell(2 * z, tile)
        if not game.falling:
            self.show_depth()

    def show_depth(self) -> None:
        piece = self._game.piece
        zs = piece.offsets[piece.orientation >> Z_SHIFT]
        layers = (2 << piece.z + max(zs)) - (1 << piece.z + min(zs)) if self._game.falling else 0
        differing = layers ^ self._gauged
        self._gauged = layers
        z = 0
        while differing >> z:
            if differing >> z & 1:
                self.gauge.set_cell(2 * z + 1, _PIECE if layers >> z & 1 else _BLANK)
            z += 1

    def draw(self) -> bool:
        """The next piece, if the frame has time for it. Returns whether that is still to do."""
        upcoming = self._game.upcoming
        if upcoming != self.previewed:
            # It costs about a unit for each row.
            side = self._backdrop.side
            if self._screen.budget < side:
                return True
            self._screen.budget -= side - side * side // 150
            self.previewed = upcoming
            self._draw_preview(upcoming + 1, upcoming + 1 + self._game.shapes[upcoming])
        return False

    def _draw_preview(self, first: int, end: int) -> None:
        """Those of the shapes' cubes, as they will enter, seen from above and a little aside."""
        backdrop = self._backdrop
        side = backdrop.side
        cubes = self._game.shapes
        wide = high = deep = 1
        for at in range(first, end):
            wide = max(wide, cubes[at] % MOST_CUBES + 1)
            high = max(high, cubes[at] % _LAYER // MOST_CUBES + 1)
            deep = max(deep, cubes[at] // _LAYER + 1)
        cell = (side - 2) * _SLANT // (_SLANT * max(wide, high, 3) + deep)
        slant = cell // _SLANT or 1
        left = (side - wide * cell - deep * slant) // 2
        top = (side + high * cell + deep * slant) // 2 - cell - 1
        inks = self._inks
        backdrop.wipe(backdrop.picture, inks[0])
        for z in range(deep):
            # A layer's sides are smeared up to its tops, which hide those of their neighbours.
            for rise in range(slant + 1):
                for at in range(first, end):
                    if cubes[at] // _LAYER == z:
                        x = left + z * slant + rise + cubes[at] % MOST_CUBES * cell
                        y = top - z * slant - rise - cubes[at] % _LAYER // MOST_CUBES * cell
                        backdrop.box(x, y, x + cell, y + cell, inks[1])
                        if rise == slant:
                            backdrop.box(x + 1, y + 1, x + cell - 1, y + cell - 1, inks[2 + z])
        strip = self._screen.strip
        strip[ALL] = b""
        strip += backdrop.canvas
        self._screen.put(self.x, self.y, side, side, strip)


@cold("plan")
def _gauge_tiles(theme: Theme, step: int) -> Tiles:
    tiles = [art.plain(theme.paper, step), art.ring(theme, theme.frame, step, 1)]
    tiles.append(art.ring(theme, theme.ink, step, 1))
    tiles += [art.block(theme, theme.pieces[n], n, step, 1) for n in LAYER_COLOURS]
    return Tiles(step, step, tiles)
