"""Tables of the five best results."""

from __future__ import annotations

from struct import pack, unpack_from

from bytecade import TOP_SCORE
from bytecade._marks import SETTING_UP, belongs_to, cold
from bytecade.text import clock

belongs_to("saves", kept=SETTING_UP)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Saves

INITIALS = "initials"
SCORES = "scores "
PLACES = 5
_ENTRY = "<3sI"
_ENTRY_SIZE = 7
# After the entries of a table of times, for the launcher, which cannot ask the game.
_TIMES = b"T"


class Table:
    def __init__(self, saves: Saves, game: str, words: str, by_time: bool = False) -> None:
        self.saves = saves
        self.name = f"{SCORES}{game} {words}".strip()
        data = saves.get(self.name)
        self.by_time = by_time or len(data) % _ENTRY_SIZE == len(_TIMES)
        starts = range(0, min(len(data) - _ENTRY_SIZE + 1, PLACES * _ENTRY_SIZE), _ENTRY_SIZE)
        self.entries = [unpack_from(_ENTRY, data, at) for at in starts]

    def spell(self, result: int) -> str:
        return clock(result) if self.by_time else str(result)

    def best(self) -> str:
        return self.spell(self.entries[0][1]) if self.entries else ""

    def to_beat(self) -> int:
        """The score that a new one must pass to earn a place."""
        return min(self.entries[-1][1], TOP_SCORE) if len(self.entries) == PLACES else 0

    @cold("ranking")
    def place(self, result: int) -> int:
        """Where a result would go, from 1, or 0 for nowhere. Of equals, the older is ahead."""
        sign = -1 if self.by_time else 1
        ahead = len([1 for _, other in self.entries if sign * other >= sign * result])
        return ahead + 1 if result > 0 and ahead < PLACES else 0

    @cold("ranking")
    def add(self, initials: bytes, result: int) -> None:
        self.entries.insert(self.place(result) - 1, (initials, min(int(result), TOP_SCORE)))
        self.entries = self.entries[:PLACES]
        data = b"".join([pack(_ENTRY, *entry) for entry in self.entries])
        self.saves.put(self.name, data + _TIMES * self.by_time)


@cold("ranking")
def last_initials(saves: Saves) -> bytes:
    return (saves.get(INITIALS) + b"AAA")[:3]
