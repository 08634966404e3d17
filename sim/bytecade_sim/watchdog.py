"""`microcontroller.watchdog` on the desktop. It raises as an ESP32's does, which gives a line."""

import ctypes
import threading
import time
from enum import Enum

# A computer does in this part of the time all that a board could in the whole of it.
_HASTE = 0.25
_POLL_SECONDS = 0.05


class WatchDogMode(Enum):
    RAISE = 1
    RESET = 2


class WatchDogTimeout(Exception):  # noqa: N818
    pass


class WatchDogTimer:
    def __init__(self) -> None:
        self.mode: WatchDogMode | None = None
        self.timeout = 0.0
        self.can_raise = True
        self._frame_began: float | None = None
        self._watcher: threading.Thread | None = None

    def __setattr__(self, name: str, value: object) -> None:
        if value is WatchDogMode.RAISE and not self.can_raise:
            raise NotImplementedError
        super().__setattr__(name, value)
        if value is WatchDogMode.RAISE and not (self._watcher and self._watcher.is_alive()):
            self._watcher = threading.Thread(target=self._watch, args=[threading.get_ident()])
            self._watcher.daemon = True
            self._watcher.start()

    def feed(self) -> None:
        self.time_frame(True)

    def time_frame(self, is_running: bool) -> None:
        """In the processor's time, so that waiting at a breakpoint does not count."""
        self._frame_began = time.process_time() if is_running else None

    def _watch(self, thread: int) -> None:
        while self.timeout:
            time.sleep(_POLL_SECONDS)
            began = self._frame_began
            is_late = began is not None and time.process_time() - began > self.timeout * _HASTE
            if is_late and self.timeout and self.mode is WatchDogMode.RAISE:
                self.mode = None
                exception = ctypes.py_object(WatchDogTimeout)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception)

    def close(self) -> None:
        self.timeout = 0
