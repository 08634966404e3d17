"""Runs the real `code.py` on a virtual board, one frame at a time.

The firmware's loop never returns, so it runs in a greenlet: each `time.sleep` in the firmware moves
the virtual clock on and hands control back. A thread would spend more on its turns than on a frame.
"""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, Self

from greenlet import GreenletExit, getcurrent, greenlet

from bytecade_sim import blinka
from bytecade_sim.cartridge.games_folder import GamesFolder
from bytecade_sim.hardware import Hardware
from bytecade_sim.importer import Importer, code_py
from bytecade_sim.models import Model


class _Firmware(greenlet):
    interrupted = False


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Ctrl-C waits for the frame's end, so that a game can be saved whole. A second does not."""
    running = getcurrent()
    if not isinstance(running, _Firmware) or running.interrupted:
        raise KeyboardInterrupt
    running.interrupted = True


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

        `games` are the files and folders of those that are in `games/` on the drive.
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
        self.importer.games = GamesFolder(games)
        self.importer.modules["bytecade_start"] = SimpleNamespace(start=self._started)
        blinka.forget_displays()
        self._firmware = _Firmware(self._run)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            # Only the main thread may do this, and only it is interrupted.
            with suppress(ValueError):
                signal.signal(signal.SIGINT, _interrupt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def frame(self) -> None:
        """The first call boots the board. Each later one is a tick."""
        self.panel.new_frame()
        if self.running:
            self._firmware.parent = getcurrent()
            self.hardware.watchdog.time_frame(True)
            self._firmware.switch()
            self.hardware.watchdog.time_frame(False)
            blinka.forget_displays()
            if self._firmware.interrupted:
                self._firmware.interrupted = False
                raise KeyboardInterrupt

    def brightness(self) -> float:
        display = getattr(self.importer.modules.get("bytecade_firmware.display"), "current", None)
        return 1.0 if display is None else float(display.brightness)

    def close(self) -> None:
        if self.running:
            self.running = False
            self._firmware.parent = getcurrent()
            self._firmware.throw()
        self.hardware.watchdog.close()
        if self._scratch is not None:
            self._scratch.cleanup()

    def _run(self) -> None:
        try:
            self.importer.run(code_py(), ModuleType("__main__"))
        except Exception as error:
            self.hardware.errors.append(error)
            self.hardware.console.append(repr(error))
        except KeyboardInterrupt as error:
            self.hardware.errors.append(error)
            raise
        finally:
            self.running = False

    def _sleep(self, seconds: float) -> None:
        self.hardware.ms += round(seconds * 1000)
        if not self.running or self._firmware.parent is None:
            raise GreenletExit
        self._firmware.parent.switch()

    def _started(self, arcade: Any) -> None:
        self.arcade = arcade
        if self._start is not None:
            self._start(arcade)

    def _print(self, *words: object) -> None:
        self.hardware.console.append(" ".join(map(str, words)))
