"""Runs a board's drive through the firmware's own entry points, a tick at a time.

A page can have only one MicroPython, so a change of board is a soft reset of it.
"""

from __future__ import annotations

import json
import os
import sys

from bytecade_tools.web.host.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_sim.portable.synthio import Tone
    from bytecade_tools.web.host.page import Hardware

_SCREEN = "/host/screen"
_ARRAYS = "lib/bytecade_firmware/arrays.mpy"
_SILENCE = (0.0, 0.0)
_PATH = list(sys.path)
_mounted: list[str] = []


def unpack(text: str) -> dict[str, bytes]:
    return {path: bytes.fromhex(data) for path, data in json.loads(text).items()}


def _mount(files: dict[str, bytes]) -> None:
    while _mounted:
        os.remove(_mounted.pop())
    with open("/host/arrays.mpy", "rb") as file:
        files[_ARRAYS] = file.read()
    for path, data in files.items():
        folder = "/"
        for part in path.split("/")[:-1]:
            if part not in os.listdir(folder):
                os.mkdir(folder + part)
            folder += part + "/"
        with open("/" + path, "wb") as new:
            # MicroPython reads the same format as CircuitPython, but for this letter.
            new.write(b"M" + data[1:] if path.endswith(".mpy") else data)
        _mounted.append("/" + path)


def _reset(board: Board) -> None:
    for name in list(sys.modules):
        if not name.startswith("bytecade_tools"):
            del sys.modules[name]
    sys.path[:] = _PATH
    sys.modules.update(board.modules())  # type: ignore[arg-type]


class Machine:
    def __init__(self, description: str, drive: str, hardware: Hardware) -> None:
        self._hardware = hardware
        self._board = board = Board(json.loads(description), hardware)
        self._tones: dict[int, Tone] = {}
        _mount(unpack(drive))
        _reset(board)
        from bytecade_firmware.main import Arcade, Loop, open_device  # type: ignore[attr-defined]

        device = open_device()
        self._arcade = Arcade(device)
        self._loop = Loop(device, self._arcade, board.ticks_ms)

    def start(self, game: str, demo: bool, seed: int) -> None:
        """Before the first tick. A negative seed leaves it to chance."""
        if seed >= 0:
            self._arcade.seed = seed
        self._arcade.start(game, demo)

    def press(self, button: int, down: bool) -> None:
        self._board.set_button(self._board.model.buttons[button], down)

    def run(self, ticks: int) -> int:
        """Puts the rows that changed in a file for the page. Returns the first's number, or -1."""
        if self._board.nvm is not None:
            self._board.nvm.forget()
        for _ in range(ticks):
            self._board.advance(self._loop.frame())
            self._sound(self._board.voices())
        top, rows = self._board.display.take_changes()
        if not rows:
            return -1
        with open(_SCREEN, "wb") as file:
            file.write(rows)
        return top

    def pause(self) -> None:
        if pause := getattr(self._arcade.scene, "pause", None):
            pause()

    def keep(self) -> str:
        """Save as if switching off, though play may go on. Returns what to tell the player."""
        if self._board.nvm is None:
            return ""
        self._board.nvm.forget()
        try:
            return self._arcade.switch_off()
        except OSError:
            # The page knows already, since it was the one to refuse.
            return ""

    def _sound(self, tones: list[Tone]) -> None:
        for voice in range(max(len(tones), len(self._tones))):
            tone = tones[voice] if voice < len(tones) and tones[voice][1] else _SILENCE
            if tone != self._tones.get(voice):
                self._tones[voice] = tone
                self._hardware.tone(voice, *tone)
