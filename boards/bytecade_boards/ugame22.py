"""uGame 22."""

NAME = "uGame 22"
SIZE = (320, 240)
BUS_MHZ = 62
KEYS = (
    ("left", "BUTTON_LEFT", "Left"),
    ("right", "BUTTON_RIGHT", "Right"),
    ("up", "BUTTON_UP", "Up"),
    ("down", "BUTTON_DOWN", "Down"),
    ("a", "BUTTON_O", "O"),
    ("b", "BUTTON_X", "X"),
    ("menu", "BUTTON_Z", "Z"),
)
SPEAKER = ("i2s", "I2S_BCLK", "I2S_LRCLK", "I2S_DIN")
BACKLIGHT = False
NVM_APPENDS = True
