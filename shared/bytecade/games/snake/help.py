"""How to play Snake."""

from __future__ import annotations

from bytecade.buttons import ARROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

TEXT = "Catch mice to grow. Keep off the walls and your own body.\n\nAfter a crash you start again."


def controls(options: Options, present: int) -> list[tuple[int, str]]:
    return [(ARROWS, "STEER")]
