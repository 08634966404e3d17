"""One virtual board: its wiring, its clock, and the built-in modules that reach them."""

from __future__ import annotations

import array
import binascii
import os
import struct
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace as Module
from typing import Any, Protocol

from bytecade_sim import blinka, keypad, nvm, pins, sound
from bytecade_sim.models import Button, Model
from bytecade_sim.panel import Panel, TurnedPanel
from bytecade_sim.portable import synthio

_WRAP = 1 << 29
# `supervisor.ticks_ms` first wraps this long after power-up.
_FIRST_WRAP_MS = 65536
_STICK_CENTRE = 32768
_STICK_THROW = 30000


class Cable(Protocol):
    def send(self, data: bytes) -> None: ...
    def receive(self) -> bytes: ...


class Hardware:
    def __init__(self, model: Model, save: Path | None, entropy: int | None) -> None:
        if save == Path(os.devnull) and model.nvm != "file":
            save = None
        save = save and nvm.save_path(save)
        self.model = model
        self._ms = 0
        self.pressed: set[Button] = set()
        self.stick = [_STICK_CENTRE, _STICK_CENTRE]
        self.battery_millivolts = 3900
        self.cable: Cable | None = None
        self.voice: sound.Voice | None = None
        self.scanners: list[keypad.Scanner] = []
        self.nvm = nvm.Nvm(model.nvm, save) if model.nvm in nvm.KINDS else None
        if self.nvm is not None:
            self.nvm.on_write = lambda start, data: self.stall()
        # Bursts of noise that the speaker has made.
        self.crackles = 0
        self.console: list[str] = []
        self.errors: list[BaseException] = []
        self._save = save
        self._random = Random(entropy)
        self.pins: dict[str, pins.Pin] = {}
        chip: dict[str, pins.Pin] = {}
        for name, pin in (pair.split("=") for pair in model.pins.split()):
            self.pins[name] = chip.setdefault(pin, pins.Pin(pin.rstrip("!"), self, pin[-1] == "!"))
        hat = model.hat
        # Adafruit's driver starts the controller half a turn round.
        self.panel = Panel(model.size, (180 + hat.rotation) % 360 if hat else None)
        if model.turn:
            self.panel = TurnedPanel(model.size, model.turn)
        if hat:
            select = self.pins[hat.select] if hat.select else pins.Pin("CS", self, in_use=True)
            clock, mosi, command = (self.pins[n] for n in (hat.clock, hat.mosi, hat.command))
            self.display_pins = [clock, mosi, select, command]
        else:
            self.display_pins = [pins.Pin(name, self) for name in ("SCK", "MOSI", "CS", "DC")]

    @property
    def ms(self) -> int:
        return self._ms

    @ms.setter
    def ms(self, ms: int) -> None:
        if isinstance(self.voice, sound.SampleOut) and self.voice.source is not None:
            self.voice.source.advance(ms - self._ms)
        self._ms = ms

    def set_button(self, button: Button, down: bool) -> None:
        (self.pressed.add if down else self.pressed.discard)(button)
        if self.model.stick and button.place in ("left", "right", "up", "down"):
            held = {button.place for button in self.pressed}
            for axis, (low, high) in enumerate((("left", "right"), ("up", "down"))):
                self.stick[axis] = _STICK_CENTRE + _STICK_THROW * ((high in held) - (low in held))
        for scanner in self.scanners:
            scanner.scan()

    def tones(self) -> list[tuple[float, float]]:
        enable = self.pins.get(self.model.speaker_enable)
        return self.voice.tones() if self.voice and (enable is None or enable.level) else []

    def tone(self) -> tuple[float, float]:
        """The highest that is sounding."""
        return max(self.tones(), default=sound.SILENCE)

    def modules(self, sleep: Callable[[float], None]) -> dict[str, Any]:
        """Everything built in that this board has. The importer adds `sys.modules`."""
        version = self.model.mpy_version
        # The second byte is the revision, which matters only to machine code.
        implementation = Module() if version is None else Module(_mpy=3 << 8 | version)
        every: dict[str, Any] = blinka.MODULES | {
            "__future__": __import__("__future__"),
            "analogio": Module(AnalogIn=pins.AnalogIn),
            "array": array,
            "audiobusio": Module(I2SOut=sound.SampleOut),
            "audioio": Module(AudioOut=sound.AudioOut),
            "binascii": binascii,
            "board": self._board(),
            "busio": Module(SPI=pins.SPI, UART=pins.UART),
            "digitalio": Module(DigitalInOut=pins.DigitalInOut),
            # A desktop's figures for memory would say nothing about a board's.
            "gc": Module(collect=self.stall),
            "keypad": Module(
                Event=keypad.Event, Keys=keypad.Keys, ShiftRegisterKeys=keypad.ShiftRegisterKeys
            ),
            "microcontroller": Module() if self.model.nvm == "file" else Module(nvm=self.nvm),
            "os": self._os(),
            "pwmio": Module(PWMOut=sound.PWMOut),
            "rp2pio": Module(StateMachine=sound.StateMachine),
            "struct": struct,
            "supervisor": Module(ticks_ms=lambda: (self.ms - _FIRST_WRAP_MS) % _WRAP),
            "synthio": Module(
                Envelope=synthio.Envelope,
                Note=synthio.Note,
                Synthesizer=partial(synthio.Synthesizer, max_polyphony=self.model.polyphony),
            ),
            "sys": Module(implementation=implementation),
            "time": Module(sleep=sleep, monotonic_ns=lambda: self.ms * 1_000_000),
            "traceback": Module(
                format_exception=traceback.format_exception, print_exception=self._print_exception
            ),
        }
        return {name: every[name] for name in self.model.modules.split() if name in every}

    def stall(self) -> None:
        """CircuitPython 9 on an RP2 plays on past the end of a buffer that it could not refill.

        A write to flash stalls it, and so does a collection, which follows every import.
        """
        if self.model.nvm == "rp2" and isinstance(self.voice, sound.SampleOut):
            self.crackles += self.voice.source is not None

    def _board(self) -> Module:
        model = self.model
        board = Module(board_id=model.board_id, **self.pins)
        if not model.hat:
            board.DISPLAY = blinka.built_in_display(self.display_pins, model)
        for name, pin in model.ready_audio.items():
            self.pins[pin].in_use = False
            setattr(board, name, sound.SampleOut(self.pins[pin]))
        return board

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
