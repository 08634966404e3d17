"""The numbers that the parts of Blocks pass to each other.

A tuple or an object for each piece would have to be allocated in play, so a piece's facts are
packed into small integers. The build writes each name here in place, so naming them costs nothing;
and while there are only numbers here, a board never loads this module.
"""

# A player's actions. They are held, like buttons.
LEFT = 1
RIGHT = 2
DOWN = 4
DROP = 8
CW = 16
CCW = 32
HOLD = 64
FLIP = 128

# What has changed for a player since the view last looked.
MOVED = 1
STACK = 2
QUEUE = 4
NUMBERS = 8
LOCKED = 16
CALLED = 32
ENDED = 64
# The view's own: a lock or a clear is still lit.
FLASHING = 128

# A cell is 0, a piece's colour from 1 to 11, or part of a holed line.
HOLED = 12
# The view's other tiles.
GHOST = 13
FLASH = 14
TRAIL = 15
SKY = 16

# The `soft_drop` that takes a piece all the way.
INSTANT = 0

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

# What a goal counts.
NOTHING = 0
LINES = 1
POINTS = 2
SECONDS = 3
HOLED_LINES = 4

PREVIEWS = 6
# In the order of `pieces.NAMES`. The usual ones come first.
PIECES = 11
USUAL_PIECES = 7
PIECE_I = 0
PIECE_O = 1
PIECE_T = 2
PIECE_1 = 7

# The lines that a player can be told, from the top down. `Player.calls` has a bit for each.
CALL_BACK_TO_BACK = 0
CALL_SPIN = 1
CALL_MINI = 2
# One for each number of rows, from 1.
CALL_ROWS = 3
CALL_PERFECT = 7
# These four have a number.
CALL_POINTS = 8
CALL_COMBO = 9
CALL_SENT = 10
CALL_LEVEL = 11
# One for each of `bonus.NAMES`.
CALL_BONUS = 12
