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

# What has changed since the view last looked.
MOVED = 1
NEW_PIECE = 2
LANDED = 4
NUMBERS = 8

MOST_CUBES = 5
PIECE_BYTES = 1 + 3 * MOST_CUBES
# The picture is kept as this many tiles each way.
TILES = 5
