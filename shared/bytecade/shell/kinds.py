"""Loads a game's class, by its name in the catalogue."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.games.listing import LOADERS

belongs_to("settings", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade


def load(arcade: Arcade, name: str) -> type[Game]:
    """Raises ValueError if there is no such game. An owner's may raise anything."""
    arcade.guest = ""
    if name in LOADERS:
        return LOADERS[name]()
    from bytecade.shell.guests import import_game

    return import_game(arcade, name)
