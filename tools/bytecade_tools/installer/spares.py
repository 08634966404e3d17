"""The files in which a board keeps a spare copy of its save. They are ours, whatever they hold.

A board can use only one that lies in one piece on the drive. So there are several, and they are
written after the rest, which have filled the gaps.
"""

FOLDER = "bytecade_spare"
PATHS = [f"{FOLDER}/{number}.bin" for number in (1, 2, 3)]
BLANK = bytes(16384)


def as_installed(path: str, data: bytes) -> bytes:
    """So that a spare that the board has used counts as unchanged."""
    return BLANK if path.lower() in PATHS and len(data) == len(BLANK) else data
