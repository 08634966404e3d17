"""TinyCircuits Thumby Color, which needs CircuitPython 10.2 or later."""

NAME = "Thumby Color"
SIZE = (128, 128)
BUS_MHZ = 75
KEYS = (
    ("left", "BUTTON_LEFT", "Left"),
    ("right", "BUTTON_RIGHT", "Right"),
    ("up", "BUTTON_UP", "Up"),
    ("down", "BUTTON_DOWN", "Down"),
    ("a", "BUTTON_A", "A"),
    ("b", "BUTTON_B", "B"),
    ("menu", "BUTTON_MENU", "Menu"),
    ("c", "BUTTON_BUMPER_LEFT", "L"),
    ("drop", "BUTTON_BUMPER_RIGHT", "R"),
)
# The speaker (GPIO23) shares its PWM channel with the backlight (GPIO7), so it takes PIO.
SPEAKER = ("pio", "SPEAKER")
SPEAKER_ENABLE = "SPEAKER_ENABLE"
BATTERY = ("VOLTAGE_MONITOR", 2)
NVM_APPENDS = True
