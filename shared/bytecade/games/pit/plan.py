"""The pit's perspective, inks and walls.

They are small, and slow to make, so the game keeps them when a menu takes the picture's place.
"""

from __future__ import annotations

from array import array

from bytecade._marks import belongs_to, cold
from bytecade.games.pit.sketch import TILES, Sketch
from bytecade.themes import mix

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.grid import Tiles
    from bytecade.screen import Pixels
    from bytecade.themes import Theme

# The eye is EYE / LENS of the pit's depth above its mouth.
EYE = 4
LENS = 5

# A layer's inks.
TOP = 0
EDGE = 1
SIDE_X = 2
SIDE_Y = 3
INKS = 4

# From the floor up: which of the theme's piece colours, with neighbours far apart.
LAYER_COLOURS = (3, 2, 1, 0, 4, 6, 5)
COLOURS = 7
# How bright each of a layer's inks is.
_FACE_PERCENTS = (100, 55, 72, 42)
_LAST_PIXEL_BIT = 0x100


def ink(colour: int) -> int:
    """A colour as a picture holds it: RGB565 with its two bytes swapped."""
    return colour >> 16 & 0xF8 | colour >> 13 & 7 | (colour & 0x1C00) << 3 | (colour & 0xF8) << 5


class Axis:
    """The perspective along x or y. Tables run by layer, then by grid line or tile."""

    @cold("plan")
    def __init__(self, cells: int, depth: int, cell: int, side: int) -> None:
        """`cell` is negative where pixels run against the grid."""
        self.lines = cells + 1
        # From the walls inward: nearer the middle hides further out.
        self.order = bytes([n // 2 if n % 2 == 0 else cells - 1 - n // 2 for n in range(cells)])
        # The cells whose side at the lower grid line faces the eye, and those whose other does.
        self.show_low = (1 << cells) - (2 << cells // 2)
        self.show_high = (1 << (cells - 1) // 2) - 1
        # Where each grid line falls in the picture.
        self.pixels = pixels = bytearray((depth + 1) * (cells + 1))
        # With a layer to spare at each end, so that the floor and the mouth need no test.
        reach = bytearray((depth + 2) * TILES)
        step = 2 * cell * EYE * depth
        at = 0
        for z in range(depth + 1):
            away = 2 * (EYE * depth + LENS * (depth - z))
            place = (TILES * side * away - cells * step) // 2
            pixels[at] = place // away
            tile = z * TILES + place // away // side
            for n in range(cells):
                place += step
                at += 1
                pixels[at] = place // away
                last = z * TILES + place // away // side
                # This is the top of one layer's cell, and the underside of the next one's.
                while True:
                    reach[tile] |= 1 << n
                    reach[tile + TILES] |= 1 << n
                    if tile == last:
                        break
                    tile += 1 if cell > 0 else -1
            at += 1
        # A bit for each cell of a layer that may show in a column or row of tiles.
        self.reach = reach[TILES:-TILES]


class Plan:
    @cold("plan")
    def __init__(self, game: Pit, pixels: Pixels, theme: Theme, side: int) -> None:
        """For tiles of this side."""
        width, height, depth = game.width, game.height, game.depth
        cell, gap = game.options["cell"], game.options["gap"]
        largest = (TILES * side - 1) // max(width, height)
        # The width in pixels of a cell at the pit's mouth, and of a cube's edge.
        self.cell: int = largest if cell == "auto" else min(largest, cell)
        self.edge: int = 1 if gap == "auto" else gap
        self.walls = Sketch(pixels, side, 0, 0, 4 * depth + 3 * (width + height) + 2)
        self.across = Axis(width, depth, self.cell, side)
        self.up = Axis(height, depth, -self.cell, side)
        self._sketch_walls(game, theme)
        # The inks of the background, the piece, what is worth a second look, and the grate.
        self.well, self.wire = ink(theme.well), ink(theme.ink)
        self.accent, self.danger = ink(theme.accent), ink(theme.danger)
        # INKS for each layer; and for each of those, how high its face is, in half layers.
        self.inks = array("H", bytes(2 * INKS * depth))
        self.hides: dict[int, int] = {}
        self._mix_inks(depth, theme)
        # The panel fills this in.
        self.gauge: Tiles | None = None

    def _sketch_walls(self, game: Pit, theme: Theme) -> None:
        """A ring at each layer, and a faint grid down the walls and across the floor."""
        width, height, depth = game.width, game.height, game.depth
        walls = self.walls
        xs, ys = self.across.pixels, self.up.pixels
        for z in range(depth + 1):
            colour = ink(mix(theme.well, theme.frame, 55 + 45 * z // depth))
            left, right = xs[z * (width + 1)], xs[z * (width + 1) + width]
            bottom, top = ys[z * (height + 1)], ys[z * (height + 1) + height]
            walls.add(left, top, left, bottom, colour)
            walls.add(right, top, right, bottom, colour)
            walls.add(left, top, right, top, colour)
            walls.add(left, bottom, right, bottom, colour)
        faint = walls.inks[0]
        for x in range(width + 1):
            for y in range(0, height + 1, height if 0 < x < width else 1):
                walls.add(xs[x], ys[y], xs[x - width - 1], ys[y - height - 1], faint)
        for x in range(1, width):
            walls.add(xs[x], ys[0], xs[x], ys[height], faint)
        for y in range(1, height):
            walls.add(xs[0], ys[y], xs[width], ys[y], faint)
        walls.sort()

    def _mix_inks(self, depth: int, theme: Theme) -> None:
        hides = self.hides
        taken = {self.walls.inks[4 * ring] for ring in range(depth + 1)}
        taken.add(self.well)
        for z in range(depth):
            # Deeper is darker, which also tells apart two layers of one colour.
            colour = mix(theme.pieces[LAYER_COLOURS[z % COLOURS]], 0, 30 - 30 * z // depth)
            red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
            for face in range(INKS):
                lit = _FACE_PERCENTS[face]
                value = ink(red * lit // 100 << 16 | green * lit // 100 << 8 | blue * lit // 100)
                while value in taken or value in hides:
                    value = (value + _LAST_PIXEL_BIT) & 0xFFFF
                self.inks[z * INKS + face] = value
                hides[value] = 2 * z + (2 if face == TOP or face == EDGE else 1)
