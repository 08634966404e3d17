"""What a suspended game of Snake keeps. The order is part of the save format."""

from __future__ import annotations

from bytecade.buffers import ALL
from bytecade.games.snake.constants import CRASHED, HEADING_MASK, MOUSE
from bytecade.games.snake.game import NO_MOUSE, READY_TICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Parts
    from bytecade.games.snake.game import Snake

_GAME = (
    "ticks score best unclaimed crashes moves steps actions pause_ticks clock "
    "heading turns queued length tail tail_at ring mice"
)


class _Mice:
    """The grid is rebuilt, not kept, so the mice's headings travel beside it."""

    def __init__(self, game: Snake) -> None:
        self.headings = [max(0, game.grid[cell] - MOUSE) & HEADING_MASK for cell in game.mice]


def parts(game: Snake) -> Parts:
    return [(game, _GAME), (game.chance, "state"), (_Mice(game), "headings")]


def rebuild(game: Snake, kept: Parts) -> None:
    game.grid[ALL] = game.walls
    game.lay_body()
    game.set_pace()
    if game.pause_ticks > READY_TICKS:
        game.grid[game.head] = CRASHED + game.heading
    mice = kept[-1][0]
    assert isinstance(mice, _Mice)
    for cell, heading in zip(game.mice, mice.headings):
        if cell != NO_MOUSE:
            game.grid[cell] = MOUSE + heading
