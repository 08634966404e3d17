"""Falling blocks, for one to four players."""

TITLE = "BLOCKS"
# For the launcher. A digit is one of the theme's piece colours; `o` is ink and `#` frame.
PICTURE = (
    "#....22......#",
    "#....22......#",
    "#..222222....#",
    "#..222222....#",
    "#............#",
    "#............#",
    "#..........00#",
    "#..........00#",
    "#33......1100#",
    "#33......1100#",
    "#3333..441100#",
    "#3333..441100#",
)
# Ticks a step, and the steps: see `notation.score`.
TUNE = (
    10,
    "d5 . a4 d5 f5 - e5 d5  c5 . g4 c5 e5 - - .  a#4 . f4 a#4 d5 - c5 a#4  a4 - c#5 - e5 - . . "
    "d5 . a4 d5 f5 - g5 a5  g5 - e5 c5 g4 - . .  a#4 d5 f5 - e5 - c#5 a4  d5 - - - . . . . "
    "f4 a4 c5 - a4 c5 f5 -  e5 - c5 - g4 - . .  g4 a#4 d5 - a#4 d5 g5 -  f5 - e5 - c#5 - . . "
    "d5 f5 a5 - g5 f5 e5 -  f5 d5 a#4 - c5 d5 e5 -  f5 - d5 - e5 - a4 -  d5 - - - . . . .",
)
