"""Ends an owner's game that has stopped answering, on a Linux computer."""

from __future__ import annotations

import signal

from bytecade_firmware import at_exit

_PATIENCE_SECONDS = 8


class WatchDogTimeout(Exception):  # noqa: N818
    """Named as CircuitPython's is."""


def _bite(number: int, frame: object) -> None:
    raise WatchDogTimeout


class Watchdog:
    def __init__(self) -> None:
        self.is_watching = False
        self.timer = self
        signal.signal(signal.SIGALRM, _bite)
        at_exit.append(self.stand_down)

    def watch(self, game: str) -> bool:
        self.is_watching = True
        self.feed()
        return True

    def feed(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, _PATIENCE_SECONDS)

    def stand_down(self) -> None:
        self.is_watching = False
        signal.setitimer(signal.ITIMER_REAL, 0)

    def restart_for_memory(self) -> None:
        """A computer's collector lets go of a game, so a restart would gain nothing."""
