"""Blocks' music."""

from bytecade.notation import score

TUNE = score(
    10,
    "d5 . a4 d5 f5 - e5 d5  c5 . g4 c5 e5 - - .  a#4 . f4 a#4 d5 - c5 a#4  a4 - c#5 - e5 - . . "
    "d5 . a4 d5 f5 - g5 a5  g5 - e5 c5 g4 - . .  a#4 d5 f5 - e5 - c#5 a4  d5 - - - . . . . "
    "f4 a4 c5 - a4 c5 f5 -  e5 - c5 - g4 - . .  g4 a#4 d5 - a#4 d5 g5 -  f5 - e5 - c#5 - . . "
    "d5 f5 a5 - g5 f5 e5 -  f5 d5 a#4 - c5 d5 e5 -  f5 - d5 - e5 - a4 -  d5 - - - . . . .",
)
