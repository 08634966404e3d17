"""A pad's buttons, one bit each. Every board has the first six."""

LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
A = 16
B = 32
C = 64
MENU = 128
DROP = 256
TURN_X = 512

ARROWS = LEFT | RIGHT | UP | DOWN
CHORD = A | B
# Holding the chord this long stands in for MENU.
PAUSE_TICKS = 30

# In the order of their bits.
NAMES = "left right up down a b c menu drop turn_x turn_y turn_z back_x back_y back_z"
