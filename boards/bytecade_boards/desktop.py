"""The simulator's own board: four pads, and a button for every action."""

NAME = "Desktop"
SIZE = (320, 240)
BUS_MHZ = 0
SCROLLING = 0x60
SEATS = 4
_EVERYONE = ("left", "right", "up", "down", "a", "b", "c", "drop")
_FIRST = ("menu", "turn_x", "turn_y", "turn_z", "back_x", "back_y", "back_z")
KEYS = tuple(
    (role, f"P{seat + 1}_{role.upper()}", role[0].upper() + role[1:], seat)
    for seat in range(SEATS)
    for role in _EVERYONE + (() if seat else _FIRST)
)
SPEAKER = ("ready", "BUZZ")
LINK = ("TX", "RX")
NVM_APPENDS = True
MEMORY_TO_SPARE = True
