"""Turns keys, clicks and gamepads into presses of the virtual board's own buttons."""

from collections.abc import Collection, Hashable

from bytecade_sim.keyboard import Keyboard
from bytecade_sim.keys import Keys
from bytecade_sim.machine import Machine
from bytecade_sim.models import Button, Model
from bytecade_sim.pads import Pads
from bytecade_sim.sdl import pygame


class Inputs:
    def __init__(self, model: Model, keymap: Keys) -> None:
        self.machine: Machine
        self.keyboard = Keyboard(keymap)
        self.pads = Pads()
        self._model = model
        self._keymap = keymap
        # What is holding each button down. Several things may hold one.
        self._holding: dict[Hashable, Button] = {}

    def button(self, seat: int, role: str) -> Button | None:
        """A board with no drop button drops with Up, and Space should do the same."""
        for place in (role, "up") if role == "drop" else (role,):
            for button in self._model.buttons:
                if (button.seat, button.place) == (seat, place):
                    return button
        return None

    def key_name(self, seat: int, role: str) -> str:
        return self.keyboard.label(seat, role)

    def key_faults(self, reserved: Collection[int]) -> list[str]:
        """Pause counts on any board, as the window does it for one with no such button."""
        jobs = [job for job in self._keymap if self.button(*job) or job == (0, "menu")]
        return self.keyboard.faults(jobs, reserved)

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

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            for seat, role in self.keyboard.jobs(event.key, event.scancode):
                self._set((event.scancode, seat, role), seat, role, event.type == pygame.KEYDOWN)
        elif event.type == pygame.KEYMAPCHANGED:
            # A key that is down may have another job by the time that it comes up.
            self.release_all()
            self.keyboard = Keyboard(self._keymap)
        else:
            for pad, part, role, down in self.pads.changes(event):
                self._set((pad, part), 0 if role == "menu" else self._seat_of(pad), role, down)

    def _set(self, source: Hashable, seat: int, role: str, down: bool) -> None:
        button = self.button(seat, role)
        if down and role == "menu" and button is None:
            self.pause()
        self.hold(source, button if down else None)

    def _seat_of(self, pad: int) -> int:
        """Gamepads take the last seats, and leave the first to the keyboard. Any works in menus."""
        people: int = getattr(getattr(self.machine.arcade, "scene", None), "people", 1)
        return max(0, people - 1 - self.pads.rank(pad))
