"""Works out Pit's perspective and colours, and sets up its view. It is freed before play begins.

The view's code stays with the game through a pause. To import it here would load a second copy.
"""

from __future__ import annotations

from array import array

from bytecade import art
from bytecade.buffers import ALL
from bytecade.games.pit.constants import COLOURS, EDGE, EYE, INKS, LENS, MOST_CORNERS, TILES, TOP
from bytecade.games.pit.options import tile_side
from bytecade.grid import Grid, Tiles
from bytecade.screen import pixel
from bytecade.text import Label, Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.games.pit.plan import Axis, Plan
    from bytecade.games.pit.view import View
    from bytecade.screen import Pixels, Screen
    from bytecade.themes import Theme

# From the floor up: which of the theme's piece colours, with neighbours far apart.
_LAYER_COLOURS = (3, 2, 1, 0, 4, 6, 5)
# How bright each of a layer's inks is.
_FACE_PERCENTS = (100, 55, 72, 42)
_RIM = 24
_MOST_WITH_RIM = 170
_LAST_PIXEL_BIT = 0x100
_NO_LIMIT = 1 << 20

# Each tile, and one in which the piece is drawn over a copy.
_PICTURES = TILES * TILES + 1
# For the labels, the gauge, the countdown and the meter; and with those, the rest of the view.
_SPARE_BYTES = 6000
_OTHER_BYTES = _SPARE_BYTES + 14000
_SPARE_BLOCK_BYTES = 250
# So much is more than any menu leaves behind, so a resume need not look again.
_ROOMY_BYTES = 18000
_ROOMY_BLOCK_BYTES = 3000
_SMALLEST_SIDE = 12


def ink(colour: int) -> int:
    """A colour as a picture holds it: RGB565 with its two bytes swapped."""
    return colour >> 16 & 0xF8 | colour >> 13 & 7 | (colour & 0x1C00) << 3 | (colour & 0xF8) << 5


def _project(axis: Axis, cells: int, depth: int, cell: int, side: int) -> None:
    """`cell` is negative where pixels run against the grid."""
    axis.lines = cells + 1
    axis.order = bytes([n // 2 if n % 2 == 0 else cells - 1 - n // 2 for n in range(cells)])
    axis.show_low = (1 << cells) - (2 << cells // 2)
    axis.show_high = (1 << (cells - 1) // 2) - 1
    axis.pixels = pixels = bytearray((depth + 1) * (cells + 1))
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
    axis.reach = reach[TILES:-TILES]


def _sketch_walls(plan: Plan, game: Pit, theme: Theme) -> None:
    """A ring at each layer, and a faint grid down the walls and across the floor."""
    width, height, depth = game.width, game.height, game.depth
    walls = plan.walls
    xs, ys = plan.across.pixels, plan.up.pixels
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


def _set_inks(plan: Plan, depth: int, theme: Theme) -> None:
    plan.well = ink(theme.well)
    plan.wire, plan.accent, plan.danger = ink(theme.ink), ink(theme.accent), ink(theme.danger)
    plan.inks = array("H", bytes(2 * INKS * depth))
    plan.hides = {}
    hides = plan.hides
    taken = {plan.walls.inks[4 * ring] for ring in range(depth + 1)}
    taken.add(plan.well)
    for z in range(depth):
        # Deeper is darker, which also tells apart two layers of one colour.
        colour = mix(theme.pieces[_LAYER_COLOURS[z % COLOURS]], 0, 30 - 30 * z // depth)
        red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
        for face in range(INKS):
            lit = _FACE_PERCENTS[face]
            value = ink(red * lit // 100 << 16 | green * lit // 100 << 8 | blue * lit // 100)
            while value in taken or value in hides:
                value = (value + _LAST_PIXEL_BIT) & 0xFFFF
            plan.inks[z * INKS + face] = value
            hides[value] = 2 * z + (2 if face == TOP or face == EDGE else 1)


def _labels(screen: Screen, theme: Theme, left: int, top: int, size: int) -> tuple[Label, ...]:
    """Beside the pit on a wide display; above and below it on a square one."""
    unit = screen.scale
    caption = Pen(screen, unit, theme.dim, theme.paper, False)
    wide = screen.width > screen.height
    figures = Pen(screen, unit, theme.ink, theme.paper, not wide or unit > 1)
    below = top + size + 4 * unit
    square = (
        (left, top - 10 * unit, 9),
        (left - 12 * unit, below, 2),
        (left + 28 * unit, below, 3),
    )
    labels = []
    for n, name in enumerate((b"SCORE", b"LEVEL", b"LAYERS")):
        if wide:
            x, y, length = left + size + 4 * unit, top + 24 * n * unit, 7
            caption.write(x, y, name)
            labels.append(Label(figures, x, y + 8 * unit, length))
        else:
            x, y, length = square[n]
            caption.write(x, y + 2 * unit, name)
            labels.append(Label(figures, x + (4 * len(name) + 2) * unit, y, length))
    return tuple(labels)


def _paint_rim(screen: Screen, theme: Theme, left: int, top: int, size: int, rim: int) -> None:
    """A sloping lip, lit from the top left, where the display has more room than memory has."""
    if not rim:
        return
    light, shade = mix(theme.paper, theme.frame, 70), mix(theme.paper, theme.frame, 30)
    west, east = mix(shade, light, 30), mix(shade, light, 60)
    x, y, side = left - rim, top - rim, size + 2 * rim
    screen.fill(x, y, side, rim, shade)
    screen.fill(x, top + size, side, rim, light)
    # Each strip of a side is longer than the last, which mitres the corners. `fill` would make
    # its pixels anew each time.
    strip = screen.strip
    for colour, edge, way in ((west, left, -1), (east, left + size - 2, 1)):
        two_rows = pixel(colour) * 4
        strip[ALL] = b""
        for out in range(2, rim, 2):
            height = size + 2 * out - 2
            while len(strip) < 4 * height:
                strip += two_rows
            screen.put(edge + way * out, top - out, 2, height, strip)
    for far in (0, side - 2):
        screen.fill(x, y + far, side, 2, theme.frame)
        screen.fill(x + far, y, 2, side, theme.frame)


def _gauge_tiles(theme: Theme, step: int) -> Tiles:
    tiles = [art.plain(theme.paper, step), art.ring(theme, theme.frame, step, 1)]
    tiles.append(art.ring(theme, theme.ink, step, 1))
    tiles += [art.block(theme, theme.pieces[n], n, step, 1) for n in _LAYER_COLOURS]
    return Tiles(step, step, tiles)


def _make_plan(game: Pit, pixels: Pixels, theme: Theme, side: int) -> None:
    """Unless the game has the right one from before a pause."""
    plan = game.plan
    width, height, depth = game.width, game.height, game.depth
    cell, gap = game.options["cell"], game.options["gap"]
    needs = (theme, side, cell, gap)
    if plan.made_for == needs:
        return
    plan.begin(pixels, side, 4 * depth + 3 * (width + height) + 2)
    largest = (TILES * side - 1) // max(width, height)
    plan.cell = largest if cell == "auto" else min(largest, cell)
    plan.edge = 1 if gap == "auto" else gap
    _project(plan.across, width, depth, plan.cell, side)
    _project(plan.up, height, depth, -plan.cell, side)
    _sketch_walls(plan, game, theme)
    _set_inks(plan, depth, theme)
    plan.made_for = needs


def _assemble(kind: type[View], game: Pit, screen: Screen, theme: Theme, side: int) -> View:
    """All that is kept in memory, for tiles of this side."""
    pixels = screen.pixels(side, side)
    _make_plan(game, pixels, theme, side)
    view = kind(game, screen, pixels, side)
    for pair in range(MOST_CORNERS // 2):
        view.sketch.inks[pair] = game.plan.wire
    return view


def _with_room_to_spare(view: View, plan: Plan) -> View:
    """Raises MemoryError otherwise. Of the heap that is said to be free, 6 KB may be of no use."""
    if not plan.is_roomy:
        try:
            _try_blocks(_ROOMY_BYTES, _ROOMY_BLOCK_BYTES)
            plan.is_roomy = True
        except MemoryError:
            _try_blocks(_SPARE_BYTES, _SPARE_BLOCK_BYTES)
    return view


def _try_blocks(total: int, size: int) -> None:
    blocks = [bytes(size) for _ in range(total // size)]
    blocks.clear()


def _largest_view(kind: type[View], game: Pit, screen: Screen, theme: Theme) -> View:
    """The view with the largest tiles that the heap has room for."""
    side = tile_side(game.specs)
    while side > _SMALLEST_SIDE:
        try:
            return _with_room_to_spare(_assemble(kind, game, screen, theme, side), game.plan)
        except MemoryError:
            pass
        # Asking what is free takes a frame's time, so it waits until there is a reason.
        free = screen.free_bytes()
        side -= 2
        while side > _SMALLEST_SIDE and 0 <= free < _PICTURES * 2 * side * side + _OTHER_BYTES:
            side -= 2
    return _assemble(kind, game, screen, theme, side)


def make_view(kind: type[View], game: Pit, screen: Screen, theme: Theme) -> View:
    view = _largest_view(kind, game, screen, theme)
    side = view.backdrop.side
    view.backdrop.survey(_NO_LIMIT)
    for tile in range(TILES * TILES):
        view.backdrop.paint(tile, _NO_LIMIT)
    size = TILES * side
    unit = screen.scale
    wide = screen.width > screen.height
    step = min(size // game.depth, 6 if wide and unit == 1 else 8)
    rim = max(0, min(_RIM, (_MOST_WITH_RIM - size) // 4 * 2)) if unit > 1 else 0
    beside = (46 if unit > 1 else 32) * unit if wide else 0
    left = (screen.width - size - beside + 2 * step + 2 * unit) // 2
    top = (screen.height - size) // 2
    view.x, view.y = left, top
    # The view sends its own tiles. This grid sends the first, and those under the countdown.
    Grid(TILES, TILES).show(screen, Tiles(side, side, []), left, top, view.compose)
    _paint_rim(screen, theme, left, top, size, rim)
    view.labels = _labels(screen, theme, left - rim, top - rim, size + 2 * rim)
    y = top + (size - step * game.depth) // 2
    game.plan.gauge = tiles = game.plan.gauge or _gauge_tiles(theme, step)
    view.gauge = Grid(2, game.depth, upward=True)
    view.gauge.show(screen, tiles, left - rim - 2 * step - 2 * unit, y)
    return view
