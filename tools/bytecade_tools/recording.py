"""Writes the game being played as a scenario."""

import json
import textwrap
from itertools import groupby

from bytecade.shell.seating import make_game, make_pilots
from bytecade.shell.session import Session
from bytecade.storage import snapshot
from bytecade_tools import choices, scenario
from bytecade_tools.games import OURS, Shelf, words_of

# These change only the picture, and may not suit the board that replays the game.
_LEFT_OUT = ("cell", "gap", "link")


class Recording:
    def __init__(self, session: Session, shelf: Shelf = OURS, name: str = "") -> None:
        """Must be made before the game's first tick. `name` is the game's on the shelf."""
        self._name = name or session.setup.name
        self._setup = setup = session.setup
        self._game = game = session.game
        self._shelf = shelf
        self._ticks: list[list[int]] = []
        # A game that does not begin as a new one would, such as a resumed one, needs its state.
        new_game = make_game(setup, game.specs)
        self._state = snapshot.freeze(game, session.pilots)
        if self._state == snapshot.freeze(new_game, make_pilots(setup, new_game)):
            self._state = b""
        tick = game.advance

        def recorded_tick(actions: list[int]) -> None:
            self._ticks.append(list(actions))
            tick(actions)

        game.advance = recorded_tick  # type: ignore[method-assign, assignment]

    def text(self) -> str:
        setup = self._setup
        lines = [f'game = "{self._name}"', f"seed = {setup.seed}"]
        if self._state:
            lines.append("snapshot = " + _paragraph(scenario.seal(self._state)))
        inputs = [_paragraph(self._words(seat)) for seat in range(max(1, self._game.people))]
        lines.append("input = " + (inputs[0] if len(inputs) == 1 else f"[{', '.join(inputs)}]"))
        lines += ["", "[options]"]
        for name in (*choices.names(self._name, self._shelf), "das", "arr"):
            if name not in _LEFT_OUT:
                lines.append(f"{name} = {json.dumps(setup.options[name])}")
        return "\n".join(lines) + "\n"

    def _words(self, seat: int) -> str:
        actions = words_of(self._shelf.kind(self._name)).actions
        person = seat < self._game.people
        words = []
        before = 0
        for held, run in groupby(tick[seat] if person else 0 for tick in self._ticks):
            for name, bit in actions.items():
                if (held ^ before) & bit:
                    words.append((">" if held & bit else "<") + name)
            count = len(list(run))
            words.append(f"wait*{count}" if count > 1 else "wait")
            before = held
        return " ".join(words)


def _paragraph(text: str) -> str:
    return '"""\n' + textwrap.fill(text, 96) + '\n"""'
