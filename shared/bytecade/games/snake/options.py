"""Snake's options."""

from __future__ import annotations

from bytecade.games.snake import mazes
from bytecade.options import SWITCH, Option, cell_options
from bytecade.screen import CORNER_HEIGHT, scale_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

HEADER_UNITS = 11

_SMALLEST_CELL = 2
# Larger tiles would cost more memory than they are worth.
_LARGEST_CELL = 16


def _room(specs: Specs) -> int:
    return specs.height - HEADER_UNITS * scale_for(specs.width, specs.height) - CORNER_HEIGHT


def largest_cell(values: Options, specs: Specs) -> int:
    cell: int = min(specs.width // values["width"], _room(specs) // values["height"])
    return min(cell, _LARGEST_CELL)


def _mazes(values: Options, specs: Specs) -> tuple[str, ...]:
    roomy = min(values["width"], values["height"]) >= mazes.SMALLEST
    return mazes.NAMES if roomy else mazes.NAMES[:1]


OPTIONS = (
    Option("width", "WIDTH", range(4, 65), 39, standard=True),
    Option("height", "HEIGHT", range(4, 49), 25, standard=True),
    Option("maze", "MAZE", _mazes, "none", standard=True),
    Option("wrap", "WRAP ROUND", SWITCH, False, standard=True),
    Option("mice", "MICE", range(13), 6, standard=True),
    Option("mice_move", "MICE MOVE", SWITCH, True, standard=True),
    Option("step_ms", "STEP MS", range(20, 2001), 200, standard=True, step=10),
    Option("speed_up", "SPEED UP", SWITCH, False, standard=True),
) + cell_options(_SMALLEST_CELL, largest_cell)
