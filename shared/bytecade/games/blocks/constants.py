"""The numbers that the parts of Blocks pass to each other.

A tuple or an object for each piece would have to be allocated in play, so a piece's facts are
packed into small integers. The build writes each name here in place, so naming them costs nothing.
"""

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

# A shape is a piece in one of its four turns: `piece << PIECE_SHIFT | turns << TURNS_SHIFT`. It is
# also where that shape's four entries begin in each of a field's tables.
PIECE_SHIFT = 4
TURNS_SHIFT = 2
TURNS_MASK = 12
QUARTER_TURN = 4
# The most cells in a piece, and so the most rows and columns.
CELLS = 4

# A shape's entries in `Field.box`: where its cells lie in the square that it turns in.
BOX_LEFT = 0
BOX_BOTTOM = 1
BOX_WIDTH = 2
BOX_HEIGHT = 3

# A card is a dealt piece: `piece | colour << COLOUR_SHIFT`. That much is its face, and a rule set
# may keep more above it. No colour is 0, so 0 is no card.
PIECE_MASK = 15
COLOUR_SHIFT = 4
COLOUR_MASK = 15
FACE_BITS = 8
FACE_MASK = 255

# A rule set's KICKS has a row of these for each turn that a piece can be in, and then the I's rows.
WAYS_TO_TURN = 2
I_KICKS = 4 * WAYS_TO_TURN

# What a goal counts.
NOTHING = 0
LINES = 1
POINTS = 2
SECONDS = 3
HOLED_LINES = 4

# Holed lines sent for clearing 0 to 4 rows.
ATTACKS = (0, 0, 1, 2, 4)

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
