"""Makes the fields' tiles. It is freed before play begins."""

from __future__ import annotations

from bytecade import art
from bytecade.games.blocks.palette import colours, dealt
from bytecade.grid import Tiles
from bytecade.screen import pixel
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.themes import Theme


def make_tiles(game: Blocks, theme: Theme) -> dict[int, Tiles]:
    """By the size of a cell; in the order of a cell's values, then GHOST, FLASH, TRAIL and SKY."""
    tiles = {}
    for cell in {place[2] for place in game.places}:
        gap = min(art.auto_gap(game.options["gap"], cell), cell // 2)
        blocks: list[bytes] = []
        for colour in colours(theme):
            blocks.append(art.block(theme, colour, len(blocks), cell, gap))
        streak = pixel(mix(theme.well, theme.ink, 28)) * (cell - 1) + pixel(theme.well)
        pictures = [art.dotted(theme, cell)] + dealt(game, blocks)
        pictures += [art.ring(theme, theme.dim, cell, gap), art.plain(theme.ink, cell)]
        tiles[cell] = Tiles(cell, cell, pictures + [streak * cell, art.plain(theme.paper, cell)])
    return tiles
