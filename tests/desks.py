"""The real window, on SDL's dummy driver, driven by events through pygame."""

import pytest
from PIL import Image

from bytecade_sim import keyboard, keys
from bytecade_sim.models import MODELS
from bytecade_sim.sdl import pygame
from bytecade_sim.window import Window
from bytecade_tools import play


class Desk(Window):
    def __init__(self, board="desktop", game="blocks", keys="", waits=False, **options):
        self._waits = waits
        request = play.Request(board, game, {game: options}, seed=1)
        super().__init__(play.Play(request), MODELS[board], keys)

    def _name_the_keys(self, arcade):
        super()._name_the_keys(arcade)
        arcade.waits_for_people = self._waits

    @property
    def scene(self):
        return self.machine.arcade.scene

    @property
    def piece_x(self):
        return self.scene.game.players[0].x

    def post(self, kind, frames=2, **details):
        pygame.event.post(pygame.event.Event(kind, details))
        for _ in range(frames):
            self.frame()

    def type(self, names):
        for name in names.split():
            self.tap(keys.CODES[name], keyboard.scancodes()[keys.CODES[name]])

    def tap(self, key, scancode):
        self.post(pygame.KEYDOWN, key=key, scancode=scancode)
        self.post(pygame.KEYUP, key=key, scancode=scancode)

    def picture(self):
        surface = pygame.display.get_surface()
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


@pytest.fixture(name="desk")
def desk_fixture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened = []
    yield lambda *arguments, **options: opened.append(Desk(*arguments, **options)) or opened[-1]
    for window in opened:
        window.machine.close()
        window.run(window.ticks)
        assert not window.machine.hardware.errors
