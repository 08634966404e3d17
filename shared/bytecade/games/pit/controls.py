"""Turns a person's buttons into actions. B and A act when let go, so that each can also be held."""

from __future__ import annotations

from bytecade import buttons
from bytecade._marks import belongs_to
from bytecade.buttons import ARROWS, CHORD, A, B, C
from bytecade.game import Debounce, Pilot

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

# A player's actions. They are held, like buttons; the first four are the arrows' own bits.
LEFT = 1
RIGHT = 2
UP = 4
DOWN = 8
DROP = 16
LOWER = 32
# Quarter turns, anticlockwise seen from the axis's positive end; then the three opposite ones.
TURN_X = 64
TURN_Y = 128
TURN_Z = 256
BACK_X = 512
BACK_Y = 1024
BACK_Z = 2048
TURNS = 6

_TAP_TICKS = 14
# With B down, an arrow tips the piece's top that way.
_TILTS = (
    (buttons.LEFT, BACK_Y),
    (buttons.RIGHT, TURN_Y),
    (buttons.UP, BACK_X),
    (buttons.DOWN, TURN_X),
)


class Controls(Pilot):
    def __init__(self, options: Options) -> None:
        swap = options["swap_turns"]
        self._spin = TURN_Z if swap else BACK_Z
        self._spin_back = BACK_Z if swap else TURN_Z
        self._drop = Debounce(A | buttons.DROP)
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
        actions = held // buttons.TURN_X * TURN_X
        if held & CHORD == CHORD:
            self._spent |= CHORD
        elif before & CHORD == CHORD or held & C:
            actions |= self._spin_back
        self._a_ticks = self._a_ticks + 1 if held & CHORD == A else 0
        if self._a_ticks > _TAP_TICKS:
            self._spent |= A
            actions |= LOWER
        if held & B and held & ~before & ARROWS:
            self._spent |= B | (held & ARROWS)
            for button, tilt in _TILTS:
                if held & ~before & button:
                    actions |= tilt
        if tapped & A or held & buttons.DROP:
            actions |= DROP
        if tapped & B:
            actions |= self._spin
        self._spent &= held
        return actions | held & ARROWS & ~self._spent
