"""Where the fields go, and how large their cells can be."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.screen import scale_for

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

    Place = tuple[int, int, int, int]
    """The top left of a field's highest row of cells, their size, and its style."""

# A person's field has panels at both sides, a column at its right, or a header. A rival's has its
# name above it, or where there is no room for that, a number in its wall.
PANELS = 0
COLUMN = 1
HEADER = 2
NAMED = 3
NUMBERED = 4

SMALLEST_CELL = 3
# In units of the screen's scale.
_PANEL_WIDTH = 32
COLUMN_WIDTH = 27
HEADER_WIDTH = 36
HEADER_HEIGHT = 18
NAME_HEIGHT = 7


def largest_cell(values: Options, specs: Specs) -> int:
    """Below SMALLEST_CELL if these fields cannot be shown."""
    if values["players"] > 1:
        from bytecade.games.blocks.match_layout import MatchLayout

        match = MatchLayout(values, specs)
        return max(match.largest_cell(COLUMN), match.largest_cell(HEADER))
    unit = scale_for(specs.width, specs.height)
    across: int = (specs.width - 2 * _PANEL_WIDTH * unit) // values["width"]
    # The row above the field is shown too, because a piece enters through it.
    down: int = (specs.height - 2 * unit) // (values["height"] + 1)
    return min(across, down)


def seats(values: Options, specs: Specs) -> list[Place]:
    """By seat, except that a lone person's comes first whichever seat they have."""
    cell = largest_cell(values, specs) if values["cell"] == "auto" else values["cell"]
    if values["players"] > 1:
        from bytecade.games.blocks.match_layout import MatchLayout

        return MatchLayout(values, specs).seats(cell)
    unit = scale_for(specs.width, specs.height)
    y = (specs.height - unit - (values["height"] + 1) * cell) // 2
    return [((specs.width - values["width"] * cell) // 2, y, cell, PANELS)]
