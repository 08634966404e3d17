"""Runs the real `code.py` on a virtual board, one frame at a time.

The firmware's loop never returns, so it has a thread of its own. The two threads take strict turns:
each `time.sleep` in the firmware moves the virtual clock on and hands control back.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType, SimpleNamespace
from typing import Any, Self

from bytecade_sim import blinka
from bytecade_sim.hardware import Hardware
from bytecade_sim.importer import Importer, code_py
from bytecade_sim.models import Model


class _PowerOff(BaseException):
    pass


class Machine:
    def __init__(
        self,
        model: Model,
        start: Callable[[Any], None] | None = None,
        save: Path | None = None,
        entropy: int | None = None,
        games: Iterable[Path] = (),
    ) -> None:
        """`start` is given the Arcade before its first frame. `entropy` seeds `os.urandom`.

        `games` are the files in `games/` on the drive.
        """
        self._scratch = TemporaryDirectory() if save is None and model.nvm == "file" else None
        if self._scratch is not None:
            save = Path(self._scratch.name, "save")
        self.hardware = Hardware(model, save, entropy)
        self.panel = self.hardware.panel
        self.arcade: Any = None
        self.running = True
        self._start = start
        blinka.forget_displays()
        self.importer = Importer(self.hardware.modules(self._sleep), {"print": self._print})
        self.importer.drive = {f"games/{path.name}": path for path in games}
        self.importer.modules["bytecade_start"] = SimpleNamespace(start=self._started)
        blinka.forget_displays()
        self._go = threading.Lock()
        self._done = threading.Lock()
        self._go.acquire()
        self._done.acquire()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def frame(self) -> None:
        """The first call boots the board. Each later one is a tick."""
        self.panel.new_frame()
        if self.running:
            self._go.release()
            self._done.acquire()
            blinka.forget_displays()

    def brightness(self) -> float:
        display = getattr(self.importer.modules.get("bytecade_firmware.display"), "current", None)
        return 1.0 if display is None else float(display.brightness)

    def close(self) -> None:
        if self.running:
            self.running = False
            # After Ctrl-C the firmware may still have its turn.
            if self._go.locked():
                self._go.release()
            self._thread.join()
        if self._scratch is not None:
            self._scratch.cleanup()

    def _run(self) -> None:
        try:
            self._wait_for_turn()
            self.importer.run(code_py(), ModuleType("__main__"))
        except _PowerOff:
            return
        except Exception as error:
            self.hardware.errors.append(error)
            self.hardware.console.append(repr(error))
        self.running = False
        self._done.release()

    def _wait_for_turn(self) -> None:
        if self.running:
            self._go.acquire()
        if not self.running:
            raise _PowerOff

    def _sleep(self, seconds: float) -> None:
        self.hardware.ms += round(seconds * 1000)
        if self._done.locked():
            self._done.release()
        self._wait_for_turn()

    def _started(self, arcade: Any) -> None:
        self.arcade = arcade
        if self._start is not None:
            self._start(arcade)

    def _print(self, *words: object) -> None:
        self.hardware.console.append(" ".join(map(str, words)))
