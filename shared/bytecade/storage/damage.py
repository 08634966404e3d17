"""Says what is wrong with a save."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.storage.saves import CHECKSUM_BYTES, LENGTH_BYTES, LOST, NEWER, TORN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Saves


@cold("damage")
def report(saves: Saves) -> str:
    if saves.state == NEWER:
        return "The save is from a newer Bytecade. It will not be erased unless you agree."
    if saves.state == LOST:
        return "The save is damaged, so options and scores start afresh."
    if saves.state == TORN and len(saves.damage) == 1:
        return "The last change was cut short or damaged, and is lost. All before it is still here."
    lost = [name for start, end in saves.damage for name in _lost_between(saves, start, end)]
    if not lost:
        return "Part of the save is damaged, but later changes had replaced it. Nothing is lost."
    return f"Part of the save is damaged. Lost: {', '.join(sorted(set(lost)))}. The rest is here."


def _lost_between(saves: Saves, start: int, end: int) -> list[str]:
    """The records that a bad stretch seems to have changed, and that no later batch has."""
    try:
        starts = saves.records(start + LENGTH_BYTES, end - CHECKSUM_BYTES)
        names = [saves.name_at(at).decode() for at in starts]
    except ValueError:
        return ["a change that cannot be read"]
    later = [name for name in names + saves.names() if saves.place(name)[0] > end]
    return ["a change to " + name for name in names if not any(_alike(name, n) for n in later)]


def _alike(name: str, other: str) -> bool:
    """The damage may be in the name itself."""
    letters = [a for a, b in zip(name, other) if a != b]
    # Digits tell one record from another, as with suspended games.
    return len(name) == len(other) and len(letters) < 2 and not "".join(letters).isdigit()
