"""Which button does what. The controls and their picture both follow from this."""

from __future__ import annotations

from bytecade.buttons import DROP as DROP_BUTTON
from bytecade.buttons import LEFT as LEFT_BUTTON
from bytecade.buttons import RIGHT as RIGHT_BUTTON
from bytecade.games.blocks.constants import CCW, CW, DOWN, DROP, FLIP, HOLD, LEFT, RIGHT
from bytecade.games.blocks.jobs import BUTTONS, JOBS, SPARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options


def bindings(options: Options, present: int) -> list[tuple[int, int]]:
    """Each button and its action, on a board that has those `present`."""
    # A second person's keys include the spare one.
    taken = SPARE if options["players"] - options["cpu"] > 1 and not options["link"] else 0
    turn, back = (CCW, CW) if options["swap_turns"] else (CW, CCW)
    a = turn if options["up_drops"] or present & DROP_BUTTON else DROP
    usual = (a, back, HOLD, DROP, DROP if options["up_drops"] else turn, DOWN, FLIP)
    bound = [(LEFT_BUTTON, LEFT), (RIGHT_BUTTON, RIGHT)]
    for (button, name, _), auto in zip(BUTTONS, usual):
        if button != taken:
            actions = (auto, turn, back, FLIP, DROP, HOLD, DOWN, 0)
            bound.append((button, actions[JOBS.index(options[name])]))
    return bound
