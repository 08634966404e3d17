"""Makes tiles and labels. This is for a game's `build`, and may allocate."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.files.sheets import read_sheet
from bytecade.grid import HEADER, Grid, Tiles
from bytecade.screen import CORNER_HEIGHT, pixel
from bytecade.text import Label, Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.screen import Screen
    from bytecade.themes import Theme

# The largest playfield that fits every display with a line of figures above it, in art pixels.
WIDTH = 120
HEIGHT = 104

_BACKDROP_CELL = 8
_MARGIN = 2
# The least change that a display shows. It keeps a colour from being taken for the clear one.
_FAINTEST = 0x000400
# Three by three, a bit for each dark part: one for each of the eleven pieces, then holed lines.
_PATTERNS = (0, 0o020, 0o070, 0o222, 0o421, 0o505, 0o272, 0o124, 0o707, 0o555, 0o252, 0o525)


def colours_of(theme: Theme) -> dict[str, int]:
    """The colour of each character in a picture. A digit is one of the piece colours."""
    named = (theme.well, theme.frame, theme.ink, theme.dim, theme.accent, theme.danger)
    return dict(zip("0123456.#o-*!", theme.pieces + named))


@cold("tiles")
def tiles(
    screen: Screen, theme: Theme, *pictures: Sequence[str], colours: dict[str, int] | None = None
) -> Tiles:
    """A tile for each picture, doubled on a large display. A picture is rows of characters:
    a list of them, or one string with spaces or line ends between them.

    `colours_of(theme)` gives each character's colour, and `colours` adds your own, as 0xRRGGBB.
    """
    scale = screen.scale
    marks = colours_of(theme)
    marks.update(colours or {})
    clear = marks["."]
    for mark in marks:
        if mark != "." and pixel(marks[mark]) == pixel(clear):
            marks[mark] ^= _FAINTEST
    runs = {mark: pixel(marks[mark]) * scale for mark in marks}
    pictures = tuple([rows.split() if isinstance(rows, str) else rows for rows in pictures])
    if not (pictures and pictures[0] and pictures[0][0]):
        raise ValueError("tiles need at least one picture, of at least one character")
    width, height = len(pictures[0][0]), len(pictures[0])
    made = []
    for number, rows in enumerate(pictures):
        if [len(row) for row in rows] != [width] * height:
            raise ValueError(f"picture {number} must be {height} rows of {width}, as the first is")
        try:
            made.append(b"".join([b"".join([runs[mark] for mark in row]) * scale for row in rows]))
        except KeyError as error:
            known = "".join(sorted(marks))
            raise ValueError(f"picture {number} has a {error}; use one of {known}") from None
    return Tiles(width * scale, height * scale, made, clear)


@cold("sheet")
def sheet(screen: Screen, theme: Theme, name: str, width: int, height: int) -> Tiles:
    """Tiles of that size from a PNG beside the game, across and then down.

    A clear pixel shows what is behind a sprite, and is the theme's `well` in a grid.
    """
    scale = screen.scale
    made = read_sheet(name, width, height, scale, theme.well)
    return Tiles(width * scale, height * scale, made, theme.well)


def backdrop(screen: Screen, colour: int) -> Grid:
    """A playfield of one flat colour, WIDTH by HEIGHT, for sprites to move over."""
    cell = _BACKDROP_CELL * screen.scale
    grid = Grid(WIDTH // _BACKDROP_CELL, HEIGHT // _BACKDROP_CELL)
    grid.show(screen, Tiles(cell, cell, [plain(colour, cell)]))
    return grid


def figure(
    screen: Screen, theme: Theme, caption: str, digits: int, right: bool = False, x: int = 0
) -> Label:
    """A caption and a label for its number, above the playfield, `x` from its left or right."""
    unit = screen.scale
    small = Pen(screen, unit, theme.dim, theme.paper, False)
    large = Pen(screen, unit, theme.ink, theme.paper, True)
    # Figures share one, since each takes 400 bytes.
    for part in screen.parts:
        if isinstance(part, Label) and part.pen.runs == large.runs:
            large = part.pen
    lead = len(caption) * small.advance + (_MARGIN * unit if caption else 0)
    x = (screen.width - WIDTH * unit) // 2 + (_MARGIN + x) * unit
    if right:
        x = screen.width - x - lead - digits * large.advance
    y = (screen.height - (HEIGHT + HEADER) * unit - CORNER_HEIGHT) // 2 + _MARGIN * unit
    screen.check(x, y, lead, large.height)
    small.write(x, y + 2 * unit, caption.encode())
    return Label(large, x + lead, y, digits)


@cold("cells")
def from_rows(rows: list[bytes], cell: int, gap: int, well: int) -> bytes:
    """A tile from its picture's rows, with the gap added to the right and below."""
    blank = pixel(well)
    return b"".join([row + blank * gap for row in rows]) + blank * (cell * gap)


def _framed(size: int, face: int, light: int, dark: int, thick: int) -> list[bytes]:
    lit, shade = pixel(light), pixel(dark)
    inside = size - 2 * thick
    flat = pixel(face)
    top = [lit * (size - n - 1) + flat + shade * n for n in range(thick)]
    bottom = [lit * n + flat + shade * (size - n - 1) for n in range(thick - 1, -1, -1)]
    return top + [lit * thick + flat * inside + shade * thick] * inside + bottom


@cold("cells")
def block(theme: Theme, colour: int, number: int, cell: int, gap: int) -> bytes:
    """A solid cell in the theme's style. `number` chooses its pattern, where there are any."""
    size = cell - gap
    if theme.style == "patterned" and size > 2:
        rows = _patterned(size, colour, theme.well, _PATTERNS[number])
    elif theme.style == "shaded" and size > 2:
        light, dark = mix(colour, 0xFFFFFF, 38), mix(colour, 0, 32)
        rows = _framed(size, colour, light, dark, 2 if size > 13 else 1)
    else:
        rows = [pixel(colour) * size] * size
    return from_rows(rows, cell, gap, theme.well)


def _patterned(size: int, colour: int, dark: int, pattern: int) -> list[bytes]:
    edge = 1 if size > 4 else 0
    inside = size - 2 * edge
    thirds = [(2 * n + 1) * 3 // (2 * inside) for n in range(inside)]
    dots = (pixel(colour), pixel(dark))
    bands = [
        dots[0] * edge
        + b"".join([dots[pattern >> 8 - 3 * band - third & 1] for third in thirds])
        + dots[0] * edge
        for band in range(3)
    ]
    rim = [dots[0] * size] * edge
    return rim + [bands[third] for third in thirds] + rim


@cold("cells")
def ring(theme: Theme, colour: int, cell: int, gap: int) -> bytes:
    """A hollow cell."""
    size = cell - gap
    edge, inside = pixel(colour), pixel(mix(theme.well, colour, 12))
    if size < 3:
        return from_rows([edge * size] * size, cell, gap, theme.well)
    rows = [edge * size] + [edge + inside * (size - 2) + edge] * (size - 2) + [edge * size]
    return from_rows(rows, cell, gap, theme.well)


@cold("cells")
def dotted(theme: Theme, cell: int) -> bytes:
    """An empty cell, with a dot in its corner so that columns can be counted."""
    dot = mix(theme.well, theme.frame, 55) if cell > 3 else theme.well
    return pixel(theme.well) * (cell * cell - 1) + pixel(dot)


def plain(colour: int, cell: int) -> bytes:
    return pixel(colour) * (cell * cell)


def auto_gap(gap: int | str, cell: int) -> int:
    """The `gap` option in pixels."""
    return gap if isinstance(gap, int) else int(cell > 7)
