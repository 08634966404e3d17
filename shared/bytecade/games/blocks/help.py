"""How to play Blocks."""

from __future__ import annotations

from bytecade.buttons import CHORD, DOWN, DROP, LEFT, RIGHT, UP, A, B, C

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


def controls(options: Options, present: int) -> list[tuple[int, str]]:
    a_turns = options["up_drops"] or present & DROP
    drop = DROP if present & DROP else UP if options["up_drops"] else A
    return [
        (LEFT | RIGHT, "MOVE"),
        (A if a_turns else UP, "TURN"),
        (drop, "DROP"),
        (C if present & C else CHORD, "HOLD"),
        (B, "TURN BACK"),
        (DOWN, "FALL FASTER"),
    ]
