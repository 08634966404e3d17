"""How to play Blocks."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buttons import CHORD, LEFT, RIGHT
from bytecade.games.blocks.bindings import bindings
from bytecade.games.blocks.constants import CCW, CW, DOWN, DROP, FLIP, HOLD
from bytecade.games.blocks.rules import WITH_HOLD

belongs_to("help")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

TEXT = (
    "Fill rows to clear them.\n\n"
    "Modern rules pay for four rows at once, for clears in a row, and for a T turned into a "
    "tight spot. Classic has no hold or kicks. Ladder starts with small pieces.\n\n"
    "In a match, clears send holed lines. The red gauge shows what is coming: clear rows to "
    "cancel it."
)


_JOBS = (
    (CW, "TURN"),
    (DROP, "DROP"),
    (HOLD, "HOLD"),
    (CCW, "TURN BACK"),
    (FLIP, "HALF TURN"),
    (DOWN, "FALL FASTER"),
)


def controls(options: Options, present: int) -> list[tuple[int, str]]:
    button_for = {HOLD: CHORD}
    for button, action in reversed(bindings(options, present)):
        if present & button:
            button_for[action] = button
    if options["rules"] not in WITH_HOLD:
        del button_for[HOLD]
    rows = [(button_for[action], job) for action, job in _JOBS if action in button_for]
    return [(LEFT | RIGHT, "MOVE")] + rows
