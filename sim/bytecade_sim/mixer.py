"""Plays the virtual speaker's tone through pygame, if there is anything to play it on."""

import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from bytecade_sim.sdl import pygame
from bytecade_sim.sound import SILENCE

_STDERR = 2
_RATE = 44100
_AMPLITUDE = 4000
# Enough whole cycles that rounding their length does not put the note out of tune.
_CYCLES = 32


@contextmanager
def _no_complaints() -> Iterator[None]:
    """With no sound card, ALSA writes a page of errors straight to the terminal."""
    kept = os.dup(_STDERR)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


class Mixer:
    def __init__(self) -> None:
        self._tone = SILENCE
        self._channel: pygame.mixer.Channel | None = None
        self._square = lru_cache(_square)
        try:
            with _no_complaints():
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
