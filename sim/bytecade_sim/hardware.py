"""A virtual board on the desktop: its circuit, with Blinka's display stack and a file for nvm."""

from __future__ import annotations

import array
import binascii
import os
import struct
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import SimpleNamespace as Module
from typing import TYPE_CHECKING, Any

from bytecade_sim import blinka, nvm, watchdog
from bytecade_sim.models import Model
from bytecade_sim.panel import Panel, TurnedPanel
from bytecade_sim.portable.circuit import Circuit
from bytecade_sim.portable.pins import Pin
from bytecade_sim.portable.uart import UART
from bytecade_sim.spi import SPI

if TYPE_CHECKING:
    from bytecade_sim.portable.synthio import Tone

_SLEEP_MEMORY_BYTES = 256
_RESETS = Module(POWER_ON="power on", WATCHDOG="watchdog", UNKNOWN="unknown")


class Hardware(Circuit):
    def __init__(self, model: Model, save: Path | None, entropy: int | None) -> None:
        super().__init__(model)
        if save == Path(os.devnull) and model.nvm != "file":
            save = None
        save = save and nvm.save_path(save)
        self.nvm = nvm.Nvm(model.nvm, save) if model.nvm in nvm.KINDS else None
        if self.nvm is not None:
            self.nvm.on_write = lambda start, data: self.stall()
        self.watchdog = watchdog.WatchDogTimer()
        # What a reset leaves, and what it is known to have been.
        self.sleep_memory = bytearray(_SLEEP_MEMORY_BYTES)
        self.cpu = Module(reset_reason=_RESETS.POWER_ON)
        self.console: list[str] = []
        self.errors: list[BaseException] = []
        self._save = save
        self._random = Random(entropy)
        hat = model.hat
        # Adafruit's driver starts the controller half a turn round.
        self.panel = Panel(model.size, (180 + hat.rotation) % 360 if hat else None, model.madctl)
        if model.turn:
            self.panel = TurnedPanel(model.size, model.turn)
        if hat:
            select = self.pins[hat.select] if hat.select else Pin("CS", self, in_use=True)
            clock, mosi, command = (self.pins[n] for n in (hat.clock, hat.mosi, hat.command))
            self.display_pins = [clock, mosi, select, command]
        else:
            self.display_pins = [Pin(name, self) for name in ("SCK", "MOSI", "CS", "DC")]

    def tones(self) -> list[Tone]:
        """Those that are sounding."""
        return [tone for tone in self.voices() if tone[1]]

    def tone(self) -> Tone:
        """The highest of them."""
        return max(self.tones(), default=(0.0, 0.0))

    def modules(self, sleep: Callable[[float], None]) -> dict[str, Any]:
        """Everything built in that this board has. The importer adds `sys.modules`."""
        model = self.model
        version = model.mpy_version
        # The second byte is the revision, which matters only to machine code.
        implementation = Module() if version is None else Module(_mpy=3 << 8 | version)
        chip = Module(nvm=self.nvm, watchdog=self.watchdog, cpu=self.cpu, ResetReason=_RESETS)
        more = blinka.MODULES | {
            "alarm": Module(sleep_memory=self.sleep_memory),
            "watchdog": watchdog,
            "__future__": __import__("__future__"),
            "array": array,
            "binascii": binascii,
            "busio": Module(SPI=SPI, UART=UART),
            # A desktop's figures for memory would say nothing about a board's.
            "gc": Module(collect=self.stall),
            "microcontroller": Module() if model.nvm == "file" else chip,
            "os": self._os(),
            "struct": struct,
            "sys": Module(implementation=implementation, platform=model.platform),
            "time": Module(sleep=sleep, monotonic_ns=lambda: self.ms * 1_000_000),
            "traceback": Module(
                format_exception=traceback.format_exception, print_exception=self._print_exception
            ),
        }
        return self.built_in(None if model.hat else blinka.built_in_display(self), more)

    def _os(self) -> Module:
        module = Module(urandom=self._random.randbytes)
        if self.model.nvm == "file":
            if self._save is None:
                raise ValueError("this board saves to a file, and needs one")
            self._save.parent.mkdir(parents=True, exist_ok=True)
            module.path = Module(expanduser=lambda path: str(self._save))
            for name in ("fsync", "getpid", "remove", "replace"):
                setattr(module, name, getattr(os, name))
        return module

    def _print_exception(self, error: BaseException) -> None:
        self.errors.append(error)
        self.console.append("".join(traceback.format_exception(error)).rstrip())
