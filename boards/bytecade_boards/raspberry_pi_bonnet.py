"""A Raspberry Pi with Adafruit's 1.3 inch TFT bonnet, through Blinka."""

NAME = "Pi + TFT bonnet"
SIZE = (240, 240)
SCROLLING = 0x00
KEYS = (
    ("left", "D27", "Left"),
    ("right", "D23", "Right"),
    ("up", "D17", "Up"),
    ("down", "D22", "Down"),
    ("a", "D5", "5"),
    ("b", "D6", "6"),
    ("menu", "D4", "Push"),
)
ST7789 = {
    "spi": ("SCK", "MOSI"),
    # No "select": with SPI on, the kernel holds CE0 and drives it.
    "command": "D25",
    "backlight": "D26",
    "baudrate": 24_000_000,
    "madctl": 0x00,
}
SAVE_FILE = "~/.bytecade.sav"
BLINKA = True
