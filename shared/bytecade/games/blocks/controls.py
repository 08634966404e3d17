"""Turns a person's buttons into actions."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buttons import CHORD
from bytecade.game import Debounce, Pilot
from bytecade.games.blocks.constants import DROP, HOLD

belongs_to("game")


class Controls(Pilot):
    def __init__(self, actions: bytes, chord_holds: bool) -> None:
        """`setup.bind_buttons` gives these."""
        self._meanings = actions
        self._holding = CHORD if chord_holds else 0
        self._drop = Debounce(sum([1 << n for n, job in enumerate(actions) if job & DROP]))
        self.reset()

    def reset(self) -> None:
        self._held = self._actions = self._muted = 0
        self._chord = False

    def read(self, held: int) -> int:
        held = self._drop.read(held)
        if held == self._held:
            return self._actions
        self._held = held
        # The chord does not hold until it is let go: kept down, it pauses.
        tapped = self._chord and held & CHORD != CHORD
        self._chord = held & self._holding == CHORD
        self._muted = (CHORD if self._chord else self._muted) & held
        held &= ~self._muted
        actions = bit = 0
        while held:
            if held & 1:
                actions |= self._meanings[bit]
            held >>= 1
            bit += 1
        self._actions = actions
        return actions | HOLD if tapped else actions
