"""What a rule set decides, and where each is found. Classic and Ladder load only if chosen."""

from __future__ import annotations

from bytecade.games.blocks.constants import PIECES, USUAL_PIECES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, Protocol

    from bytecade.chance import Chance
    from bytecade.games.blocks.player import Player

    class Rules(Protocol):
        """Not a base class, which would stay in memory beside the rules that override it."""

        PAYS_FOR_DROPS: ClassVar[bool]
        COLOURS: ClassVar[int]
        """How many colours it deals at random, or 0 if each piece has its own."""
        KICKS: ClassVar[bytes]
        """The steps to try for each turn, as `kicks` lays them out."""
        SAVE: ClassVar[str]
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
PIECES_DEALT = (USUAL_PIECES, USUAL_PIECES, PIECES)
# Those that let a piece be held.
WITH_HOLD = ("modern",)


def rule_set(name: str) -> type[Rules]:
    if name == "modern":
        from bytecade.games.blocks.modern import Modern

        return Modern
    if name == "classic":
        from bytecade.games.blocks.classic import Classic

        return Classic
    from bytecade.games.blocks.ladder import Ladder

    return Ladder
