"""Pit's options."""

from __future__ import annotations

from bytecade.games.pit.constants import TILES
from bytecade.options import Option, cell_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs


def tile_side(specs: Specs) -> int:
    """The most that the display has room for. It is even, as a 16-bit Bitmap's rows must be."""
    room = specs.height - 18 if specs.width > specs.height else specs.height - 26
    return min(40 if specs.has_memory_to_spare else 30, room // (2 * TILES) * 2)


def largest_cell(values: Options, specs: Specs) -> int:
    """Of the squares at the pit's mouth. They are drawn smaller where memory is short."""
    cell: int = (TILES * tile_side(specs) - 1) // max(values["width"], values["height"])
    return cell


OPTIONS = (
    Option("set", "PIECES", ("flat", "basic", "extended"), "flat"),
    Option("level", "LEVEL", range(11), 0),
    Option("width", "WIDTH", range(3, 8), 5, standard=True),
    Option("height", "HEIGHT", range(3, 8), 5, standard=True),
    Option("depth", "DEPTH", range(6, 19), 12, standard=True),
) + cell_options(10, largest_cell)
