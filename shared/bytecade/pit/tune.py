"""Pit's music."""

from bytecade.notation import score

TUNE = score(
    18,
    "c5 g4 d#4 g4 d5 - . .  a#4 f4 d4 f4 c5 - . .  g#4 d#4 c4 d#4 a#4 - g#4 -  g4 - d4 - b4 - . . "
    "d#5 c5 g4 c5 f5 - . .  d5 a#4 f4 a#4 d#5 - . .  c5 g#4 f4 g#4 d5 - b4 -  c5 - - - . . . .",
)
