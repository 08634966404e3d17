"""Gamepads, by SDL's mapping where it has one for the pad, and else by the commonest numbering."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from bytecade_sim.sdl import controller, pygame

_MAPPED_ROLES = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "c",
    pygame.CONTROLLER_BUTTON_Y: "drop",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "c",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "c",
    pygame.CONTROLLER_BUTTON_BACK: "menu",
    pygame.CONTROLLER_BUTTON_START: "menu",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
}
# The first four are under the thumb, and 6 to 9 are Start and Back.
_NUMBERED_ROLES = dict(enumerate("a b c drop c c menu menu menu menu".split()))
_ARROWS = (("left", "right"), ("up", "down"))
_FULL_THROW = 32768
_STICK_PRESS = 0.5
_STICK_RELEASE = 0.35


class Change(NamedTuple):
    pad: int
    part: Hashable
    """Which button, or which way of which stick or hat."""
    role: str
    down: bool


class Pads:
    def __init__(self) -> None:
        # By SDL's id. A pad keeps its rank while others come and go, and so its seat.
        self._ranks: dict[int, int] = {}
        self._open: dict[int, controller.Controller | pygame.joystick.JoystickType] = {}
        self._held: dict[tuple[int, Hashable], str] = {}

    def rank(self, pad: int) -> int:
        return self._ranks.get(pad, 0)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].quit()

    def changes(self, event: pygame.event.Event) -> Iterator[Change]:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug_in(event.device_index)
            return
        pad = getattr(event, "instance_id", -1)
        if pad not in self._open:
            return
        if event.type == pygame.JOYDEVICEREMOVED:
            for (owner, part), role in list(self._held.items()):
                if owner == pad:
                    yield from self._set(pad, part, role, False)
            self._open.pop(pad).quit()
        elif isinstance(self._open[pad], controller.Controller):
            # SDL sends the joystick's own events as well.
            yield from self._read_mapped(pad, event)
        else:
            yield from self._read_numbered(pad, event)

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
            if joystick.get_instance_id() not in self._open:
                mapped = controller.is_controller(index)
                pad = controller.Controller(index) if mapped else joystick
                taken = {self._ranks[other] for other in self._open}
                self._ranks[joystick.get_instance_id()] = min({*range(len(taken) + 1)} - taken)
                self._open[joystick.get_instance_id()] = pad
        except RuntimeError:
            # It has gone again, or may not be opened.
            return

    def _read_mapped(self, pad: int, event: pygame.event.Event) -> Iterator[Change]:
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            if role := _MAPPED_ROLES.get(event.button):
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                yield from self._set(pad, event.button, role, down)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            yield from self._tilt(pad, "stick", event.axis, event.value / _FULL_THROW)

    def _read_numbered(self, pad: int, event: pygame.event.Event) -> Iterator[Change]:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            if role := _NUMBERED_ROLES.get(event.button):
                yield from self._set(pad, event.button, role, event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYHATMOTION:
            yield from self._tilt(pad, "hat", 0, event.value[0])
            yield from self._tilt(pad, "hat", 1, -event.value[1])
        elif event.type == pygame.JOYAXISMOTION:
            yield from self._tilt(pad, "stick", event.axis, event.value)

    def _tilt(self, pad: int, kind: str, axis: int, value: float) -> Iterator[Change]:
        """Axes 0 and 1 are the left stick's, with a mapping or without."""
        for role, sign in zip(_ARROWS[axis] if axis < len(_ARROWS) else (), (-1, 1)):
            least = _STICK_RELEASE if (pad, (kind, role)) in self._held else _STICK_PRESS
            yield from self._set(pad, (kind, role), role, value * sign > least)

    def _set(self, pad: int, part: Hashable, role: str, down: bool) -> Iterator[Change]:
        if down != ((pad, part) in self._held):
            if down:
                self._held[pad, part] = role
            else:
                del self._held[pad, part]
            yield Change(pad, part, role, down)
