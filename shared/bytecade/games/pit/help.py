"""How to play Pit."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.buttons import ARROWS, CHORD, TURN_X, A, B, C

belongs_to("help")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

TEXT = (
    "You look down a pit. Fill a layer to clear it.\n\nCrosses mark where the piece will land. "
    "A coloured cross means deeper than you can see.\n\n"
    "The gauge shows each layer's colour, and how deep the piece is.\n\n"
    "Sink a piece to slide it under a ledge."
)


def controls(options: Options, present: int) -> list[tuple[int, str]]:
    rows = [
        (ARROWS, "MOVE"),
        (B, "TAP: SPIN"),
        (C if present & C else CHORD, "SPIN BACK"),
        (B | ARROWS, "TIP OVER"),
        (A, "TAP: DROP  HOLD: SINK"),
    ]
    if present & TURN_X:
        three_turns = TURN_X | TURN_X << 1 | TURN_X << 2
        rows += [(three_turns, "TURN"), (three_turns << 3, "BACK")]
    return rows
