"""Copying at C speed without allocating.

Writing `a[i:j]` makes a slice object on the heap, but a slice made beforehand is free to use.
And a bytearray that shrinks keeps its room, so it can grow back for free.
"""

from bytecade._marks import IN_PLAY, belongs_to

belongs_to("kit", kept=IN_PLAY)


class _Slicer:
    def __getitem__(self, span: slice) -> slice:
        return span


# MicroPython cannot call slice(); SLICE[i:j] makes one on every Python.
SLICE = _Slicer()
ALL = SLICE[:]
FRONT = SLICE[:0]
FIRST = SLICE[:1]
# Past the end of any buffer, so that assigning to it appends.
BACK = SLICE[1 << 20 :]


def roomy(capacity: int) -> bytearray:
    """An empty bytearray that can grow to `capacity` bytes without allocating."""
    buffer = bytearray(capacity)
    buffer[ALL] = b""
    return buffer
