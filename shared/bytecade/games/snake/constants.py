"""The numbers that the parts of Snake pass to each other."""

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
