"""Puts results in the score tables. Most menus only read those, so this is apart from `scores`."""

from __future__ import annotations

from struct import pack

from bytecade import TOP_SCORE
from bytecade.storage.scores import ENTRY, PLACES, TIMES, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.session import Session
    from bytecade.storage.saves import Saves

INITIALS = "initials"


class Ranking(Table):
    def place(self, result: int) -> int:
        """Where a result would go, from 1, or 0 for nowhere. Of equals, the older is ahead."""
        sign = -1 if self.by_time else 1
        ahead = len([1 for _, other in self.entries if sign * other >= sign * result])
        return ahead + 1 if result > 0 and ahead < PLACES else 0

    def add(self, initials: bytes, result: int) -> None:
        self.entries.insert(self.place(result) - 1, (initials, min(int(result), TOP_SCORE)))
        self.entries = self.entries[:PLACES]
        data = b"".join([pack(ENTRY, *entry) for entry in self.entries])
        self.saves.put(self.name, data + TIMES * self.by_time)


def table_of(saves: Saves, session: Session) -> Ranking | None:
    """As it is without the session's result."""
    setup = session.setup
    words = setup.table
    if words is None:
        return None
    table = Ranking(saves, setup.name, words, setup.kind.ranks_by_time(words))
    for at in reversed(range(len(table.entries) if session.entered else 0)):
        if table.entries[at] == (session.entered, min(int(session.result), TOP_SCORE)):
            del table.entries[at]
            break
    return table


def enter(saves: Saves, session: Session, initials: bytes) -> bool:
    """Whether the result earns a place. Entering it again only changes its initials."""
    table = table_of(saves, session)
    if table is None or not table.place(session.result):
        return False
    table.add(initials, session.result)
    saves.put(INITIALS, initials)
    session.entered = initials
    session.setup.to_beat = table.to_beat()
    return True


def last_initials(saves: Saves) -> bytes:
    return (saves.get(INITIALS) + b"AAA")[:3]
