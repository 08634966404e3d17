"""Pajenicko Picopad."""

NAME = "Picopad"
SIZE = (320, 240)
BUS_MHZ = 31
SCROLLING = 0x60
KEYS = (
    ("left", "SW_LEFT", "Left"),
    ("right", "SW_RIGHT", "Right"),
    ("up", "SW_UP", "Up"),
    ("down", "SW_DOWN", "Down"),
    ("a", "SW_A", "A"),
    ("b", "SW_B", "B"),
    ("c", "SW_Y", "Y"),
    ("menu", "SW_X", "X"),
)
SPEAKER = ("pwm", "AUDIO")
# The pin reads behind a diode.
BATTERY = ("BAT_SENSE", 3, 311)
LINK = ("TX", "RX")
NVM_APPENDS = True
