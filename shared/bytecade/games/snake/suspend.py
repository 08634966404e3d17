"""What a suspended game of Snake keeps. The order is part of the save format."""

from __future__ import annotations

from bytecade._marks import attribute_names, belongs_to
from bytecade.game import RUN_ENDED
from bytecade.games.snake.constants import (
    CRASH_TICKS,
    HEADING_MASK,
    MOUSE,
    NO_MOUSE,
    READY_TICKS,
)
from bytecade.games.snake.mazes import lay_walls

belongs_to("pieces")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Parts
    from bytecade.games.snake.game import Snake

_SAVE = attribute_names(
    "ticks score best unclaimed crashes moves steps actions pause_ticks clock "
    "heading turns queued length tail tail_at ring mice"
)


class _Mice:
    """The grid is rebuilt, not kept, so the mice's headings travel beside it."""

    def __init__(self, game: Snake) -> None:
        self.headings = [max(0, game.grid[cell] - MOUSE) & HEADING_MASK for cell in game.mice]


def parts(game: Snake) -> Parts:
    return [(game, _SAVE), (game.chance, "state"), (_Mice(game), "headings")]


def rebuild(game: Snake, kept: Parts) -> None:
    lay_walls(game.grid, game.options)
    game.lay_body()
    game.set_pace()
    if game.pause_ticks > READY_TICKS:
        game.show_wreck(CRASH_TICKS + READY_TICKS - game.pause_ticks)
    elif game.unclaimed:
        # The first release kept a finished run until the next pause.
        game.news = RUN_ENDED
    mice = kept[-1][0]
    assert isinstance(mice, _Mice)
    for cell, heading in zip(game.mice, mice.headings):
        if cell != NO_MOUSE:
            game.grid[cell] = MOUSE + heading
