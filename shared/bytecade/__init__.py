"""The engine: games, menus, drawing, sound and saves. It touches no hardware and no clock."""

__version__ = "0.2.0"

# In the launcher's order. Each is also in games/cards.py and games/listing.py.
GAMES = ("blocks", "pit", "snake")

TICKS_PER_SECOND = 60
# Scores stop here, well inside the 31-bit integers that cost a board no memory.
TOP_SCORE = 999_999_999
