"""How to play Snake."""

from bytecade._marks import belongs_to

belongs_to("help")

TEXT = (
    "Catch mice to grow. Keep off the walls and your own body.\n\n"
    "Go faster, and each mouse scores more.\n\n"
    "A crash ends the game. In Classic you start again, and each run counts."
)
