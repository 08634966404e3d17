"""What a rule set decides, and where each is found. Only the one in play is ever loaded."""

from __future__ import annotations

from bytecade.games.blocks.constants import PIECES, USUAL_PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, Protocol

    from bytecade.chance import Chance
    from bytecade.games.blocks.player import Player

    class Rules(Protocol):
        """Not a base class, which would stay in memory beside the rules that override it."""

        HOLDS: ClassVar[bool]
        PAYS_FOR_DROPS: ClassVar[bool]
        COLOURS: ClassVar[int]
        """How many colours it deals at random, or 0 if each piece has its own."""
        KICKS: ClassVar[tuple[tuple[int, ...], ...]]
        """Offsets to try for each turn: x then y, with y upward. See `constants.WAYS_TO_TURN`."""
        STATE: ClassVar[str]
        """The attributes that a suspended game keeps, besides `chance`."""
        pieces: list[int]
        chance: Chance

        def __init__(self, pieces: list[int], chance: Chance) -> None: ...

        def deal(self, level: int) -> int:
            """The next card."""

        def gravity(self, level: int) -> int: ...

        def level(self, player: Player) -> int:
            """The level that this player has earned."""

        def spin(self, player: Player) -> int:
            """Asked just before a piece locks. `score` is given the answer."""

        def score(self, player: Player, rows: int, spin: int) -> None:
            """Set points, level and attack after a lock."""


RULE_NAMES = ("modern", "classic", "ladder")
# How many of the pieces each deals unless told otherwise. The options need that before the class.
PIECES_DEALT = {"modern": USUAL_PIECES, "classic": USUAL_PIECES, "ladder": PIECES}


def rule_set(name: str) -> type[Rules]:
    if name == "modern":
        from bytecade.games.blocks.modern import Modern

        return Modern
    if name == "classic":
        from bytecade.games.blocks.classic import Classic

        return Classic
    from bytecade.games.blocks.ladder import Ladder

    return Ladder
