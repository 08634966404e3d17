"""Which colour each piece has. It is freed before play begins."""

from __future__ import annotations

from bytecade.games.blocks.constants import PIECES, USUAL_PIECES
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.games.blocks.game import Blocks
    from bytecade.themes import Theme

# The usual piece of whose colour each small one has a paler shade.
_PALER = (1, 3, 4, 6)


def by_colour(game: Blocks, theme: Theme, draw: Callable[[int, int], bytes]) -> list[bytes]:
    """A picture for each of the eleven pieces, then for holed lines.

    `draw` is given a colour and its number. A small piece that is not dealt shares the picture of
    another, to save time and memory.
    """
    rules = game.players[0].rules
    pictures: list[bytes] = []
    for n in range(PIECES):
        if n < USUAL_PIECES:
            pictures.append(draw(theme.pieces[n], n))
        elif rules.COLOURS or n not in rules.pieces:
            pictures.append(pictures[n - USUAL_PIECES])
        else:
            pictures.append(draw(mix(theme.pieces[_PALER[n - USUAL_PIECES]], theme.ink, 50), n))
    return pictures + [draw(mix(theme.dim, theme.well, 25), PIECES)]
