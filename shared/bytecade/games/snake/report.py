"""What Snake tells the results screen."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.text import clock

belongs_to("help")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake


def summary(game: Snake) -> tuple[str, list[tuple[str, str]]]:
    figures = [("MICE", str(game.score // game.pay))]
    if game.is_pocket:
        figures = [("SCORE", str(game.score)), figures[0], ("SPEED", str(game.pay))]
    else:
        figures.append(("CRASHES", str(game.crashes)))
    title = "YOU FILLED IT!" if game.length == game.room else "CRASH!"
    return title, figures + [("TIME", clock(game.ticks))]
