"""The numbers that the parts of Pit pass to each other."""

# A player's actions. They are held, like buttons; the first four are the arrows' own bits.
LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
DROP = 16
LOWER = 32
# Quarter turns, anticlockwise seen from the axis's positive end; then the three opposite ones.
TURN_X = 64
TURN_Y = 128
TURN_Z = 256
BACK_X = 512
BACK_Y = 1024
BACK_Z = 2048
TURNS = 6

# A piece keeps its cubes' offsets in six lists. Each of these is followed by its negation.
PLUS_X = 0
PLUS_Y = 2
PLUS_Z = 4
NEGATED = 1
# An orientation names one of those lists for each of the pit's axes, in a field of its own.
AXIS_BITS = 3
AXIS_MASK = 7
Y_SHIFT = 3
Z_SHIFT = 6
UPRIGHT = PLUS_X | PLUS_Y << Y_SHIFT | PLUS_Z << Z_SHIFT

# What has changed since the view last looked.
MOVED = 1
NEW_PIECE = 2
LANDED = 4
# The view leaves this for itself.
TURNING = 8

# A turn is seen to take this long.
TURN_TICKS = 6

MOST_CUBES = 5
# A shape is a count, then a byte for each cube, with its x, y and z as digits in base MOST_CUBES.
PIECE_BYTES = 1 + MOST_CUBES
# The picture is kept as this many tiles each way.
TILES = 5
# The eye is EYE / LENS of the pit's depth above its mouth.
EYE = 4
LENS = 5

# The gauge's tiles. A layer's colour follows them.
BLANK = 0
EMPTY = 1
PIECE = 2
LAYERS = 3
COLOURS = 7

# A layer's inks.
TOP = 0
EDGE = 1
SIDE_X = 2
SIDE_Y = 3
INKS = 4

# Of the outline of any piece.
MOST_CORNERS = 24
MOST_EDGES = 36
# A set of lines is an int, in which the first line has the highest bit.
PAGE_LINES = 30
FIRST_LINE = 1 << PAGE_LINES - 1
