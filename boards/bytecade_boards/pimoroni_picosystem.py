"""Pimoroni PicoSystem."""

NAME = "PicoSystem"
SIZE = (240, 240)
BUS_MHZ = 31
SCROLLING = 0x04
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
BATTERY = ("BAT_SENSE", 3)
LINK = ("TX", "RX")
NVM_APPENDS = True
