"""Ends an owner's game that has stopped answering, or has left no heap to go on with."""

from __future__ import annotations

import microcontroller
import supervisor
from watchdog import WatchDogMode

from bytecade.shell.runaways import FILLED_THE_HEAP, FROZE
from bytecade_firmware import at_exit
from bytecade_firmware.last_note import MAGIC, WHY_AT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The most that an RP2040 allows. Compiling a large game takes a board a few seconds.
_PATIENCE_SECONDS = 8


class Watchdog:
    def __init__(self) -> None:
        self.is_watching = False
        self.timer: Any = microcontroller.watchdog
        self._note: Any = bytearray(len(MAGIC) + 1)
        self._is_lasting = False
        try:
            from alarm import sleep_memory

            self._note, self._is_lasting = sleep_memory, True
        except ImportError:
            pass
        at_exit.append(self.stand_down)

    def watch(self, game: str) -> bool:
        """Returns whether the next start would know the game's name."""
        note = MAGIC + bytes((FROZE,)) + game.encode() + b"\n"
        self._note[: len(note)] = note
        self.timer.mode = None
        self.timer.timeout = _PATIENCE_SECONDS
        try:
            # The better way, since an exception has the line that was running.
            self.timer.mode = WatchDogMode.RAISE
        except NotImplementedError:
            self.timer.mode = WatchDogMode.RESET
        self.is_watching = True
        return self._is_lasting or self.timer.mode is WatchDogMode.RAISE

    def stand_down(self) -> None:
        self.is_watching = False
        self.timer.mode = None
        if self._note[WHY_AT] == FROZE:
            self._note[0] = 0

    def restart_for_memory(self) -> None:
        """It allocates nothing. The game is the last that was watched."""
        self._note[0] = MAGIC[0]
        self._note[WHY_AT] = FILLED_THE_HEAP
        if not self._is_lasting:
            # The next start would know of nothing but the watchdog's own reset.
            self.timer.timeout = 1
            self.timer.mode = WatchDogMode.RESET
        else:
            supervisor.reload()
        # Either takes a moment.
        while True:
            pass
