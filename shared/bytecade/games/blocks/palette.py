"""Which colour each piece has. It is freed before play begins."""

from __future__ import annotations

from bytecade.games.blocks.constants import PIECES, USUAL_PIECES
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.themes import Theme


def colours(theme: Theme) -> list[int]:
    """For the eleven pieces, then for holed lines."""
    small = [mix(theme.pieces[n], theme.ink, 50) for n in (1, 3, 4, 6)]
    return list(theme.pieces) + small + [mix(theme.dim, theme.well, 25)]


def dealt(game: Blocks, pictures: list[bytes]) -> list[bytes]:
    """By colour. That of a small piece which is not dealt shares another, to save memory."""
    rules = game.players[0].rules
    for n in range(USUAL_PIECES, PIECES):
        if rules.COLOURS or n not in rules.pieces:
            pictures[n] = pictures[n - USUAL_PIECES]
    return pictures
