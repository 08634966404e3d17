"""Makes the fields' tiles. It is freed before play begins."""

from __future__ import annotations

from bytecade import art
from bytecade.games.blocks.palette import by_colour
from bytecade.grid import Tiles
from bytecade.screen import pixel
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.themes import Theme


def make_tiles(game: Blocks, theme: Theme) -> dict[int, Tiles]:
    """By the size of a cell."""
    tiles = {}
    # Not a comprehension, which would be one more call on a stack that is nearly full.
    for cell in {place[2] for place in game.places}:
        tiles[cell] = _of_size(game, theme, cell)
    return tiles


def _of_size(game: Blocks, theme: Theme, cell: int) -> Tiles:
    """In the order of a cell's values, then GHOST, FLASH, TRAIL and SKY."""
    gap = min(art.auto_gap(game.options["gap"], cell), cell // 2)
    blocks = by_colour(game, theme, lambda colour, n: art.block(theme, colour, n, cell, gap))
    streak = pixel(mix(theme.well, theme.ink, 28)) * (cell - 1) + pixel(theme.well)
    pictures = [art.dotted(theme, cell)] + blocks
    pictures += [art.ring(theme, theme.dim, cell, gap), art.plain(theme.ink, cell)]
    return Tiles(cell, cell, pictures + [streak * cell, art.plain(theme.paper, cell)])
