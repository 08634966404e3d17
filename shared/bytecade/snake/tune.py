"""Snake's music."""

from bytecade.notation import score

TUNE = score(
    12,
    "e4 . g4 a4 . a#4 a4 g4  e4 . g4 . d4 - . .  e4 . g4 a4 . b4 d5 b4  a4 . g4 a4 - - . . "
    "c5 . c5 b4 . a4 g4 a4  b4 . b4 a4 . g4 e4 g4  a4 a#4 a4 g4 e4 . d4 .  e4 - - . . . . .",
)
