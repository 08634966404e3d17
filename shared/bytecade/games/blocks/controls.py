"""Turns a person's buttons into actions."""

from __future__ import annotations

from bytecade import buttons
from bytecade.buttons import CHORD
from bytecade.games.blocks import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Options


class Controls:
    def __init__(self, options: Options, present: int) -> None:
        """`present` is the buttons that the board has."""
        first, second = (words.CCW, words.CW) if options["swap_turns"] else (words.CW, words.CCW)
        up = words.DROP if options["up_drops"] else first
        a = first if options["up_drops"] or present & buttons.DROP else words.DROP
        self._meanings = (
            (buttons.LEFT, words.LEFT),
            (buttons.RIGHT, words.RIGHT),
            (buttons.DOWN, words.DOWN),
            (buttons.UP, up),
            (buttons.A, a),
            (buttons.B, second),
            (buttons.C, words.HOLD),
            (buttons.DROP, words.DROP),
        )
        self.reset()

    def reset(self) -> None:
        self._held = self._actions = self._muted = 0
        self._chord = False

    def read(self, held: int) -> int:
        if held == self._held:
            return self._actions
        self._held = held
        # Both buttons mean hold, but not until they are let go: kept down, they pause.
        tapped = self._chord and held & CHORD != CHORD
        self._chord = held & CHORD == CHORD
        self._muted = (CHORD if self._chord else self._muted) & held
        held &= ~self._muted
        actions = 0
        for button, action in self._meanings:
            if held & button:
                actions |= action
        self._actions = actions
        return actions | words.HOLD if tapped else actions
