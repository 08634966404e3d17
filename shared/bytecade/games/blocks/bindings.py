"""Which button does what. The controls, their picture and their options all follow from this."""

from __future__ import annotations

from bytecade import buttons
from bytecade.games.blocks.constants import CCW, CW, DOWN, DROP, FLIP, HOLD, LEFT, RIGHT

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
_BITS = 16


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


def for_controls(options: Options, present: int) -> tuple[bytes, bool]:
    """Each button's action in the order of their bits, and whether A and B stand in for hold."""
    bound = dict(bindings(options, present))
    has_hold = HOLD in [bound[button] for button in bound if present & button]
    return bytes([bound.get(1 << bit, 0) for bit in range(_BITS)]), not has_hold
