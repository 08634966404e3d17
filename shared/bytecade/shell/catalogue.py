"""Which games there are. Listing them imports none."""

from __future__ import annotations

from bytecade import GAMES
from bytecade._marks import belongs_to
from bytecade.games.cards import CARDS

belongs_to("launcher")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.shell.arcade import Arcade

    Card = tuple[str, Sequence[str], str]
    """A title, a picture, and the words of the score table whose best is shown."""


def names(arcade: Arcade) -> list[str]:
    """Ours, and then the owner's, whose names end in `.py`."""
    if not arcade.device.game_files():
        return list(GAMES)
    from bytecade.shell.guests import on_drive

    return list(GAMES) + sorted(on_drive(arcade))


def card(arcade: Arcade, name: str) -> Card:
    if name in CARDS:
        return name.upper(), CARDS[name][0], CARDS[name][1]
    from bytecade.shell.guest_cards import read_card

    return read_card(arcade, name)
