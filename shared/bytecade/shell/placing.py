"""Where a grid goes on the screen, and its first picture. `Grid.show` is the way in."""

from __future__ import annotations

from bytecade._marks import PAINTING, belongs_to
from bytecade.buffers import ALL
from bytecade.grid import HEADER
from bytecade.screen import CORNER_HEIGHT

belongs_to("show", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid
    from bytecade.screen import Screen


def place(screen: Screen, width: int, height: int, x: int | None, y: int | None) -> tuple[int, int]:
    if x is None:
        x = (screen.width - width) // 2
    if y is None:
        spare = screen.height - height
        y = min(spare, max(0, (spare + HEADER * screen.scale - CORNER_HEIGHT) // 2))
    screen.check(x, y, width, height)
    return x, y


def flood(grid: Grid, most_stacked: int) -> None:
    """Show tile 0 everywhere, many at a time, and mark the cells that hold another."""
    screen = grid.screen
    tiles = grid.tiles
    count = min(grid.rows, most_stacked)
    pixels = screen.strip
    pixels[ALL] = b""
    for _ in range(count):
        pixels += tiles.pixels[0]
    for x in range(grid.x, grid.x + grid.columns * tiles.width, tiles.width):
        for row in range(0, grid.rows, count):
            y = grid.y + min(row, grid.rows - count) * tiles.height
            screen.put(x, y, tiles.width, count * tiles.height, pixels)
    cells = grid.cells
    for index in range(len(cells) if any(cells) else 0):
        if cells[index]:
            grid.set_cell(index, cells[index])
