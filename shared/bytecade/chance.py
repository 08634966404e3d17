"""Seeded random numbers, the same on every Python."""

from bytecade._marks import IN_PLAY, belongs_to

belongs_to("core", kept=IN_PLAY)

SEEDS = 1 << 29

# Multiply-with-carry in base 2**15. _FACTOR * 2**15 - 1 is a safe prime, which gives a period
# of about 2**29, and no intermediate reaches 2**30.
_FACTOR = 32760


class Chance:
    def __init__(self, seed: int, stream: int = 0) -> None:
        self.state = 1
        self.seed(seed, stream)

    def seed(self, seed: int, stream: int = 0) -> None:
        """Start again. The streams of one seed are unrelated, and so are neighbouring seeds."""
        self.state = seed % SEEDS + 1
        for _ in range(4):
            self.below(1)
            self.state = (self.state ^ self.state >> 11 ^ stream << 7) % SEEDS + 1

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, for a limit of at most 32768."""
        state = self.state
        self.state = state = _FACTOR * (state & 0x7FFF) + (state >> 15)
        return (state & 0x7FFF) * limit >> 15

    def next_seed(self) -> int:
        return self.below(1 << 14) << 15 | self.below(1 << 15)
