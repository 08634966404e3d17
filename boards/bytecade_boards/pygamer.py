"""Adafruit PyGamer."""

NAME = "PyGamer"
SIZE = (160, 128)
KEYS = (
    ("b", 0, "B"),
    ("a", 1, "A"),
    ("menu", 2, "Start"),
    ("c", 3, "Select"),
)
SHIFT_REGISTER = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH")
STICK = ("JOYSTICK_X", "JOYSTICK_Y")
SPEAKER = ("dac", "SPEAKER")
SPEAKER_ENABLE = "SPEAKER_ENABLE"
BATTERY = ("A6", 2)
LINK = ("TX", "RX")
