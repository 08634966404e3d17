"""KittenBot Meowbit. It has no nvm, and its MENU button is the firmware's."""

NAME = "Meowbit"
SIZE = (160, 128)
BUS_MHZ = 21
KEYS = (
    ("left", "LEFT", "Left"),
    ("right", "RIGHT", "Right"),
    ("up", "UP", "Up"),
    ("down", "DOWN", "Down"),
    ("a", "BTNA", "A"),
    ("b", "BTNB", "B"),
)
SPEAKER = ("ready", "BUZZ")
# Pit needs bitmaptools, and more memory than there is.
WITHOUT = ("pit",)
CAUTION = "expected to run out of memory"
