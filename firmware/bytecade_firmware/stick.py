"""An analog stick as four arrows."""

from __future__ import annotations

import analogio
import board

from bytecade.buttons import DOWN, LEFT, RIGHT, UP

_CENTRE = 32768
# An arrow lets go nearer the centre than it takes hold, so that it cannot chatter.
_PRESS = 16000
_RELEASE = 11000


class Stick:
    def __init__(self, pins: tuple[str, str], pads: list[int]) -> None:
        self._x, self._y = (analogio.AnalogIn(getattr(board, name)) for name in pins)
        self._pads = pads
        self._held = 0

    def poll(self) -> None:
        held = self._arrow(self._x.value, LEFT, RIGHT) | self._arrow(self._y.value, UP, DOWN)
        changed = held ^ self._held
        self._held = held
        self._pads[0] = self._pads[0] & ~changed | held & changed

    def _arrow(self, value: int, low: int, high: int) -> int:
        arrow = low if value < _CENTRE else high
        return arrow if abs(value - _CENTRE) > (_RELEASE if self._held & arrow else _PRESS) else 0
