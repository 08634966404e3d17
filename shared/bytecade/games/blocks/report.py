"""What Blocks tells the results screen and the score tables."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.games.blocks.options import ranks_by_time
from bytecade.storage.scores import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Game
    from bytecade.shell.session import Setup


def take_result(game: Game, leaving: bool) -> int:
    if not game.over:
        return 0
    if ranks_by_time({"mode": game.mode}):
        return game.ticks if game.winner == 0 else 0
    return game.players[0].score


def summary(game: Game, setup: Setup) -> tuple[str, list[tuple[str, str]]]:
    if game.seats > 1:
        return _match(game, setup)
    player = game.players[0]
    rate = player.pieces * 100 * TICKS_PER_SECOND // max(1, game.ticks)
    title = "GAME OVER" if game.winner else "TIME!" if game.mode == "timed" else "DONE!"
    return title, [
        ("SCORE", str(player.score)),
        ("TIME", clock(game.ticks)),
        ("LINES", str(player.lines)),
        ("PIECES", str(player.pieces)),
        ("PIECES/SEC", f"{rate // 100}.{rate % 100:02}"),
    ]


def _match(game: Game, setup: Setup) -> tuple[str, list[tuple[str, str]]]:
    names = [("P" if seat < game.people else "CPU ") + str(seat + 1) for seat in range(game.seats)]
    if setup.options["link"]:
        names = ["YOU" if seat == setup.home else "RIVAL" for seat in range(game.seats)]
    title = "A DRAW"
    if game.winner >= 0:
        setup.wins[game.winner] += 1
        title = names[game.winner] + " WON"
    figures = [
        (names[seat], f"{game.players[seat].lines:5} {setup.wins[seat]:4}")
        for seat in range(game.seats)
    ]
    return title, [("", "LINES WINS")] + figures + [("TIME", clock(game.ticks))]
