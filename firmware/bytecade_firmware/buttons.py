"""Buttons as a bit mask for each seat. `keypad` scans in the background, so no tap is missed."""

from __future__ import annotations

import board
import keypad

from bytecade_firmware.profile import button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_firmware.profile import Profile
    from bytecade_firmware.stick import Stick

# Longer than a switch bounces, and short beside a frame.
_SCAN_SECONDS = 0.006


class Buttons:
    def __init__(self, profile: Profile) -> None:
        keys = profile.keys
        self.pads = [0] * 4
        self._scanner: keypad.Keys | keypad.ShiftRegisterKeys
        if profile.shift_register:
            keys = tuple(sorted(keys, key=lambda key: key[1]))
            clock, data, latch = (getattr(board, name) for name in profile.shift_register)
            self._scanner = keypad.ShiftRegisterKeys(
                clock=clock,
                data=data,
                latch=latch,
                key_count=len(keys),
                value_when_pressed=True,
                interval=_SCAN_SECONDS,
            )
        else:
            pins = [getattr(board, key[1]) for key in keys]
            self._scanner = keypad.Keys(pins, value_when_pressed=False, interval=_SCAN_SECONDS)
        self._stick: Stick | None = None
        if profile.stick:
            from bytecade_firmware import stick

            self._stick = stick.Stick(profile.stick, self.pads)
        self._bits = [button(key[0]) for key in keys]
        self._seats = bytes([key[3] if len(key) > 3 else 0 for key in keys])
        self._events = self._scanner.events
        self._event = keypad.Event()
        self._waiting = False
        # For each key, the batch of events in which it last changed.
        self._batches = [0] * len(keys)
        self._batch = 0

    def poll(self) -> int:
        """Called once a tick. Returns the first seat's buttons."""
        if self._waiting or self._events.get_into(self._event):
            self._take_events()
        if self._stick is not None:
            self._stick.poll()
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
                self.pads[self._seats[key]] |= self._bits[key]
            else:
                self.pads[self._seats[key]] &= ~self._bits[key]
            self._waiting = self._events.get_into(event)
        if self._events.overflowed:
            # Releases may have been lost. After a reset the scanner reports held keys afresh.
            self._waiting = False
            self._events.clear()
            self._scanner.reset()
            self.ignore_held()
