"""Which games there are. Listing them imports none."""

from __future__ import annotations

from bytecade import GAMES
from bytecade._marks import SETTING_UP, cold
from bytecade.games.cards import CARDS
from bytecade.games.listing import LOADERS
from bytecade.shell.guest_cards import read_card
from bytecade.shell.guests import import_game, on_drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade

    Card = tuple[str, Sequence[str], str]
    """A title, a picture, and the words of the score table whose best is shown."""


@cold("launcher")
def names(arcade: Arcade) -> list[str]:
    """Ours, and then the owner's, whose names end in `.py`."""
    if not arcade.device.game_files():
        return list(GAMES)
    return list(GAMES) + sorted(on_drive(arcade))


@cold("launcher")
def card(arcade: Arcade, name: str) -> Card:
    if name in CARDS:
        return name.upper(), CARDS[name][0], CARDS[name][1]
    return read_card(arcade, name)


@cold("settings", kept=SETTING_UP)
def load(arcade: Arcade, name: str) -> type[Game]:
    """Raises ValueError if there is no such game. An owner's may raise anything."""
    arcade.guest = ""
    if name in LOADERS:
        return LOADERS[name]()
    return import_game(arcade, name)
