"""What Snake tells the results screen and the score table."""

from __future__ import annotations

from bytecade.games.snake.game import READY_TICKS
from bytecade.storage.scores import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Game
    from bytecade.shell.session import Setup


def take_result(game: Game, leaving: bool) -> int:
    """The best run not yet offered. One that is still going counts only if it ends here."""
    running = leaving and game.pause_ticks <= READY_TICKS
    result = max(game.unclaimed, game.score if running else 0)
    game.unclaimed = 0
    return result


def summary(game: Game, setup: Setup) -> tuple[str, list[tuple[str, str]]]:
    figures = [("MICE", str(game.score)), ("CRASHES", str(game.crashes))]
    return "YOU FILLED IT!", figures + [("TIME", clock(game.ticks))]
