"""What a suspended game's record says of itself, ahead of its options and its state."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.options import from_text

belongs_to("continuing")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Saves

    Facts = dict[str, str]

# Between the facts and the options, which may have the same names.
DIVIDER = b"\t"


def facts_of(saves: Saves, slot: str) -> Facts:
    head = b""
    for piece in saves.pieces(slot):
        head += piece
        if DIVIDER in head or b"\n" in head:
            break
    head = head.split(b"\n", 1)[0]
    facts = from_text(head.split(DIVIDER, 1)[0])
    # Version 0.2 had only these two, among the options.
    return facts if DIVIDER in head else {name: facts.get(name, "") for name in ("game", "ranked")}


def number(facts: Facts, name: str) -> int:
    try:
        return int(facts.get(name, ""))
    except ValueError:
        return 0


def order(facts: Facts, slot: str) -> tuple[int, int, str]:
    """The oldest first."""
    return number(facts, "turn"), len(slot), slot


def title_of(facts: Facts) -> str:
    """Without loading the game, or reading its file."""
    return f"{facts.get('game', '').replace('.py', '')} {facts.get('mode', '')}".strip().upper()
