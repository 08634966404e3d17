"""Keeps the last ten seconds of the display, to save as a GIF."""

from collections import deque
from pathlib import Path

from PIL import Image

from bytecade import TICKS_PER_SECOND
from bytecade_sim.panel import Panel

_SECONDS = 10
# A GIF counts in hundredths of a second, which three ticks fit exactly.
_TICKS_A_PICTURE = 3


class Clip:
    def __init__(self) -> None:
        self._pictures: deque[Image.Image] = deque(
            maxlen=_SECONDS * TICKS_PER_SECOND // _TICKS_A_PICTURE
        )
        self._ticks = 0
        self._changed = True

    def add(self, panel: Panel) -> None:
        """Called after every frame."""
        self._changed |= bool(panel.boxes)
        if not self._ticks % _TICKS_A_PICTURE:
            self._pictures.append(panel.image() if self._changed else self._pictures[-1])
            self._changed = False
        self._ticks += 1

    def save(self, path: Path, panel: Panel) -> None:
        first, *rest = self._pictures or [panel.image()]
        duration = 1000 * _TICKS_A_PICTURE // TICKS_PER_SECOND
        first.save(path, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
