"""Where the fields go, and how large their cells can be."""

from __future__ import annotations

from bytecade.screen import CORNER_HEIGHT, scale_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs

# A seat has panels at its sides, a header above it, or only its field.
PANELS = "panels"
HEADER = "header"
BARE = "bare"

SMALLEST_CELL = 3
# In units of the screen's scale.
_PANEL_WIDTH = 32
HEADER_WIDTH = 36
HEADER_HEIGHT = 18


def _trim(unit: int) -> int:
    """What a field in a match takes beyond its cells: a frame, and a gauge for incoming lines."""
    return 3 * unit + 1


def _rivals(values: Options, specs: Specs, cell: int) -> tuple[int, int]:
    """The cell size and number of columns for the fields beside a lone person's."""
    unit = scale_for(specs.width, specs.height)
    count = values["players"] - 1
    room = specs.width - max(values["width"] * cell + _trim(unit), HEADER_WIDTH * unit) - unit
    best = (0, 1)
    for columns in range(1, count + 1):
        rows = (count + columns - 1) // columns
        # The meter's corner must stay free, and an empty place in the grid serves.
        height = specs.height - (CORNER_HEIGHT if rows * columns == count else 0)
        across = (room // columns - _trim(unit) - unit) // values["width"]
        down = (height // rows - 2 * unit - 1) // values["height"]
        best = max(best, (min(across, down, cell), columns))
    return best


def _people(values: Options) -> int:
    return 1 if values["link"] else int(values["players"] - values["cpu"])


def largest_cell(values: Options, specs: Specs) -> int:
    """Below SMALLEST_CELL if these fields cannot be shown."""
    unit = scale_for(specs.width, specs.height)
    players: int = values["players"]
    width: int = values["width"]
    # The row above the field is shown too, because a piece enters through it.
    rows: int = values["height"] + 1
    if players == 1:
        across = (specs.width - 2 * _PANEL_WIDTH * unit) // width
        return min((specs.height - 2 * unit) // rows, across)
    height = specs.height - (HEADER_HEIGHT + 1) * unit
    if _people(values) > 1:
        across = (specs.width // players - _trim(unit) - unit) // width
        return min((height - CORNER_HEIGHT) // rows, across)
    cell = min(height // rows, specs.width // 2 // width)
    # Rivals should be readable, and at least half the size.
    while cell >= SMALLEST_CELL and _rivals(values, specs, cell)[0] < max(SMALLEST_CELL, cell // 2):
        cell -= 1
    return cell


def seats(values: Options, specs: Specs, home: int) -> list[tuple[int, int, int, str]]:
    """For each seat: the top left of its highest row of cells, their size, and its style."""
    unit = scale_for(specs.width, specs.height)
    players = values["players"]
    width = values["width"]
    rows = values["height"] + 1
    cell = largest_cell(values, specs) if values["cell"] == "auto" else values["cell"]
    if players == 1:
        y = (specs.height - unit - rows * cell) // 2
        return [((specs.width - width * cell) // 2, y, cell, PANELS)]
    header = HEADER_HEIGHT * unit
    y = header + (specs.height - header - unit - rows * cell) // 2
    if _people(values) > 1:
        pitch = specs.width // players
        x = (pitch - width * cell + unit + 1) // 2
        y -= CORNER_HEIGHT // 2
        return [(x + seat * pitch, y, cell, HEADER) for seat in range(players)]
    small, columns = _rivals(values, specs, cell)
    own = max(width * cell + _trim(unit), HEADER_WIDTH * unit)
    pitch = width * small + _trim(unit) + unit
    margin = (specs.width - own - columns * pitch) // 3
    x = margin + (own - width * cell + unit + 1) // 2
    stacked = (players - 2) // columns + 1
    drop = values["height"] * small + 2 * unit + 1
    top = y + rows * cell + unit - drop * stacked
    if stacked * columns == players - 1:
        top = min(top, specs.height - CORNER_HEIGHT - drop * stacked)
    left = specs.width - margin - columns * pitch + 3 * unit + 1
    places = [
        (left + n % columns * pitch, max(0, top) + unit + 1 + n // columns * drop, small, BARE)
        for n in range(players - 1)
    ]
    return places[:home] + [(x, y, cell, HEADER)] + places[home:]
