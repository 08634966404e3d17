"""What Pit tells the results screen."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.text import clock

belongs_to("help")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit


def summary(game: Pit) -> tuple[str, list[tuple[str, str]]]:
    return "GAME OVER", [
        ("SCORE", str(game.score)),
        ("TIME", clock(game.ticks)),
        ("LAYERS", str(game.layers)),
        ("CUBES", str(game.cubes)),
    ]
