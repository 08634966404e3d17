"""Walls. None crosses the middle row, where the snake starts, or shuts any cell in."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.snake.constants import WALL

belongs_to("pieces")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

# Lines from (x0, y0) to (x1, y1), in twelfths of the grid. Each is mirrored both ways.
MAZES = {
    "none": (),
    "bars": ((3, 3, 6, 3),),
    "corners": ((2, 2, 4, 2), (2, 2, 2, 4)),
    "pillars": ((2, 2, 2, 4), (4, 2, 4, 4), (6, 2, 6, 4)),
    "rooms": ((6, 0, 6, 4), (0, 4, 2, 4), (4, 4, 6, 4)),
}
NAMES = ("none", "bars", "corners", "pillars", "rooms")
# In a smaller grid the lines would run together.
SMALLEST = 13


def lay_walls(grid: bytearray, options: Options) -> None:
    """In place of whatever the grid holds."""
    width, height = options["width"], options["height"]
    blank = bytes(width)
    for row in range(0, len(grid), width):
        grid[row : row + width] = blank
    border = () if options["wrap"] else ((0, 0, 6, 0), (0, 0, 0, 6))
    for x0, y0, x1, y1 in border + MAZES[options["maze"]]:
        for y in range(y0 * (height - 1) // 12, y1 * (height - 1) // 12 + 1):
            for x in range(x0 * (width - 1) // 12, x1 * (width - 1) // 12 + 1):
                for row in (y * width, (height - 1 - y) * width):
                    grid[row + x] = grid[row + width - 1 - x] = WALL
