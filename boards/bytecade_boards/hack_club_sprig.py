"""Hack Club Sprig. It runs on two AAA cells, which the warning for a lithium cell does not suit."""

NAME = "Sprig"
SIZE = (160, 128)
BUS_MHZ = 20
KEYS = (
    ("left", "BUTTON_A", "A"),
    ("right", "BUTTON_D", "D"),
    ("up", "BUTTON_W", "W"),
    ("down", "BUTTON_S", "S"),
    ("a", "BUTTON_L", "L"),
    ("b", "BUTTON_K", "K"),
    ("c", "BUTTON_J", "J"),
    ("menu", "BUTTON_I", "I"),
)
# The firmware starts the panel as portrait, and has displayio turn each picture by 270 degrees.
MADCTL = (0xC0, 0x60)
SPEAKER = ("i2s", "AUDIO_BCLK", "AUDIO_LRCLK", "AUDIO_DIN")
LINK = ("GP0", "GP1")
NVM_APPENDS = True
