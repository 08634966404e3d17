"""The launcher's music."""

from bytecade.notation import score

TUNE = score(
    14,
    "g4 . d5 . b4 - a4 g4  e4 . b4 . g4 - - .  c5 . g5 . e5 - d5 c5  d5 - a4 - f#4 - . . "
    "g4 . d5 . b4 - d5 g5  e5 - b4 . g4 - . .  a4 c5 e5 - d5 - f#4 a4  g4 - - - . . . .",
)
