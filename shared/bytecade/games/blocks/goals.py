"""The values of the `mode` option, a column for each. Play keeps only what its goal counts."""

from bytecade.games.blocks.constants import HOLED_LINES, LINES, NOTHING, POINTS, SECONDS

# With a unit, the `goal` option says how many. Its step is for the options screen.
# fmt: off
GOAL_NAMES  = ("endless", "lines", "points", "timed",   "dig")
GOAL_COUNTS = (NOTHING,   LINES,   POINTS,   SECONDS,   HOLED_LINES)
GOAL_UNITS  = ("",        "lines", "points", "seconds", "")
GOAL_USUALS = (1,         40,      10000,    120,       1)
GOAL_STEPS  = (1,         10,      1000,     30,        1)
# fmt: on
# Those in which the shortest time is best.
RACES = ("lines", "points", "dig")
