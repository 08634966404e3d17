"""uGame S3, which needs CircuitPython 10.2 or later."""

NAME = "uGame S3"
SIZE = (320, 240)
BUS_MHZ = 40
KEYS = (
    ("left", "BUTTON_LEFT", "Left"),
    ("right", "BUTTON_RIGHT", "Right"),
    ("up", "BUTTON_UP", "Up"),
    ("down", "BUTTON_DOWN", "Down"),
    ("a", "BUTTON_O", "O"),
    ("b", "BUTTON_X", "X"),
    ("menu", "BUTTON_Z", "Z"),
)
SPEAKER = ("i2s", "AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DATA")
BATTERY = ("BATTERY", 2)
LINK = ("P1", "P2")
MEMORY_TO_SPARE = True
