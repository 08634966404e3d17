"""A queue of bytes, of a fixed size."""


class Ring:
    def __init__(self, size: int) -> None:
        self._bytes = bytearray(size)
        self._start = self.count = 0

    def put(self, byte: int) -> bool:
        """Returns False if there is no room."""
        size = len(self._bytes)
        if self.count == size:
            return False
        self._bytes[(self._start + self.count) % size] = byte
        self.count += 1
        return True

    def take(self) -> int:
        self.count -= 1
        self._start = (self._start + 1) % len(self._bytes)
        return self._bytes[self._start - 1]
