"""Runs the drive that is in MicroPython's file system through the firmware's own entry points."""

from __future__ import annotations

import json
import sys

from bytecade_tools.web.host.board import Board
from bytecade_tools.web.host.drawing import Frames
from bytecade_tools.web.host.rehearsal import rehearse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SCREEN = "/host/screen"


def _fit_to_the_page(profile: Any, labels: dict[str, str] | None) -> None:
    """A page has no cable. With `labels`, by seat and role, it has only those keys."""
    profile.LINK = None
    if labels is not None:
        profile.KEYS = [
            (role, pin, labels[f"{seat} {role}"], seat)
            for role, pin, _, seat in profile.KEYS
            if f"{seat} {role}" in labels
        ]


class Machine:
    def __init__(self, description: str, labels: str, stored: str) -> None:
        facts = json.loads(description)
        self._board = board = Board(facts)
        self.load(stored)
        sys.modules.update(board.modules())  # type: ignore[arg-type]
        __import__(facts["profile"])
        _fit_to_the_page(sys.modules[facts["profile"]], json.loads(labels))
        from bytecade_firmware.main import Arcade, Loop, open_device  # type: ignore[attr-defined]

        device = open_device()
        device.pixels = Frames  # type: ignore[method-assign]
        self._arcade = Arcade(device)
        self._loop = Loop(device, self._arcade, board.ticks_ms)
        self._unsaved: str | None = None
        self._parting: str | None = None
        self._typed_in: object = None

    def start(self, game: str, demo: bool, seed: int, waits: bool) -> None:
        """Before the first tick. A negative seed leaves it to chance."""
        if seed >= 0:
            self._arcade.seed = seed
        self._arcade.waits_for_people = waits
        self._arcade.start(game, demo)

    def load(self, stored: str) -> None:
        if self._board.nvm is not None:
            self._board.nvm.replace(stored)

    def press(self, button: int, down: bool) -> None:
        self._board.set_button(self._board.model.buttons[button], down)

    def type(self, letter: str) -> None:
        if take := getattr(self._arcade.scene, "type_letter", None):
            take(letter.encode())

    def run(self, ticks: int, has_keyboard: bool) -> None:
        for _ in range(ticks):
            self._board.advance(self._loop.frame())
        scene = self._arcade.scene
        if not (has_keyboard and hasattr(scene, "type_letter")):
            self._typed_in = None
        elif scene is not self._typed_in:
            self._typed_in = scene
            self.type("")

    def pause(self) -> None:
        if pause := getattr(self._arcade.scene, "pause", None):
            pause()

    def keep(self) -> None:
        """Save as if switching off, though play may go on."""
        if self._board.nvm is not None:
            self._unsaved = self._arcade.switch_off()

    def rehearse(self) -> None:
        nvm, session = self._board.nvm, self._arcade.session
        if nvm is None:
            return
        if session and session.game.over:
            # A game gives its result only once, and has nothing more to do.
            return self.keep()
        copy = nvm[:]
        try:
            rehearse(self._arcade, copy)
        except Exception:
            # The game is at fault, and a real save will say how.
            return
        self._parting = "" if copy == nvm[:] else copy.hex()

    def news(self) -> str:
        """As JSON. The display's rows that have changed are put in a file."""
        board = self._board
        top, rows = board.display.take_changes()
        if rows:
            with open(_SCREEN, "wb") as file:
                file.write(rows)
        news = {
            "top": top if rows else -1,
            "tones": board.voices(),
            "light": board.display.brightness,
            "nvm": "" if board.nvm is None else board.nvm.take_changes(),
            "parting": self._parting,
            "unsaved": self._unsaved,
            "failure": self._arcade.failure,
            "takesLetters": self._typed_in is not None,
        }
        self._unsaved = self._parting = None
        return json.dumps(news)
