"""Turns keys, clicks and gamepads into presses of the virtual board's own buttons."""

from collections.abc import Hashable
from typing import Any

from bytecade_sim import keys
from bytecade_sim.machine import Machine
from bytecade_sim.models import Button, Model
from bytecade_sim.sdl import pygame

# By a gamepad's button number. The first four are under the thumb, and 6 to 9 are Start and Back.
_PAD_ROLES = ("a", "b", "c", "drop", "c", "c", "menu", "menu", "menu", "menu")
_ARROWS = (("left", "right"), ("up", "down"))
_STICK_PRESS = 0.5
_STICK_RELEASE = 0.35


class Inputs:
    def __init__(self, model: Model, keymap: keys.Keys) -> None:
        self.machine: Machine
        self._model = model
        self._keymap = keymap
        # What is holding each button down. Several things may hold one.
        self._holding: dict[Hashable, Button] = {}
        self._pads: dict[int, Any] = {}

    def button(self, seat: int, role: str) -> Button | None:
        """A board with no drop button drops with Up, and Space should do the same."""
        for place in (role, "up") if role == "drop" else (role,):
            for button in self._model.buttons:
                if (button.seat, button.place) == (seat, place):
                    return button
        return None

    def key_name(self, seat: int, role: str) -> str:
        names = self._keymap.get((seat, role))
        return keys.shown(names[0]) if names else ""

    def hold(self, source: Hashable, button: Button | None) -> None:
        """With no button, `source` lets go."""
        old = self._holding.pop(source, None)
        if button is not None:
            self._holding[source] = button
        for changed in (old, button):
            if changed is not None:
                self.machine.hardware.set_button(changed, changed in self._holding.values())

    def release_all(self) -> None:
        for source in list(self._holding):
            self.hold(source, None)

    def pause(self) -> None:
        scene = getattr(self.machine.arcade, "scene", None)
        if scene is not None and hasattr(scene, "pause"):
            scene.pause()

    def handle(self, event: Any) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            for (seat, role), names in self._keymap.items():
                if event.key in map(keys.CODES.get, names):
                    self._set((event.key, seat, role), seat, role, event.type == pygame.KEYDOWN)
        elif event.type == pygame.JOYDEVICEADDED:
            pad = pygame.joystick.Joystick(event.device_index)
            self._pads[pad.get_instance_id()] = pad
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._pads.pop(event.instance_id, None)
            self.release_all()
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            if event.button < len(_PAD_ROLES):
                down = event.type == pygame.JOYBUTTONDOWN
                self._set_pad(event, event.button, _PAD_ROLES[event.button], down)
        elif event.type == pygame.JOYHATMOTION:
            for axis, value in enumerate((event.value[0], -event.value[1])):
                self._set_axis(event, "hat", axis, value)
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._set_axis(event, "stick", event.axis, event.value)

    def _set(self, source: Hashable, seat: int, role: str, down: bool) -> None:
        button = self.button(seat, role)
        if down and role == "menu" and button is None:
            self.pause()
        self.hold(source, button if down else None)

    def _set_axis(self, event: Any, kind: str, axis: int, value: float) -> None:
        for role, sign in zip(_ARROWS[axis], (-1, 1)):
            held = (event.instance_id, (kind, role)) in self._holding
            down = value * sign > (_STICK_RELEASE if held else _STICK_PRESS)
            if down != held:
                self._set_pad(event, (kind, role), role, down)

    def _set_pad(self, event: Any, part: Hashable, role: str, down: bool) -> None:
        """Gamepads take the last seats, and leave the first to the keyboard. Any works in menus."""
        people = getattr(getattr(self.machine.arcade, "scene", None), "people", 1)
        self._pads.setdefault(event.instance_id, None)
        seat = max(0, people - 1 - list(self._pads).index(event.instance_id))
        self._set((event.instance_id, part), 0 if role == "menu" else seat, role, down)
