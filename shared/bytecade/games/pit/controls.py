"""Turns a person's buttons into actions. B and A act when let go, so that each can also be held."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buttons import ARROWS, CHORD, DOWN, DROP, LEFT, RIGHT, TURN_X, UP, A, B, C
from bytecade.game import Debounce, Pilot
from bytecade.games.pit import constants

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

_TAP_TICKS = 14
# With B down, an arrow tips the piece's top that way.
_TILTS = (
    (LEFT, constants.BACK_Y),
    (RIGHT, constants.TURN_Y),
    (UP, constants.BACK_X),
    (DOWN, constants.TURN_X),
)


class Controls(Pilot):
    def __init__(self, options: Options, present: int) -> None:
        swap = options["swap_turns"]
        self._spin = constants.TURN_Z if swap else constants.BACK_Z
        self._spin_back = constants.BACK_Z if swap else constants.TURN_Z
        self._drop = Debounce(A | DROP)
        self.reset()

    def reset(self) -> None:
        self._held = self._a_ticks = 0
        # Buttons that have done their work, and do nothing more until they are let go.
        self._spent = 0

    def read(self, held: int) -> int:
        held = self._drop.read(held)
        before = self._held
        if not (held or before):
            return 0
        self._held = held
        tapped = before & ~held & ~self._spent
        actions = held // TURN_X * constants.TURN_X
        if held & CHORD == CHORD:
            self._spent |= CHORD
        elif before & CHORD == CHORD or held & C:
            actions |= self._spin_back
        self._a_ticks = self._a_ticks + 1 if held & CHORD == A else 0
        if self._a_ticks > _TAP_TICKS:
            self._spent |= A
            actions |= constants.LOWER
        if held & B and held & ~before & ARROWS:
            self._spent |= B | (held & ARROWS)
            for button, tilt in _TILTS:
                if held & ~before & button:
                    actions |= tilt
        if tapped & A or held & DROP:
            actions |= constants.DROP
        if tapped & B:
            actions |= self._spin
        self._spent &= held
        return actions | held & ARROWS & ~self._spent
