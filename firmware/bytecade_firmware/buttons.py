"""Buttons as a bit mask for each seat. `keypad` scans in the background, so no tap is missed."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, cold

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    import keypad

    from bytecade_firmware.stick import Stick


class Buttons:
    @cold("boot")
    def __init__(
        self, scanner: keypad.Keys, event: keypad.Event, bits: list[int], seats: bytes
    ) -> None:
        """`bits` and `seats` say what each of the scanner's keys is."""
        self.pads = [0] * 4
        self.bits = bits
        self.seats = seats
        self.stick: Stick | None = None
        # Held so that it is not collected.
        self._scanner = scanner
        self._events = scanner.events
        self._event = event
        self._waiting = False
        # For each key, the batch of events in which it last changed.
        self._batches = [0] * len(bits)
        self._batch = 0

    def poll(self) -> int:
        """Called once a tick. Returns the first seat's buttons."""
        if self._waiting or self._events.get_into(self._event):
            self._take_events()
        if self.stick is not None:
            self.stick.poll()
        return self.pads[0]

    def ignore_held(self) -> None:
        for seat in range(len(self.pads)):
            self.pads[seat] = 0

    def _take_events(self) -> None:
        """A key changes at most once a tick, so a tap shorter than a frame is still seen."""
        event = self._event
        self._batch = batch = self._batch % 1_000_000 + 1
        self._waiting = True
        while self._waiting and self._batches[event.key_number] != batch:
            key = event.key_number
            self._batches[key] = batch
            if event.pressed:
                self.pads[self.seats[key]] |= self.bits[key]
            else:
                self.pads[self.seats[key]] &= ~self.bits[key]
            self._waiting = self._events.get_into(event)
        if self._events.overflowed:
            # Releases may have been lost. The scanner is not reset: Blinka's never recovers.
            self._waiting = False
            self._events.clear()
            self.ignore_held()
