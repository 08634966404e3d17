"""The pit's perspective, inks and walls, as `scenery` works them out.

They are small, and slow to make, so the game keeps them when a menu takes the picture's place.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.sketch import Sketch

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from bytecade.grid import Tiles
    from bytecade.screen import Pixels


class Axis:
    """The perspective along x or y. Tables run by layer, then by grid line or tile."""

    lines: int
    pixels: bytearray
    """Where each grid line falls in the picture."""
    reach: bytearray
    """A bit for each cell of a layer that may show in a column or row of tiles."""
    order: bytes
    """From the walls inward: nearer the middle hides further out."""
    show_low: int
    show_high: int
    """The cells whose side at the lower grid line faces the eye, and those whose other does."""


class Plan:
    made_for: tuple[object, ...] = ()
    """All that it depends on and that a pause can change."""
    is_roomy: bool
    """Whether the heap was found to have plenty to spare, with the picture on it."""
    cell: int
    edge: int
    """The width in pixels of a cell at the pit's mouth, and of a cube's edge."""
    well: int
    wire: int
    accent: int
    danger: int
    """The inks of the background, the piece, what is worth a second look, and the grate."""
    inks: array[int]
    """INKS for each layer."""
    hides: dict[int, int]
    """For each of those, how high its face is, in half layers."""
    gauge: Tiles | None

    def begin(self, pixels: Pixels, side: int, wall_lines: int) -> None:
        self.made_for = ()
        self.is_roomy = False
        self.gauge = None
        self.across = Axis()
        self.up = Axis()
        self.walls = Sketch(pixels, side, 0, 0, wall_lines)
