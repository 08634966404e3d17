"""Turns a person's buttons into actions, by the job that each has been given."""

from __future__ import annotations

from bytecade import buttons
from bytecade._marks import belongs_to, cold
from bytecade.buttons import CHORD
from bytecade.game import Debounce, Pilot
from bytecade.games.blocks.constants import CCW, CW, DOWN, DROP, FLIP, HOLD, LEFT, RIGHT

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

JOBS = ("auto", "turn", "back", "flip", "drop", "hold", "fall", "none")
# Pit's `back_x`, which on a keyboard is where players expect a half turn.
SPARE = buttons.TURN_X << 3
# Each one's option and label. Of two buttons with one job, the picture shows the earlier.
BUTTONS = (
    (buttons.A, "button_a", "A BUTTON"),
    (buttons.B, "button_b", "B BUTTON"),
    (buttons.C, "button_c", "3RD BUTTON"),
    (buttons.DROP, "button_drop", "DROP BUTTON"),
    (buttons.UP, "button_up", "UP BUTTON"),
    (buttons.DOWN, "button_down", "DOWN BUTTON"),
    (SPARE, "button_spare", "SPARE KEY"),
)
_BUTTON_BITS = 16


def bindings(options: Options, present: int) -> list[tuple[int, int]]:
    """Each button and its action, on a board that has those `present`."""
    # A second person's keys include the spare one.
    taken = SPARE if options["players"] - options["cpu"] > 1 and not options["link"] else 0
    turn, back = (CCW, CW) if options["swap_turns"] else (CW, CCW)
    a = turn if options["up_drops"] or present & buttons.DROP else DROP
    usual = (a, back, HOLD, DROP, DROP if options["up_drops"] else turn, DOWN, FLIP)
    bound = [(buttons.LEFT, LEFT), (buttons.RIGHT, RIGHT)]
    for (button, name, _), auto in zip(BUTTONS, usual):
        if button != taken:
            actions = (auto, turn, back, FLIP, DROP, HOLD, DOWN, 0)
            bound.append((button, actions[JOBS.index(options[name])]))
    return bound


class Controls(Pilot):
    @cold("setup")
    def __init__(self, options: Options, present: int) -> None:
        bound = dict(bindings(options, present))
        # Each button's action, in the order of their bits.
        self._meanings = bytes([bound.get(1 << bit, 0) for bit in range(_BUTTON_BITS)])
        # Where no button holds, A and B together do.
        has_hold = HOLD in [bound[button] for button in bound if present & button]
        self._holding = 0 if has_hold else CHORD
        self._drop = Debounce(sum([button for button in bound if bound[button] == DROP]))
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
