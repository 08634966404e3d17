"""Snake's field: the ways across it, what a cell holds, and the walls."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.buttons import DOWN, LEFT, RIGHT, UP

# Actions are the buttons themselves. A heading is a place in this, so it counts anticlockwise.
HEADINGS = (RIGHT, UP, LEFT, DOWN)
WAYS = 4
HEADING_BITS = 2
HEADING_MASK = 3
# The bit that is set going up or down, and the one that differs between opposite headings.
VERTICAL = 1
REVERSED = 2
# To add to a heading.
TURN_LEFT = 1
TURN_RIGHT = 3

# What a cell holds. To a mouse and a snake's parts a heading is added; for BODY, WAYS times the
# heading by which the snake came in as well. From MOUSE up to HEAD, it can be eaten.
EMPTY = 0
WALL = 1
MOUSE = 2
CHEESE = 6
HEAD = 7
CRASHED = 11
TAIL = 15
BODY = 19
# The second snake's values follow the first's.
SNAKE_TILES = 28

# In place of a cell.
NOWHERE = -1
# The end of a run, a level or a round is shown; then the new snake waits to set off.
CRASH_TICKS = 50
READY_TICKS = 60

# Lines from (x0, y0) to (x1, y1), in twelfths of the grid. Each is mirrored both ways. None crosses
# the middle rows, where the snakes start, or shuts any cell in.
_MAZES = {
    "none": (),
    "bars": ((3, 3, 6, 3),),
    "corners": ((2, 2, 4, 2), (2, 2, 2, 4)),
    "pillars": ((2, 2, 2, 4), (4, 2, 4, 4), (6, 2, 6, 4)),
    "rooms": ((6, 0, 6, 4), (0, 4, 2, 4), (4, 4, 6, 4)),
}
# A board keeps no order in a dict.
MAZE_NAMES = ("none", "bars", "corners", "pillars", "rooms")
# In a smaller grid the lines would run together.
SMALLEST_MAZE = 13


@cold("setup")
def lay_walls(grid: bytearray, width: int, maze: str, wrap: bool) -> None:
    """In place of whatever the grid holds."""
    height = len(grid) // width
    blank = bytes(width)
    for row in range(0, len(grid), width):
        grid[row : row + width] = blank
    border = () if wrap else ((0, 0, 6, 0), (0, 0, 0, 6))
    for x0, y0, x1, y1 in border + _MAZES[maze]:
        for y in range(y0 * (height - 1) // 12, y1 * (height - 1) // 12 + 1):
            for x in range(x0 * (width - 1) // 12, x1 * (width - 1) // 12 + 1):
                for row in (y * width, (height - 1 - y) * width):
                    grid[row + x] = grid[row + width - 1 - x] = WALL
