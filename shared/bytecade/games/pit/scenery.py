"""Works out Pit's perspective and colours, and builds its view. It is freed before play begins."""

from __future__ import annotations

from struct import unpack

from bytecade import art
from bytecade.games.pit import backdrop as faces
from bytecade.games.pit.backdrop import Axis, Backdrop
from bytecade.games.pit.constants import EYE, LENS, TILES
from bytecade.games.pit.options import tile_side
from bytecade.games.pit.outline import MOST_CORNERS
from bytecade.games.pit.sketch import Sketch
from bytecade.games.pit.view import COLOURS, View
from bytecade.games.pit.wire import Wire
from bytecade.grid import Grid, Tiles
from bytecade.screen import pixel
from bytecade.text import Label, Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit
    from bytecade.screen import Pixels, Screen
    from bytecade.themes import Theme

# From the floor up: which of the theme's piece colours, with neighbours far apart.
_LAYER_COLOURS = (3, 2, 1, 0, 4, 6, 5)
_WIRE_LINES = 56
_WIRE_LINKS = 140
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
# Tiles take 30 KB at this side, which is what Pit's 100 KB leaves for them.
_THRIFTY_SIDE = 24
_SMALLEST_SIDE = 12


def ink(colour: int) -> int:
    """A colour as a picture holds it: the display's two bytes, in this machine's order."""
    value: int = unpack("H", pixel(colour))[0]
    return value


def _axis(cells: int, depth: int, cell: int, side: int, sign: int) -> Axis:
    pixels = bytearray()
    for z in range(depth + 1):
        away = EYE * depth + LENS * (depth - z)
        for line in range(cells + 1):
            twice = sign * (2 * line - cells) * cell * EYE * depth
            pixels.append((TILES * side * away + twice) // (2 * away))
    reach = bytearray(depth * TILES)
    for z in range(depth):
        for n in range(cells):
            at = z * (cells + 1) + n
            ends = pixels[at : at + 2] + pixels[at + cells + 1 : at + cells + 3]
            for tile in range(min(ends) // side, max(ends) // side + 1):
                reach[z * TILES + tile] |= 1 << n
    return Axis(cells, pixels, reach)


def _walls(game: Pit, pixels: Pixels, side: int, across: Axis, up: Axis, theme: Theme) -> Sketch:
    width, height, depth = game.width, game.height, game.depth
    lines = 4 * (depth + 1) + 3 * (width + height)
    sketch = Sketch(pixels, side, 0, lines, 4 * lines + 20)

    def add(x0: int, y0: int, z0: int, x1: int, y1: int, z1: int, colour: int) -> None:
        sketch.add(
            across.pixels[z0 * across.lines + x0],
            up.pixels[z0 * up.lines + y0],
            across.pixels[z1 * across.lines + x1],
            up.pixels[z1 * up.lines + y1],
            ink(colour),
        )

    for z in range(depth + 1):
        colour = mix(theme.well, theme.frame, 55 + 45 * z // depth)
        for x in (0, width):
            add(x, 0, z, x, height, z, colour)
        for y in (0, height):
            add(0, y, z, width, y, z, colour)
    faint = mix(theme.well, theme.frame, 55)
    for x in range(width + 1):
        for y in range(height + 1):
            if x in (0, width) or y in (0, height):
                add(x, y, 0, x, y, depth, faint)
    for x in range(1, width):
        add(x, 0, 0, x, height, 0, faint)
    for y in range(1, height):
        add(0, y, 0, width, y, 0, faint)
    sketch.sort()
    return sketch


def _set_inks(backdrop: Backdrop, depth: int, theme: Theme) -> None:
    backdrop.well = ink(theme.well)
    taken = {ink(mix(theme.well, theme.frame, 55 + 45 * z // depth)) for z in range(depth + 1)}
    taken.add(backdrop.well)
    for z in range(depth):
        # Deeper is darker, which also tells apart two layers of one colour.
        colour = mix(theme.pieces[_LAYER_COLOURS[z % COLOURS]], 0, 30 - 30 * z // depth)
        for face, shade in enumerate((0, 45, 28, 58)):
            value = ink(mix(colour, 0, shade))
            while value in taken:
                value = (value + _LAST_PIXEL_BIT) & 0xFFFF
            taken.add(value)
            backdrop.inks.append(value)
            backdrop.hides[value] = 2 * z + (2 if face in (faces.TOP, faces.EDGE) else 1)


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
    light, shade = mix(theme.paper, theme.frame, 70), mix(theme.paper, theme.frame, 30)
    for out in range(2, rim + 1, 2):
        x, y, side = left - out, top - out, size + 2 * out
        edge = out == rim
        screen.fill(x, y, side, 2, theme.frame if edge else shade)
        screen.fill(x, y, 2, side, theme.frame if edge else mix(shade, light, 30))
        screen.fill(x + side - 2, y, 2, side, theme.frame if edge else mix(shade, light, 60))
        screen.fill(x, y + side - 2, side, 2, theme.frame if edge else light)


def _assemble(game: Pit, screen: Screen, theme: Theme, side: int) -> View:
    """All that is kept in memory, for tiles of this side."""
    options = game.options
    cell = (TILES * side - 1) // max(game.width, game.height)
    if options["cell"] != "auto":
        cell = min(cell, options["cell"])
    pixels = screen.pixels(side, side)
    across = _axis(game.width, game.depth, cell, side, 1)
    up = _axis(game.height, game.depth, cell, side, -1)
    walls = _walls(game, pixels, side, across, up, theme)
    backdrop = Backdrop(game, pixels, side, across, up, walls)
    _set_inks(backdrop, game.depth, theme)
    backdrop.edge = 1 if options["gap"] == "auto" else options["gap"]
    sketch = Sketch(pixels, side, MOST_CORNERS, _WIRE_LINES, _WIRE_LINKS)
    for corner in range(MOST_CORNERS):
        sketch.inks[corner] = ink(theme.ink)
    inks = [ink(colour) for colour in (theme.ink, theme.accent, theme.danger)]
    wire = Wire(game, backdrop, sketch, cell, inks)
    return View(game, backdrop, wire, sketch, pixels.picture())


def _with_room_to_spare(view: View) -> View:
    """Raises MemoryError otherwise. Of the heap that is said to be free, 6 KB may be of no use."""
    blocks = [bytes(_SPARE_BLOCK_BYTES) for _ in range(_SPARE_BYTES // _SPARE_BLOCK_BYTES)]
    blocks.clear()
    return view


def _largest_view(game: Pit, screen: Screen, theme: Theme) -> View:
    """The view with the largest tiles that the heap has room for."""
    side = tile_side(game.specs)
    if not game.specs.has_memory_to_spare:
        side = min(side, _THRIFTY_SIDE)
    free = screen.free_bytes()
    while side > _SMALLEST_SIDE and 0 <= free < _PICTURES * 2 * side * side + _OTHER_BYTES:
        side -= 2
    while side > _SMALLEST_SIDE:
        try:
            return _with_room_to_spare(_assemble(game, screen, theme, side))
        except MemoryError:
            # The bytes are free, but in pieces too small for these tiles.
            pass
        side -= 2
        screen.free_bytes()
    return _assemble(game, screen, theme, side)


def make_view(game: Pit, screen: Screen, theme: Theme) -> View:
    view = _largest_view(game, screen, theme)
    side = view.backdrop.side
    view.backdrop.survey()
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
    view.place(screen, left, top)
    _paint_rim(screen, theme, left, top, size, rim)
    view.labels = _labels(screen, theme, left - rim, top - rim, size + 2 * rim)
    tiles = [art.plain(theme.paper, step), art.ring(theme, theme.frame, step, 1)]
    tiles.append(art.ring(theme, theme.ink, step, 1))
    tiles += [art.block(theme, theme.pieces[n], n, step, 1) for n in _LAYER_COLOURS]
    y = top + (size - step * game.depth) // 2
    view.gauge = Grid(2, game.depth, upward=True)
    view.gauge.show(screen, Tiles(step, step, tiles), left - rim - 2 * step - 2 * unit, y)
    return view
