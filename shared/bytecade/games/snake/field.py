"""Snake's field: the ways across it, what a cell holds, and the walls."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.buttons import DOWN, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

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

# What a cell holds. From MOUSE on, a heading is added; for BODY, WAYS times the heading by which
# the snake came in as well.
EMPTY = 0
WALL = 1
MOUSE = 2
HEAD = 6
CRASHED = 10
TAIL = 14
BODY = 18

NO_MOUSE = -1
# After a crash the wreck is shown; then, in Classic, a new snake waits to set off.
CRASH_TICKS = 50
READY_TICKS = 60

# Lines from (x0, y0) to (x1, y1), in twelfths of the grid. Each is mirrored both ways. None crosses
# the middle row, where the snake starts, or shuts any cell in.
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
def lay_walls(grid: bytearray, options: Options) -> None:
    """In place of whatever the grid holds."""
    width, height = options["width"], options["height"]
    blank = bytes(width)
    for row in range(0, len(grid), width):
        grid[row : row + width] = blank
    border = () if options["wrap"] else ((0, 0, 6, 0), (0, 0, 0, 6))
    for x0, y0, x1, y1 in border + _MAZES[options["maze"]]:
        for y in range(y0 * (height - 1) // 12, y1 * (height - 1) // 12 + 1):
            for x in range(x0 * (width - 1) // 12, x1 * (width - 1) // 12 + 1):
                for row in (y * width, (height - 1 - y) * width):
                    grid[row + x] = grid[row + width - 1 - x] = WALL
