"""The frame loop: as many ticks as the clock says are due, then one drawing."""

from __future__ import annotations

import gc
import time

from bytecade import TICKS_PER_SECOND
from bytecade._marks import IN_PLAY, belongs_to

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from bytecade.shell.arcade import Arcade
    from bytecade_firmware.device import Device

WRAP = (1 << 29) - 1

try:
    from supervisor import ticks_ms as ticks_ms
except ImportError:

    def ticks_ms() -> int:
        return time.monotonic_ns() // 1_000_000 & WRAP


# After a longer stall than this the game skips time, rather than run on unseen.
_LONGEST_MS = 500
# A speaker with buffers sounds a note only if it is there when one is made, every 11.6 ms.
_SHORTEST_NOTE_MS = 13
_MOST_SOUND_TICKS = 30
# Made once, because a float is allocated on some Pythons.
_NAPS = [ms / 1000 for ms in range(18)]
# Made once too: when memory has run out, there is none to make a tuple with.
_FAULTS = (Exception, SystemExit)


class Loop:
    def __init__(self, device: Device, arcade: Arcade, clock: Callable[[], int]) -> None:
        self._device = device
        self._buttons = device.buttons
        self._arcade = arcade
        self._clock = clock
        self._last_ms = clock()
        # Game time that is due, in thousandths of a tick.
        self._owed = 0
        # Ticks that the sequencer has yet to take, and when it last changed a note.
        self._sound_ticks = 0
        self._note_ms = self._last_ms - _SHORTEST_NOTE_MS & WRAP

    def run(self) -> None:
        while True:
            time.sleep(_NAPS[self.frame()])

    def frame(self) -> int:
        """Returns the milliseconds until the next tick."""
        arcade = self._arcade
        now = self._clock()
        passed = now - self._last_ms & WRAP
        self._last_ms = now
        owed = self._owed + (passed if passed < _LONGEST_MS else _LONGEST_MS) * TICKS_PER_SECOND
        try:
            while owed >= 1000:
                owed -= 1000
                arcade.scene.tick(self._buttons.poll())
                self._sound_ticks += 1
            self._step_sound()
            changed_scene = False
            for wants_room in self._quietly(arcade.scene.draw()):
                changed_scene = True
                # From here, because each deeper call has unused words on the stacks. What an
                # earlier call left in those would pass for a pointer, and keep old code alive.
                if wants_room:
                    gc.collect()
        except _FAULTS as error:
            arcade.rescue(error)
            changed_scene = True
        if changed_scene:
            self._last_ms = now = self._clock()
            owed = self._sound_ticks = 0
        self._owed = owed
        watchdog = self._device.watchdog
        if watchdog is not None and watchdog.is_watching:
            if arcade.guest:
                watchdog.timer.feed()
            else:
                watchdog.stand_down()
        spent = self._clock() - now & WRAP
        if spent > self._device.slowest_ms:
            self._device.slowest_ms = spent
        nap = (999 + TICKS_PER_SECOND - owed) // TICKS_PER_SECOND - spent
        return nap if nap > 0 else 0

    def _step_sound(self) -> None:
        """After a slow frame, it catches up only as fast as lets each note be heard."""
        while self._sound_ticks and self._clock() - self._note_ms & WRAP >= _SHORTEST_NOTE_MS:
            self._sound_ticks -= 1
            if self._arcade.sound.tick():
                self._note_ms = self._clock()
        if self._sound_ticks > _MOST_SOUND_TICKS:
            self._sound_ticks = _MOST_SOUND_TICKS

    def _quietly(self, steps: Iterable[bool] | None) -> Iterable[bool]:
        """A change of scene loads, collects and saves, and nothing feeds the speaker meanwhile."""
        if steps and self._device.speaker is not None:
            self._device.speaker.stop()
        return steps or ()
