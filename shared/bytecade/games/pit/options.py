"""Pit's options, and the modes that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.sketch import TILES
from bytecade.options import Mode, Option, cell_options

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

# The width, height and depth of the pits that are ranked, by the word that names their tables.
SIZES = {"": (5, 5, 12), "small": (3, 3, 10), "large": (7, 7, 18)}

# A tile must fit in the screen's strip, and the figures beside the pit.
_LARGEST_SIDE = 40


def tile_side(specs: Specs) -> int:
    """Unless the heap proves too small. It is even, as a 16-bit Bitmap's rows must be."""
    room = specs.height - 18 if specs.width > specs.height else specs.height - 26
    return min(room // (2 * TILES) * 2, _LARGEST_SIDE)


def largest_cell(values: Options, specs: Specs) -> int:
    """That may be asked for, at the pit's mouth. One too large for the picture is drawn smaller."""
    cell: int = (TILES * tile_side(specs) - 1) // max(values["width"], values["height"])
    return cell


def _mode(title: str, size: str, line: str) -> Mode:
    width, height, depth = SIZES[size]
    return Mode(title, line, "set", mode="normal", width=width, height=height, depth=depth)


OPTIONS = (
    Option("mode", "MODE", ("normal", "practice", "learn"), "normal", standard=True,
           before="normal", help="In practice nothing falls. Learn is five lessons."),
    Option("set", "PIECES", ("flat", "basic", "extended"), "flat",
           help="Flat is easiest. Extended has 41 shapes."),
    Option("level", "LEVEL", range(11), 0,
           help="Higher levels fall faster, and score more.", unit="to start at"),
    Option("width", "WIDTH", range(3, 8), 5, standard=True,
           help="The pit, from left to right.", unit="cubes"),
    Option("height", "HEIGHT", range(3, 8), 5, standard=True,
           help="The pit, from the top of the screen to the bottom.", unit="cubes"),
    Option("depth", "DEPTH", range(6, 19), 12, standard=True,
           help="How far down the pit goes.", unit="layers"),
) + cell_options(10, largest_cell)  # fmt: skip

_LEARN = Mode("LEARN", "Five short lessons in spinning and tipping.", mode="learn", depth=8)
_LEARN.is_a_lesson = True

MODES = (
    _mode("NORMAL", "", "A pit 5 by 5. Left and right choose the pieces."),
    _mode("SMALL", "small", "A pit 3 by 3. Layers fill fast, and so does the pit."),
    _mode("LARGE", "large", "A deep pit 7 by 7, for a long game."),
    Mode("PRACTICE", "Pieces wait until you drop them.", "set", mode="practice"),
    _LEARN,
)
