"""What a suspended game of Pit keeps. The order is part of the save format."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.constants import NEGATED, PLUS_X, PLUS_Y, PLUS_Z

belongs_to("pieces")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Parts
    from bytecade.games.pit.game import Pit

_GAME = (
    "das arr ticks score level layers cubes pieces rows counts top bag left "
    "falling rest fall_ticks wait_ticks actions repeat_ticks"
)


class _Cubes:
    def __init__(self, game: Pit) -> None:
        self.xs, self.ys, self.zs = (game.piece.offsets[n] for n in (PLUS_X, PLUS_Y, PLUS_Z))


def parts(game: Pit) -> Parts:
    piece: Parts = [(game.piece, "size orientation x y z"), (_Cubes(game), "xs ys zs")]
    return [(game, _GAME), (game.chance, "state")] + piece


def rebuild(game: Pit) -> None:
    offsets = game.piece.offsets
    for n in (PLUS_X, PLUS_Y, PLUS_Z):
        offsets[n + NEGATED] = [-offset for offset in offsets[n]]
