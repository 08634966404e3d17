"""Seeded random presses that get everywhere, knowing of each screen only its name.

Moves are dealt from a shuffled deck for each screen, so that every one is tried before any is tried
again. Plain chance would take far longer to pause, save, quit and finish each game.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from bytecade_tools.bench.player import LAUNCHER, SESSION

_ARROWS = ("left", "right", "up", "down")
_MENU_ROWS = 6
_CARDS = 3
_SCENE_CHANGE_MS = 900
_CHORD_MS = 700
# Longer than the launcher waits before it plays a demo.
_IDLE_MS = 35_000
_PRESSES_TO_LOSE = 200


@dataclass(frozen=True)
class Press:
    places: str
    """Joined by `+`. With none, it is only a wait."""
    hold_ms: int = 40
    then_ms: int = 0
    """How long to wait for the scene to change, afterwards."""


Move = list[Press]
"""It is given up as soon as the scene changes."""


def _choose(*steps: str) -> Move:
    """The last step is expected to change the scene."""
    return [*map(Press, steps[:-1]), Press(steps[-1], then_ms=_SCENE_CHANGE_MS)]


class Presses:
    def __init__(self, seed: int, places: set[str]) -> None:
        """`places` are the buttons that the board has."""
        self._random = Random(seed)
        self._in_play = sorted(places - {"menu"})
        self._decks: dict[str, list[Move]] = {}
        self._has_idled = False

    def move(self, kind: str, name: str) -> Move:
        """For a scene of this class, and with this name."""
        deal: Callable[[], Iterator[Move]] = self._menu_moves
        if kind == LAUNCHER:
            deal = self._launcher_moves
        elif kind.endswith(SESSION):
            deal = self._game_moves
        deck = self._decks.setdefault(name, [])
        if not deck:
            deck += deal()
            self._random.shuffle(deck)
        return deck.pop()

    def _launcher_moves(self) -> Iterator[Move]:
        # The cursor starts wherever it was left, so one step right each time visits every card.
        for _ in range(_CARDS):
            yield _choose("right", "a")
        # A menu takes far less time than a game, so it can have more turns.
        for rows in range(1, _MENU_ROWS):
            yield _choose(*["down"] * rows, "a")
            yield _choose(*["up"] * rows, "a")
        if not self._has_idled:
            self._has_idled = True
            yield [Press("", then_ms=_IDLE_MS)]

    def _menu_moves(self) -> Iterator[Move]:
        for rows in range(_MENU_ROWS - 1):
            yield _choose(*["down"] * rows, "a")
        yield _choose("up", "a")
        yield _choose("b")
        yield _choose(*self._random.choices(_ARROWS, k=12), "b")

    def _game_moves(self) -> Iterator[Move]:
        for pause in (*[Press("menu")] * 3, Press("a+b", _CHORD_MS)):
            yield [*self._play(), pause, Press("", then_ms=_SCENE_CHANGE_MS)]
        # One of these drops a piece in each game, and never steering aside soon ends them all.
        yield [Press(place) for place in ("up", "a") * (_PRESSES_TO_LOSE // 2)]

    def _play(self) -> Iterator[Press]:
        for _ in range(self._random.randint(4, 24)):
            yield Press(self._random.choice(self._in_play), self._random.choice((20, 40, 40, 250)))
