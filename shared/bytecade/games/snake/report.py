"""What Snake tells the results screen."""

from __future__ import annotations

from bytecade.text import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake


def summary(game: Snake) -> tuple[str, list[tuple[str, str]]]:
    figures = [("MICE", str(game.score)), ("CRASHES", str(game.crashes))]
    return "YOU FILLED IT!", figures + [("TIME", clock(game.ticks))]
