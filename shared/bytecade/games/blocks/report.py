"""What Blocks tells the results screen."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade._marks import belongs_to
from bytecade.games.blocks.constants import SECONDS
from bytecade.text import clock

belongs_to("help")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks

_PLACES = ("1ST", "2ND", "3RD", "4TH")


def summary(game: Blocks) -> tuple[str, list[tuple[str, str]]]:
    if game.versus:
        return _match(game)
    player = game.players[0]
    rate = player.pieces * 100 * TICKS_PER_SECOND // max(1, game.ticks)
    title = "GAME OVER" if game.winner else "TIME!" if game.counts == SECONDS else "DONE!"
    return title, [
        ("SCORE", str(player.score)),
        ("TIME", clock(game.ticks)),
        ("LINES", str(player.lines)),
        ("PIECES", str(player.pieces)),
        ("PIECES/SEC", f"{rate // 100}.{rate % 100:02}"),
    ]


def _match(game: Blocks) -> tuple[str, list[tuple[str, str]]]:
    names = game.names
    title = names[game.winner] + " WON" if game.winner >= 0 else "A DRAW"
    if not game.over:
        # The last person to be knocked out has the best place.
        best = min([player.place for player in game.players[: game.people]])
        title = _PLACES[best - 1] + " PLACE"
    order = sorted([(player.place, seat) for seat, player in enumerate(game.players)])
    figures = [
        (names[seat], f"{game.players[seat].lines:5} {game.wins[seat]:4}") for _, seat in order
    ]
    return title, [("", "LINES WINS")] + figures + [("TIME", clock(game.ticks))]
