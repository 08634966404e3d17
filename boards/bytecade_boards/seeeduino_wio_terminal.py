"""Seeed Wio Terminal."""

NAME = "Wio Terminal"
SIZE = (320, 240)
SCROLLING = 0xE8
KEYS = (
    ("left", "SWITCH_LEFT", "Left"),
    ("right", "SWITCH_RIGHT", "Right"),
    ("up", "SWITCH_UP", "Up"),
    ("down", "SWITCH_DOWN", "Down"),
    ("a", "BUTTON_2", "Top2"),
    ("b", "BUTTON_3", "Top3"),
    ("menu", "BUTTON_1", "Top1"),
    ("a", "SWITCH_PRESS", "Push"),
)
SPEAKER = ("pwm", "BUZZER")
# Its backlight's pin has no timer.
BACKLIGHT = False
LINK = ("TX", "RX")
