"""The numbers that the parts of Blocks pass to each other."""

# A player's actions. They are held, like buttons.
LEFT = 1
RIGHT = 2
DOWN = 4
DROP = 8
CW = 16
CCW = 32
HOLD = 64

# What has changed for a player since the view last looked.
MOVED = 1
STACK = 2
QUEUE = 4
NUMBERS = 8
CLEARED = 16
BANNER = 32

# A cell is 0, a piece's colour from 1 to 11, or part of a holed line.
HOLED = 12

# Gravity is in these parts of a row, each tick.
ROW = 65536

PREVIEWS = 6
NAMES = ("I", "O", "T", "S", "Z", "J", "L", "1", "2", "I3", "L3")
SIZES = (4, 4, 4, 4, 4, 4, 4, 1, 2, 3, 3)
PIECE_I = 0
PIECE_O = 1
PIECE_T = 2
PIECE_1 = 7

# What a player is told for a moment. The bonuses are in the order of `bonus.NAMES`.
CALLS = (
    b"",
    b"QUAD",
    b"SPIN",
    b"MINI",
    b"PERFECT",
    b"LEVEL",
    b"SINK",
    b"PACK",
    b"SLOW",
    b"RAISE",
    b"QUAKE",
    b"BLIND",
)
CALL_QUAD = 1
CALL_SPIN = 2
CALL_MINI = 3
CALL_PERFECT = 4
CALL_LEVEL = 5
CALL_BONUS = 6
