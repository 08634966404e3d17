"""Plays the virtual speaker's tones through pygame, if there is anything to play it on."""

import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from bytecade_sim.sdl import pygame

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
        self._channels: dict[float, pygame.mixer.Channel] = {}
        self._square = lru_cache(_square)
        self._works = True
        try:
            with _no_complaints():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._works = False

    def play(self, tones: list[tuple[float, float]]) -> None:
        """Each is hertz, and a loudness from 0 to 1."""
        loudness = dict(tones) if self._works else {}
        for hertz in self._channels.keys() - loudness.keys():
            self._channels.pop(hertz).stop()
        for hertz, level in loudness.items():
            if hertz not in self._channels:
                self._channels[hertz] = self._square(hertz).play(loops=-1)
            self._channels[hertz].set_volume(level)


def _square(hertz: float) -> pygame.mixer.Sound:
    count = round(_RATE * _CYCLES / hertz)
    levels = (_AMPLITUDE, -_AMPLITUDE)
    samples = array("h", [levels[2 * _CYCLES * n // count % 2] for n in range(count)])
    return pygame.mixer.Sound(buffer=samples.tobytes())
