"""Decides what gives way when the saves are full. Only a suspended game ever does."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.storage.saves import NOTICE, NOTICE_BYTES, SUSPENDED
from bytecade.storage.suspended import facts_of, order, title_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Saves, Unsaved


@cold("room")
def make_room(saves: Saves, room: int) -> tuple[Unsaved, list[str]]:
    """The games that must wait in memory, and the titles of automatic saves that are deleted."""
    if saves.unsaved.get(NOTICE):
        del saves.unsaved[NOTICE]
    waiting = _hold_back(saves, room)
    deleted: list[str] = []
    facts = {slot: facts_of(saves, slot) for slot in saves.names(SUSPENDED)}

    def worth(slot: str) -> object:
        return slot in saves.unsaved, "auto" not in facts[slot], order(facts[slot], slot)

    for slot in sorted(facts, key=worth):  # type: ignore[arg-type]
        is_automatic = "auto" in facts[slot] and slot not in saves.unsaved
        # Once one has gone, there must be room to say so.
        spare = NOTICE_BYTES if deleted and is_automatic else 0
        if saves.batch_size(saves.names()) + spare <= room:
            break
        if is_automatic:
            deleted.append(title_of(facts[slot]))
        else:
            waiting[slot] = waiting.get(slot) or saves.pieces(slot)
        saves.unsaved[slot] = []
    return waiting, deleted


def _hold_back(saves: Saves, room: int) -> Unsaved:
    """Takes out each new game that would not fit even with no automatic saves beside it.

    What it was to replace then stays. The newest is tried first, and each on its own.
    """
    slots = [slot for slot in saves.names(SUSPENDED) if slot in saves.unsaved]
    slots.sort(key=lambda slot: order(facts_of(saves, slot), slot))
    waiting = {slot: saves.unsaved.pop(slot) for slot in slots}
    automatic = [slot for slot in saves.names(SUSPENDED) if "auto" in facts_of(saves, slot)]
    for slot in reversed(slots):
        before = saves.size(slot)
        saves.unsaved[slot] = waiting[slot]
        firm = [name for name in saves.names() if name in saves.unsaved or name not in automatic]
        if saves.batch_size(firm) <= room or saves.size(slot) <= before:
            del waiting[slot]
        else:
            del saves.unsaved[slot]
    return waiting
