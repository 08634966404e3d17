"""CircuitPython's `keypad`: a bounded queue of changes, filled as buttons are pressed."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from bytecade_sim.models import Button
from bytecade_sim.pins import Pin


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number = key_number
        self.pressed = pressed


class EventQueue:
    def __init__(self, size: int) -> None:
        self.overflowed = False
        self._size = size
        self._events: deque[Event] = deque()

    def add(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        if not self._events:
            return False
        vars(event).update(vars(self._events.popleft()))
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False


class Scanner:
    def __init__(
        self, pin: Pin, buttons: Sequence[Button | None], inverted: bool, max_events: int
    ) -> None:
        self.events = EventQueue(max_events)
        self._hardware = pin.hardware
        self._buttons = buttons
        self._inverted = inverted
        self._deaf = False
        self._hardware.scanners.append(self)
        self._pressed = [False] * len(buttons)
        self.scan()

    def reset(self) -> None:
        self._pressed = [False] * len(self._buttons)
        # Blinka's makes the last scan and this one a single list, which never differs from itself.
        self._deaf = self._hardware.model.on_blinka
        self.scan()

    def scan(self) -> None:
        if self._deaf:
            return
        for number, button in enumerate(self._buttons):
            pressed = (button in self._hardware.pressed) != self._inverted
            if pressed != self._pressed[number]:
                self._pressed[number] = pressed
                self.events.add(Event(number, pressed))


class Keys(Scanner):
    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        hardware = pins[0].hardware
        wired = {hardware.pins[b.pin]: b for b in hardware.model.buttons if b.pin}
        buttons = [wired.get(pin.claim()) for pin in pins]
        super().__init__(pins[0], buttons, value_when_pressed, max_events)


class ShiftRegisterKeys(Scanner):
    def __init__(
        self,
        *,
        clock: Pin,
        data: Pin,
        latch: Pin,
        key_count: int,
        value_when_pressed: bool,
        interval: float = 0.02,
        max_events: int = 64,
    ) -> None:
        model = clock.hardware.model
        pins = [pin.claim() for pin in (clock, data, latch)]
        buttons: list[Button | None] = []
        if pins == [clock.hardware.pins[name] for name in model.shift_register]:
            buttons += model.buttons[: 4 if model.stick else 8]
        buttons = (buttons + [None] * key_count)[:key_count]
        super().__init__(clock, buttons, not value_when_pressed, max_events)
