"""What the launcher shows of each of our games, and how each is loaded once it is chosen."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.game import Game


def _blocks() -> type[Game]:
    from bytecade.games.blocks.game import Blocks

    return Blocks


def _pit() -> type[Game]:
    from bytecade.games.pit.game import Pit

    return Pit


def _snake() -> type[Game]:
    from bytecade.games.snake.game import Snake

    return Snake


_BLOCKS_PICTURE = (
    "#....22......#",
    "#....22......#",
    "#..222222....#",
    "#..222222....#",
    "#............#",
    "#............#",
    "#..........00#",
    "#..........00#",
    "#33......1100#",
    "#33......1100#",
    "#3333..441100#",
    "#3333..441100#",
)
_PIT_PICTURE = (
    ".############.",
    ".##........##.",
    ".#.#.ooooo#.#.",
    ".#..#o###o..#.",
    ".#..#o..#ooo#.",
    ".#..#oooo..o#.",
    ".#..331.o..o#.",
    ".#..3311oooo#.",
    ".#222##11#..#.",
    ".#222.....#.#.",
    ".#222......##.",
    ".############.",
)
_SNAKE_PICTURE = (
    "..............",
    ".444444444....",
    ".44444444o4...",
    ".44......44...",
    ".44...........",
    ".44.......0...",
    ".4444444.ooo0.",
    ".4444444.ooo..",
    "......44......",
    "......44......",
    "..444444......",
    "44444444......",
)

# The loader, the picture, and the words of the score table whose best is shown.
CARDS: dict[str, tuple[Callable[[], type[Game]], tuple[str, ...], str]] = {
    "blocks": (_blocks, _BLOCKS_PICTURE, "modern endless"),
    "pit": (_pit, _PIT_PICTURE, "flat"),
    "snake": (_snake, _SNAKE_PICTURE, "pocket"),
}
