"""Turns a person's buttons into actions."""

from __future__ import annotations

from bytecade import buttons
from bytecade.buttons import CHORD
from bytecade.game import Pilot
from bytecade.games.blocks import constants

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options


class Controls(Pilot):
    def __init__(self, options: Options, present: int) -> None:
        """`present` is the buttons that the board has."""
        first, second = (
            (constants.CCW, constants.CW)
            if options["swap_turns"]
            else (constants.CW, constants.CCW)
        )
        up = constants.DROP if options["up_drops"] else first
        a = first if options["up_drops"] or present & buttons.DROP else constants.DROP
        self._meanings = (
            (buttons.LEFT, constants.LEFT),
            (buttons.RIGHT, constants.RIGHT),
            (buttons.DOWN, constants.DOWN),
            (buttons.UP, up),
            (buttons.A, a),
            (buttons.B, second),
            (buttons.C, constants.HOLD),
            (buttons.DROP, constants.DROP),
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
        return actions | constants.HOLD if tapped else actions
