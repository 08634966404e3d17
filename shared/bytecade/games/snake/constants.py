"""The numbers that the parts of Snake pass to each other."""

from bytecade.buttons import DOWN, LEFT, RIGHT, UP

# A heading is a place in this; `heading ^ 2` is its opposite. Actions are the buttons themselves.
HEADINGS = (RIGHT, UP, LEFT, DOWN)

# What a cell holds. From MOUSE on, a heading is added; for BODY, four times the heading by which
# the snake came in as well.
EMPTY = 0
WALL = 1
MOUSE = 2
HEAD = 6
CRASHED = 10
TAIL = 14
BODY = 18
KINDS = 34
