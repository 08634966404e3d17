"""SDL's virtual gamepads, plugged in to the real window."""

import ctypes
import sys

import pytest

from bytecade_sim.sdl import pygame
from desks import desk_fixture  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="finds SDL as Unix links it")

UNKNOWN, MAPPED = 0, 1
# As SDL numbers a PS4, PS5 or Switch Pro pad, none of which has a hat.
BUTTONS = "a b x y back guide start l3 r3 l1 r1 up down left right".split()
HAT_RIGHT, HAT_LEFT = 2, 8


class Pad:
    def __init__(self, window, kind):
        self.window = window
        # Through one of pygame's modules, so that it is the same SDL.
        self.sdl = sdl = ctypes.CDLL(pygame.joystick.__file__)
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        index = sdl.SDL_JoystickAttachVirtual(kind, 6, len(BUTTONS), int(kind == UNKNOWN))
        self.handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        self.settle()

    def settle(self):
        self.window.frame()
        self.window.frame()

    def set(self, part, number, value):
        assert getattr(self.sdl, "SDL_JoystickSetVirtual" + part)(self.handle, number, value) == 0
        self.settle()

    def tap(self, button):
        for value in (1, 0):
            self.set("Button", button if isinstance(button, int) else BUTTONS.index(button), value)

    def unplug(self):
        ids = [
            self.sdl.SDL_JoystickGetDeviceInstanceID(n) for n in range(self.sdl.SDL_NumJoysticks())
        ]
        self.sdl.SDL_JoystickDetachVirtual(ids.index(self.sdl.SDL_JoystickInstanceID(self.handle)))
        self.settle()


def held(window):
    return sorted((button.seat, button.place) for button in window.machine.hardware.pressed)


def test_each_button_of_a_mapped_pad_does_its_one_job(desk):
    window = desk()
    window.type("f5")
    pad = Pad(window, MAPPED)
    jobs = {}
    for number, name in enumerate(BUTTONS):
        pad.set("Button", number, 1)
        jobs[name] = " ".join(place for _, place in held(window))
        pad.set("Button", number, 0)
    arrows = {way: way for way in ("up", "down", "left", "right")}
    assert jobs == arrows | {
        "a": "a", "b": "b", "x": "c", "y": "drop", "l1": "c", "r1": "c",
        "back": "menu", "start": "menu", "guide": "", "l3": "", "r3": "",
    }  # fmt: skip


def test_a_pad_whose_arrows_are_buttons_plays(desk):
    window = desk()
    pad = Pad(window, MAPPED)
    x = window.piece_x
    pad.tap("left")
    assert window.piece_x == x - 1
    pad.tap("start")
    assert window.scene.title == "PAUSED"


def test_a_pad_with_no_mapping_is_read_by_its_numbers(desk):
    window = desk()
    pad = Pad(window, UNKNOWN)
    x = window.piece_x
    for value in (HAT_RIGHT, 0):
        pad.set("Hat", 0, value)
    assert window.piece_x == x + 1
    pad.tap(3)
    assert window.scene.game.players[0].pieces == 1
    pad.tap(9)
    assert window.scene.title == "PAUSED"


@pytest.mark.parametrize("kind", [MAPPED, UNKNOWN])
def test_a_stick_has_a_dead_zone_and_does_not_chatter(desk, kind):
    window = desk()
    pad = Pad(window, kind)
    seen = []
    for throw in (0, -0.3, -0.9, -0.45, -0.3, 0.9, 0):
        pad.set("Axis", 0, round(throw * 32767))
        seen.append("".join(place for _, place in held(window)))
    assert seen == ["", "", "left", "left", "", "right", ""]
    pad.set("Axis", 3, 32767)
    assert not held(window)


def test_pads_work_in_menus_take_the_last_seats_and_let_go_alone(desk):
    window = desk(game="")
    window.machine.arcade.overrides = {"blocks": {"players": 3}}
    last, middle = Pad(window, MAPPED), Pad(window, UNKNOWN)
    last.tap("a")
    assert window.machine.arcade.device.label(16, 1) == "F"
    last.tap("a")
    middle.tap(0)
    window.type("x")
    assert len(window.scene.game.players) == 3
    window.post(pygame.KEYDOWN, key=pygame.K_DOWN, scancode=pygame.KSCAN_DOWN)
    last.set("Button", BUTTONS.index("right"), 1)
    middle.set("Hat", 0, HAT_LEFT)
    assert held(window) == [(0, "down"), (1, "left"), (2, "right")]
    last.unplug()
    assert held(window) == [(0, "down"), (1, "left")]
    middle.set("Button", 0, 1)
    assert held(window) == [(0, "down"), (1, "a"), (1, "left")]
    middle.unplug()
    assert held(window) == [(0, "down")]
