"""Plays the virtual speaker's tone through pygame, if there is anything to play it on."""

from array import array
from functools import lru_cache

from bytecade_sim.sdl import pygame
from bytecade_sim.sound import SILENCE

_RATE = 44100
_AMPLITUDE = 4000
# Enough whole cycles that rounding their length does not put the note out of tune.
_CYCLES = 32


class Mixer:
    def __init__(self) -> None:
        self._tone = SILENCE
        self._channel: pygame.mixer.Channel | None = None
        self._square = lru_cache(_square)
        try:
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except (pygame.error, NotImplementedError):
            return

    def play(self, tone: tuple[float, float]) -> None:
        if tone != self._tone and self._channel is not None:
            self._tone = tone
            if tone == SILENCE:
                self._channel.stop()
            else:
                self._channel.play(self._square(tone[0]), loops=-1)
                self._channel.set_volume(tone[1])


def _square(hertz: float) -> pygame.mixer.Sound:
    count = round(_RATE * _CYCLES / hertz)
    levels = (_AMPLITUDE, -_AMPLITUDE)
    samples = array("h", [levels[2 * _CYCLES * n // count % 2] for n in range(count)])
    return pygame.mixer.Sound(buffer=samples.tobytes())
