"""Tables of the five best results."""

from __future__ import annotations

from struct import pack, unpack_from

from bytecade import TICKS_PER_SECOND
from bytecade.shell.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Options
    from bytecade.storage.saves import Saves

PLACES = 5
_ENTRY = "<3sI"
_ENTRY_SIZE = 7


def clock(ticks: int) -> str:
    seconds = ticks // TICKS_PER_SECOND
    hundredths = ticks % TICKS_PER_SECOND * 100 // TICKS_PER_SECOND
    return f"{seconds // 60}:{seconds % 60:02}.{hundredths:02}"


class Table:
    """The table that a game with these options belongs in."""

    def __init__(self, saves: Saves, game: str, options: Options) -> None:
        declarations = load(game + ".options")
        words = [options[name] for name in declarations.TABLE]
        self.title = " ".join(words).upper()
        self._by_time = declarations.ranks_by_time(options)
        self._saves = saves
        self._name = " ".join(["scores", game] + words)
        data = saves.get(self._name)
        starts = range(0, len(data) - _ENTRY_SIZE + 1, _ENTRY_SIZE)
        self.entries = [unpack_from(_ENTRY, data, at) for at in starts]

    def spell(self, result: int) -> str:
        return clock(result) if self._by_time else str(result)

    def place(self, result: int) -> int:
        """Where a result would go, from 1, or 0 for nowhere. Of equals, the older is ahead."""
        sign = -1 if self._by_time else 1
        ahead = len([1 for _, other in self.entries if sign * other >= sign * result])
        return ahead + 1 if result and ahead < PLACES else 0

    def add(self, initials: bytes, result: int) -> None:
        self.entries.insert(self.place(result) - 1, (initials, result))
        self.entries = self.entries[:PLACES]
        self._saves.put(self._name, b"".join([pack(_ENTRY, *entry) for entry in self.entries]))
