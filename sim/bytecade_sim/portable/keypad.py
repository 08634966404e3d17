"""CircuitPython's `keypad`: a bounded queue of changes, filled as buttons are pressed."""

from __future__ import annotations

from bytecade_sim.portable.ring import Ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade_sim.models import Button
    from bytecade_sim.portable.pins import Pin


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number = key_number
        self.pressed = pressed


class EventQueue:
    def __init__(self, size: int) -> None:
        self.overflowed = False
        self._events = Ring(size)

    def add(self, key_number: int, pressed: int) -> None:
        if not self._events.put(key_number << 1 | pressed):
            self.overflowed = True

    def get_into(self, event: Event) -> bool:
        if not self._events.count:
            return False
        code = self._events.take()
        event.key_number = code >> 1
        event.pressed = code & 1 == 1
        return True

    def clear(self) -> None:
        self._events.count = 0
        self.overflowed = False


class Scanner:
    def __init__(
        self, pin: Pin, buttons: Sequence[Button | None], inverted: bool, max_events: int
    ) -> None:
        self.events = EventQueue(max_events)
        self._circuit = pin.circuit
        self._buttons = buttons
        self._inverted = inverted
        self._deaf = False
        self._circuit.scanners.append(self)
        self._pressed = [False] * len(buttons)
        self.scan()

    def reset(self) -> None:
        for number in range(len(self._pressed)):
            self._pressed[number] = False
        # Blinka's makes the last scan and this one a single list, which never differs from itself.
        self._deaf = self._circuit.model.on_blinka
        self.scan()

    def scan(self) -> None:
        if self._deaf:
            return
        for number in range(len(self._buttons)):
            pressed = (self._buttons[number] in self._circuit.pressed) != self._inverted
            if pressed != self._pressed[number]:
                self.change(number, pressed)

    def change(self, key_number: int, pressed: int) -> None:
        self._pressed[key_number] = bool(pressed)
        self.events.add(key_number, pressed)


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
        circuit = pins[0].circuit
        wired = {circuit.pins[b.pin]: b for b in circuit.model.buttons if b.pin}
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
        model = clock.circuit.model
        pins = [pin.claim() for pin in (clock, data, latch)]
        buttons: list[Button | None] = []
        if pins == [clock.circuit.pins[name] for name in model.shift_register]:
            buttons += model.buttons[: 4 if model.stick else 8]
        buttons = (buttons + [None] * key_count)[:key_count]
        super().__init__(clock, buttons, not value_when_pressed, max_events)
