"""Writes the game being played as a scenario."""

import json
import textwrap
from itertools import groupby

from bytecade.game import Game
from bytecade.shell.session import Session
from bytecade.shell.setup import make_game, make_pilots
from bytecade.storage import origins, progress, snapshot
from bytecade.storage.packing import UnkeptError
from bytecade_sim.user_files import UserError
from bytecade_tools import choices, scenario
from bytecade_tools.games import OURS, Shelf, words_of

# These change only the picture, and may not suit the board that replays the game.
_LEFT_OUT = ("cell", "gap", "link")


class Recording:
    def __init__(self, session: Session, shelf: Shelf = OURS, name: str = "") -> None:
        """Must be made before the game's first tick. `name` is the game's on the shelf."""
        self._name = name or session.setup.name
        self._setup = session.setup
        self._game = game = session.game
        self._shelf = shelf
        self._ticks: list[list[int]] = []
        self._unkept = ""
        try:
            self._state = b"" if _is_new(session) else snapshot.freeze(game, session.pilots)
        except UnkeptError as error:
            self._state = b""
            self._unkept = str(error) if game.ticks else ""
        advance = session.advance

        def recorded_tick(game: Game, actions: list[int]) -> None:
            self._ticks.append(list(actions))
            advance(game, actions)

        session.advance = recorded_tick

    def text(self) -> str:
        if self._unkept:
            raise UserError(f"a continued game cannot be recorded, because of {self._unkept}")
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
        if setup.first_kept is not None:
            lines += ["", "[kept]"]
            kept = progress.as_words(setup.first_kept)
            lines += [f"{json.dumps(name)} = {value}" for name, value in kept.items()]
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


def _is_new(session: Session) -> bool:
    """A game that does not begin as a new one would, such as a resumed one, needs its state."""
    game = session.game
    if game.ticks or (origins.is_an_owners(game) and origins.has_changed_constants(game)):
        return False
    new = make_game(session.setup, game.specs)
    pilots = make_pilots(session.setup, new)
    return snapshot.freeze(game, session.pilots) == snapshot.freeze(new, pilots)


def _paragraph(text: str) -> str:
    return '"""\n' + textwrap.fill(text, 96) + '\n"""'
