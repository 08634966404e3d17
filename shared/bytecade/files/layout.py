"""What the build, which writes a game's pictures and maps, agrees with the board."""

SHEET = ".sheet"
MAP = ".map"

SHEET_MAGIC = b"BCS1"
# Then the width, the height, and how many colours there are.
SHEET_HEADER = "<HHH"
SHEET_HEADER_BYTES = 6
# With more than these, a pixel takes two bytes. Colour 0 is the clear one, and is not listed.
MOST_NARROW_COLOURS = 255

MAP_MAGIC = b"BCM1"
EMPTY_CELL = 255

_PLAIN = b"abcdefghijklmnopqrstuvwxyz0123456789"
_UNDERSCORE = 95


def file_of(name: str, suffix: str) -> str:
    """What the drive calls the file that a game calls `name`."""
    stem = name.encode().lower().rsplit(b".", 1)[0]
    plain = bytes([byte if bytes((byte,)) in _PLAIN else _UNDERSCORE for byte in stem])
    return plain.decode() + suffix
