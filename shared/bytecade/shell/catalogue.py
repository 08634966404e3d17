"""Which games there are. Listing them imports none."""

from __future__ import annotations

from bytecade import GAMES
from bytecade.games.listing import CARDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade

    Card = tuple[str, Sequence[str], str]
    """A title, a picture, and the words of the score table whose best is shown."""


def names(arcade: Arcade) -> list[str]:
    """Ours, and then the owner's, whose names end in `.py`."""
    files = arcade.device.game_files()
    if not files:
        return list(GAMES)
    from bytecade.shell.guests import by_name

    return list(GAMES) + sorted(by_name(files))


def card(arcade: Arcade, name: str) -> Card:
    if name in CARDS:
        return name.upper(), CARDS[name][1], CARDS[name][2]
    if name in GAMES:
        from bytecade.shell.legacy import card_of

        return card_of(name)
    from bytecade.shell.guests import read_card

    return read_card(arcade.device, name)


def load(arcade: Arcade, name: str) -> type[Game]:
    """Raises ValueError if there is no such game. An owner's may raise anything."""
    arcade.guest = ""
    if name in GAMES:
        return load_ours(name)
    from bytecade.shell.guests import import_game

    return import_game(arcade, name)


def load_ours(name: str) -> type[Game]:
    if name in CARDS:
        return CARDS[name][0]()
    from bytecade.shell.legacy import adapt

    return adapt(name)
