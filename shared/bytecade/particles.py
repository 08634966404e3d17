"""Bursts of small sprites. They use no `Chance`, so adding one changes nothing in the rules."""

from __future__ import annotations

from array import array

from bytecade.sprite import HIDDEN, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid, Tiles

_PIXEL_BITS = 6
# Each particle's numbers, in 64ths of a pixel: how far it is into its pixel, and its speed.
_X = 0
_Y = 1
_DX = 2
_DY = 3
_TICKS_LEFT = 4
_NUMBERS = 5
_MOST = 0x7FFF
# Sixteen ways round a circle, in 16ths. Taking every seventh spreads any number of them evenly.
_SINES = (0, 6, 11, 15, 16, 15, 11, 6, 0, -6, -11, -15, -16, -15, -11, -6)
_STRIDE = 7
_QUARTER = 4


class Particles:
    ALWAYS_SAVED = "sprites fall numbers fired"

    def __init__(self, count: int, gravity: int = 0) -> None:
        """`gravity` is added to each one's speed downward on every tick."""
        if count < 1 or not isinstance(gravity, int):
            raise ValueError(
                "Particles needs a count of at least 1, and a whole number for gravity"
            )
        self.sprites = [Sprite(0, 0, 1, 1, HIDDEN) for _ in range(count)]
        self.fall = gravity
        self.numbers = array("h", [0] * (_NUMBERS * count))
        self.fired = 0

    def show(self, grid: Grid, tiles: Tiles) -> None:
        for sprite in self.sprites:
            sprite.show(grid, tiles)

    def burst(
        self, x: int, y: int, count: int = 6, picture: int = 0, speed: int = 64, ticks: int = 20
    ) -> None:
        """If too few are spare, the oldest are taken."""
        if not (isinstance(speed, int) and 0 <= speed <= _MOST and 0 < ticks <= _MOST):
            raise ValueError(
                "burst takes a whole speed, in 64ths of a pixel, and at least one tick"
            )
        numbers = self.numbers
        for _ in range(min(count, len(self.sprites))):
            fired = self.fired
            self.fired = (fired + 1) % (len(_SINES) * len(self.sprites))
            sprite = self.sprites[fired % len(self.sprites)]
            sprite.x = x
            sprite.y = y
            sprite.picture = picture
            way = fired * _STRIDE
            # Some slower and sooner gone, or they would make a ring.
            share = 4 - fired % 3
            at = fired % len(self.sprites) * _NUMBERS
            numbers[at + _X] = numbers[at + _Y] = 1 << _PIXEL_BITS - 1
            numbers[at + _DX] = _SINES[(way + _QUARTER) % len(_SINES)] * speed * share // 64
            numbers[at + _DY] = _SINES[way % len(_SINES)] * speed * share // 64
            numbers[at + _TICKS_LEFT] = ticks - ticks * (4 - share) // 8

    def tick(self) -> None:
        numbers = self.numbers
        at = 0
        for sprite in self.sprites:
            if sprite.picture != HIDDEN:
                left = numbers[at + _TICKS_LEFT]
                if left:
                    numbers[at + _TICKS_LEFT] = left - 1
                    x = numbers[at + _X] + numbers[at + _DX]
                    y = numbers[at + _Y] + numbers[at + _DY]
                    sprite.x += x >> _PIXEL_BITS
                    sprite.y += y >> _PIXEL_BITS
                    numbers[at + _X] = x & (1 << _PIXEL_BITS) - 1
                    numbers[at + _Y] = y & (1 << _PIXEL_BITS) - 1
                    if -_MOST < numbers[at + _DY] + self.fall < _MOST:
                        numbers[at + _DY] += self.fall
                else:
                    sprite.picture = HIDDEN
            at += _NUMBERS
