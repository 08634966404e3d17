"""Snake's options, and the modes that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.snake.field import MAZE_NAMES, SMALLEST_MAZE
from bytecade.options import SWITCH, Mode, Option, cell_options
from bytecade.screen import CORNER_HEIGHT, scale_for

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

HEADER_UNITS = 11

_POCKET_CELL = 8
_LARGE_POCKET_CELL = 12
_SMALLEST_CELL = 2
# Larger tiles would cost more memory than they are worth.
_LARGEST_CELL = 16


def _room(specs: Specs) -> int:
    return specs.height - HEADER_UNITS * scale_for(specs.width, specs.height) - CORNER_HEIGHT


def largest_cell(values: Options, specs: Specs) -> int:
    cell: int = min(specs.width // values["width"], _room(specs) // values["height"])
    return min(cell, _LARGEST_CELL)


def _mazes(values: Options, specs: Specs) -> tuple[str, ...]:
    roomy = min(values["width"], values["height"]) >= SMALLEST_MAZE
    return MAZE_NAMES if roomy else MAZE_NAMES[:1]


def _is_pocket(values: Options, specs: Specs) -> bool:
    return bool(values["mode"] == "pocket")


def _is_classic(values: Options, specs: Specs) -> bool:
    return not _is_pocket(values, specs)


def _pocket_cell(specs: Specs) -> int:
    return _POCKET_CELL if scale_for(specs.width, specs.height) == 1 else _LARGE_POCKET_CELL


def _width(values: Options, specs: Specs) -> int:
    return specs.width // _pocket_cell(specs) if _is_pocket(values, specs) else 39


def _height(values: Options, specs: Specs) -> int:
    return _room(specs) // _pocket_cell(specs) if _is_pocket(values, specs) else 25


def _mice(values: Options, specs: Specs) -> int:
    return 1 if _is_pocket(values, specs) else 6


OPTIONS = (
    Option("mode", "MODE", ("pocket", "classic"), "classic", before="classic",
           help="Pocket ends at a crash. Classic starts again."),
    Option("speed", "SPEED", range(1, 6), 3, matters=_is_pocket, before=3,
           help="A faster snake scores more.", unit="points a mouse"),
    Option("width", "WIDTH", range(4, 65), _width, standard=True,
           help="The field, from left to right.", unit="squares"),
    Option("height", "HEIGHT", range(4, 49), _height, standard=True,
           help="The field, from top to bottom.", unit="squares"),
    Option("maze", "MAZE", _mazes, "none", standard=True, help="Walls inside the field."),
    Option("wrap", "WRAP ROUND", SWITCH, False, standard=True,
           help="Leave by one side, and come in by the other."),
    Option("mice", "MICE", range(13), _mice, standard=True,
           help="How many there are to catch.", unit="at a time"),
    Option("mice_move", "MICE MOVE", SWITCH, _is_classic, standard=True,
           help="The mice run about."),
    Option("step_ms", "STEP TIME", range(20, 2001), 200, standard=True, step=10,
           matters=_is_classic, help="The wait between steps. Less is faster.",
           unit="1000 is a second"),
    Option("speed_up", "SPEED UP", SWITCH, False, standard=True,
           help="Each mouse makes the snake a little faster."),
) + cell_options(_SMALLEST_CELL, largest_cell)  # fmt: skip

MODES = (
    Mode("POCKET", "One life. The number is the speed: faster pays more.", "speed", mode="pocket"),
    Mode("WRAP", "No walls. Leave by one side, and come in by the other.", "speed", mode="pocket",
         wrap=True),
    Mode("BARS", "A maze of two long walls.", "speed", mode="pocket", maze="bars"),
    Mode("CORNERS", "A maze with four bends.", "speed", mode="pocket", maze="corners"),
    Mode("PILLARS", "A maze of narrow lanes.", "speed", mode="pocket", maze="pillars"),
    Mode("ROOMS", "The hardest maze. Find the doors.", "speed", mode="pocket", maze="rooms"),
    Mode("CLASSIC", "A big field, running mice, and endless lives."),
)  # fmt: skip
