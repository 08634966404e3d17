"""How each of our games is loaded, once it is chosen."""

from __future__ import annotations

from bytecade._marks import SETTING_UP, belongs_to

belongs_to("settings", kept=SETTING_UP)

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


LOADERS: dict[str, Callable[[], type[Game]]] = {"blocks": _blocks, "pit": _pit, "snake": _snake}
