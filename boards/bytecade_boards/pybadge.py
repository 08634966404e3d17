"""Adafruit PyBadge, PyBadge LC and EdgeBadge."""

NAME = "PyBadge"
SIZE = (160, 128)
KEYS = (
    ("b", 0, "B"),
    ("a", 1, "A"),
    ("menu", 2, "Start"),
    ("c", 3, "Select"),
    ("right", 4, "Right"),
    ("down", 5, "Down"),
    ("up", 6, "Up"),
    ("left", 7, "Left"),
)
SHIFT_REGISTER = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH")
SPEAKER = ("dac", "SPEAKER")
SPEAKER_ENABLE = "SPEAKER_ENABLE"
BATTERY = ("A6", 2)
LINK = ("TX", "RX")
