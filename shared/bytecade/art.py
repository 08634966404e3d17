"""Makes tiles. This runs when a scene is set up, and may allocate."""

from __future__ import annotations

from bytecade.grid import Grid
from bytecade.screen import pixel
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_STACK_BYTES = 2048
# Three by three, a bit for each dark part: one for each of the eleven pieces, then holed lines.
_PATTERNS = (0, 0o020, 0o070, 0o222, 0o421, 0o505, 0o272, 0o124, 0o707, 0o555, 0o252, 0o525)


def from_rows(rows: list[bytes], cell: int, gap: int, well: int) -> bytes:
    """A tile from its picture's rows, with the gap added to the right and below."""
    blank = pixel(well)
    return b"".join([row + blank * gap for row in rows]) + blank * (cell * gap)


def _framed(size: int, face: int, light: int, dark: int, thick: int) -> list[bytes]:
    lit, shade = pixel(light), pixel(dark)
    inside = size - 2 * thick
    top = [lit * (size - n - 1) + pixel(face) + shade * n for n in range(thick)]
    bottom = [lit * n + pixel(face) + shade * (size - n - 1) for n in range(thick - 1, -1, -1)]
    return top + [lit * thick + pixel(face) * inside + shade * thick] * inside + bottom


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


def ring(theme: Theme, colour: int, cell: int, gap: int) -> bytes:
    """A hollow cell."""
    size = cell - gap
    edge, inside = pixel(colour), pixel(mix(theme.well, colour, 12))
    if size < 3:
        return from_rows([edge * size] * size, cell, gap, theme.well)
    rows = [edge * size] + [edge + inside * (size - 2) + edge] * (size - 2) + [edge * size]
    return from_rows(rows, cell, gap, theme.well)


def dotted(theme: Theme, cell: int) -> bytes:
    """An empty cell, with a dot in its corner so that columns can be counted."""
    dot = mix(theme.well, theme.frame, 55) if cell > 3 else theme.well
    return pixel(theme.well) * (cell * cell - 1) + pixel(dot)


def plain(colour: int, cell: int) -> bytes:
    return pixel(colour) * (cell * cell)


def flooded_grid(
    screen: Screen, x: int, y: int, columns: int, rows: int, cell: int, tiles: list[bytes]
) -> Grid:
    """A grid that shows its first tile everywhere. Stacked, tiles are sent several at once."""
    stack = min(rows, max(1, _STACK_BYTES // len(tiles[0])))
    pixels = tiles[0] * stack
    for column in range(columns):
        for row in range(0, rows, stack):
            screen.put(
                x + column * cell, y + min(row, rows - stack) * cell, cell, stack * cell, pixels
            )
    return Grid(screen, x, y, columns, rows, cell, tiles)


def auto_gap(gap: int | str, cell: int) -> int:
    """The `gap` option in pixels."""
    return gap if isinstance(gap, int) else int(cell > 7)
