"""What Pit tells the results screen and the score tables."""

from __future__ import annotations

from bytecade.storage.scores import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.pit.game import Game
    from bytecade.shell.session import Setup


def take_result(game: Game, leaving: bool) -> int:
    return game.score if game.over else 0


def summary(game: Game, setup: Setup) -> tuple[str, list[tuple[str, str]]]:
    return "GAME OVER", [
        ("SCORE", str(game.score)),
        ("TIME", clock(game.ticks)),
        ("LAYERS", str(game.layers)),
        ("CUBES", str(game.cubes)),
    ]
