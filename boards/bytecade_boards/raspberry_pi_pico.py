"""A Raspberry Pi Pico, Pico W, Pico 2 or Pico 2 W with the Waveshare Pico-LCD-1.3."""

NAME = "Pico + LCD-1.3"
SIZE = (240, 240)
# A Pico 2's. A Pico's is faster.
BUS_MHZ = 37
SCROLLING = 0x60
KEYS = (
    ("left", "GP16", "Left"),
    ("right", "GP20", "Right"),
    ("up", "GP2", "Up"),
    ("down", "GP18", "Down"),
    ("a", "GP15", "A"),
    ("b", "GP17", "B"),
    ("c", "GP19", "X"),
    ("menu", "GP21", "Y"),
    ("drop", "GP3", "Push"),
)
ST7789 = {
    "spi": ("GP10", "GP11"),
    "select": "GP9",
    "command": "GP8",
    "reset": "GP12",
    "backlight": "GP13",
    "baudrate": 62_500_000,
    "madctl": 0x60,
}
LINK = ("GP0", "GP1")
NVM_APPENDS = True
