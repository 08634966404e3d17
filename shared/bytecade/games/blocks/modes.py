"""The ways to play Blocks that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.options import Mode

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Specs


def modes(specs: Specs) -> list[Mode]:
    modes = [
        Mode("ENDLESS", "Last as long as you can. It gets faster."),
        Mode("SPRINT", "Clear 40 lines as fast as you can.", mode="lines"),
        Mode("TIMED", "Score all that you can in two minutes.", mode="timed"),
        Mode("DIG", "Dig down through ten rows of rubble.", mode="dig"),
        Mode("COMPUTER", "Clear rows to bury the computer.", "skill", players=2, cpu=1),
        Mode("CROWD", "Outlast three computers at once.", "skill", players=4, cpu=3),
    ]
    if specs.seats > 1:
        modes.append(Mode("FRIENDS", "A match for up to four people.", "players", match=True))
    if specs.has_link:
        modes.append(Mode("LINK", "A match with a friend, over a cable.", link=True))
    return modes + [
        Mode("CLASSIC", "The old way: no hold, and any piece may come.", rules="classic"),
        Mode("LADDER", "Small pieces first, and a fresh field each level.", rules="ladder"),
    ]
