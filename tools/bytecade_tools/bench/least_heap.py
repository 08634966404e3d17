"""Finds the least free heap in which a game starts, pauses and resumes."""

from collections.abc import Callable
from functools import cache

from bytecade import GAMES
from bytecade_tools.bench import examples
from bytecade_tools.bench.emulator import BoardError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.player import SESSION, Conditions, Player

_STEP_BYTES = 2048
_TOO_LITTLE_BYTES = 32 * 1024
# More heap can break up in a worse way, so a size counts only if this many above it work too.
_SIZES_ABOVE = 3
_PLAY_MS = 200


def least(works: Callable[[int], bool], most: int) -> int | None:
    """Of the sizes up to `most`. None if there is none."""
    works = cache(works)
    sizes = range(_TOO_LITTLE_BYTES, most + 1, _STEP_BYTES)
    low, high = 0, len(sizes)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if works(sizes[middle]) else (middle + 1, high)
    # The halving may have stopped at a lone failure, with more that work beneath it.
    for first in range(max(low - _SIZES_ABOVE - 2, 0), len(sizes)):
        if all(map(works, reversed(sizes[first : first + 1 + _SIZES_ABOVE]))):
            return sizes[first]
    return None


def measure(firmware: Firmware, game: str) -> int:
    """Raises BoardError if no size is enough."""
    faults: list[BoardError] = []
    files = {} if game in GAMES else examples.files_of(game)
    card, name = (examples.CARD, f"{game}.py") if files else (GAMES.index(game), game)

    def works(free: int) -> bool:
        try:
            _visit(Player(firmware, Conditions(free=free, measuring=True, files=files)), card, name)
        except BoardError as error:
            faults.append(error)
            return False
        return True

    # Ballast has a cost of its own, so it cannot take only a little.
    found = least(works, Player(firmware, Conditions()).free_at_start - _STEP_BYTES)
    if found is None:
        raise BoardError(f"{game} fails even with nearly the whole heap: {faults[-1]}")
    return found


def _visit(player: Player, card: int, game: str) -> None:
    player.first_scene()
    player.start_game(card, game)
    player.wait(_PLAY_MS)
    player.change_scene("menu")
    player.reach(SESSION, "b")
    player.wait(_PLAY_MS)
