"""Falling blocks in three dimensions, seen from above."""

TITLE = "PIT"
PICTURE = (
    ".############.",
    ".##........##.",
    ".#.#.ooooo#.#.",
    ".#..#o###o..#.",
    ".#..#o..#ooo#.",
    ".#..#oooo..o#.",
    ".#..331.o..o#.",
    ".#..3311oooo#.",
    ".#222##11#..#.",
    ".#222.....#.#.",
    ".#222......##.",
    ".############.",
)
# Ticks a step, and the steps: see `notation.score`.
TUNE = (
    18,
    "c5 g4 d#4 g4 d5 - . .  a#4 f4 d4 f4 c5 - . .  g#4 d#4 c4 d#4 a#4 - g#4 -  g4 - d4 - b4 - . . "
    "d#5 c5 g4 c5 f5 - . .  d5 a#4 f4 a#4 d#5 - . .  c5 g#4 f4 g#4 d5 - b4 -  c5 - - - . . . .",
)
