"""The engine: games, menus, drawing, sound and saves. It touches no hardware and no clock."""

__version__ = "0.1.0"

# Each name is a package beside this file; docs/adding-a-game.md says what it holds.
GAMES = ("blocks", "pit", "snake")

TICKS_PER_SECOND = 60
# Scores stop here, well inside the 31-bit integers that cost a board no memory.
TOP_SCORE = 999_999_999
