"""Reads scenarios and plays them. docs/scenarios.md has the format."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from bytecade.checks import Words
from bytecade.game import Game, Options, Pilot, Specs, take_due_action
from bytecade.screen import Screen
from bytecade.shell.setup import Setup, make_game, make_pilots, recorded_options
from bytecade.storage import snapshot
from bytecade.storage.progress import with_words
from bytecade.themes import Theme
from bytecade_firmware.arrays import Arrays
from bytecade_sim import user_files
from bytecade_sim.user_files import UserError, unknown
from bytecade_tools import choices, script
from bytecade_tools.games import OURS, Shelf, words_of
from bytecade_tools.script import MOST_TICKS, Script, Word

if TYPE_CHECKING:
    from bytecade.game import Progress

KEYS = ("game", "seed", "input", "options", "kept", "start", "snapshot")


@dataclass
class Scenario:
    game: str
    shelf: Shelf
    words: Words[Any]
    seed: int
    options: Options
    inputs: list[list[Word]]
    starts: list[dict[str, Any]]
    snapshot: bytes
    specs: Specs
    kept: Progress | None

    def prepare(self, game: Game, pilots: list[Pilot]) -> list[Script]:
        """Put a new game in the starting position, and the people's seats under the input."""
        words = self.words
        if self.snapshot:
            snapshot.thaw(game, pilots, self.snapshot)
        for seat, start in enumerate(self.starts):
            try:
                if start:
                    words.apply_start(game, seat, start)
            except ValueError as error:
                where = f"start[{seat}]" if len(self.starts) > 1 else "start"
                raise ValueError(f"{where}.{error}") from None
        if any(self.starts):
            words.begin(game)
        inputs = self.inputs + [[]] * (game.seats - len(self.inputs))
        scripts = [Script(typed, words, game, seat) for seat, typed in enumerate(inputs)]
        pilots[: game.people] = scripts[: game.people]
        return scripts


class Run:
    """A scenario being played with no display."""

    def __init__(self, scenario: Scenario) -> None:
        kind = scenario.shelf.kind(scenario.game)
        self.words = scenario.words
        self.setup = Setup(scenario.game, kind, scenario.options, scenario.seed)
        self.setup.recorded = recorded_options(self.setup)
        self.setup.first_kept = scenario.kept
        self.game = make_game(self.setup, scenario.specs)
        self.pilots = make_pilots(self.setup, self.game)
        self.scripts = scenario.prepare(self.game, self.pilots)
        self._is_an_owners = scenario.game in scenario.shelf.paths
        self._build()

    def _build(self) -> None:
        """An owner's rules may touch what their `build` makes, so it gets a screen to build on."""
        game = self.game
        if self._is_an_owners:
            screen = Screen(game.specs.width, game.specs.height, lambda *sent: None)
            screen.pixels = Arrays
            screen.free_bytes = lambda: -1
            game.build(screen, Theme(self.setup.options["theme"]))

    def finished(self) -> bool:
        return bool(self.game.over) or all(script.finished() for script in self.scripts)

    def tick(self) -> list[int]:
        # A computer's seat may have waits, which only say how long to go on.
        for waits in self.scripts[self.game.people :]:
            waits.read(0)
        actions = [pilot.read(0) for pilot in self.pilots]
        Game.advance(self.game, actions)
        if self.game.due_action is not None:
            take_due_action(self.game)
            self._build()
        return actions

    def finish(self) -> dict[str, Any]:
        last = self.game.ticks + MOST_TICKS
        while not self.finished():
            if self.game.ticks == last:
                raise ValueError(f"input: it is over the limit of {MOST_TICKS:,} ticks")
            self.tick()
        return self.state()

    def state(self) -> dict[str, Any]:
        return self.words.end_state(self.game)


def seal(state: bytes) -> str:
    return (state + crc32(state).to_bytes(4)).hex()


def _unseal(text: Any) -> bytes:
    digits = "".join(str(text).lower().split())
    try:
        state = bytes.fromhex(digits)[:-4]
    except ValueError:
        state = b""
    if seal(state) != digits:
        raise ValueError("snapshot: expected it just as it was recorded")
    return state


def _for_each_seat(table: dict[str, Any], key: str, kind: type, seats: int) -> list[Any]:
    value = table.get(key, [])
    entries = value if isinstance(value, list) else [value]
    if not all(isinstance(entry, kind) for entry in entries):
        form = "words in quotes" if kind is str else "a table"
        raise ValueError(f"{key}: expected {form}, or a list with one for each player")
    if len(entries) > seats:
        raise ValueError(f"{key}: expected one entry for each player, so at most {seats}")
    return entries


def _options(game: str, given: Any, specs: Specs, shelf: Shelf) -> Options:
    if not isinstance(given, dict):
        raise ValueError("options: expected a table")
    given = {
        name: ",".join(map(str, value)) if isinstance(value, list) else value
        for name, value in given.items()
    }
    try:
        options = choices.values(game, given, specs, shelf)
    except ValueError as error:
        raise ValueError(f"options: {error}") from None
    if options.get("link"):
        raise ValueError("options: expected players = 2 in place of link, as there is no cable")
    return options


def _kept(kind: type[Game], given: object) -> Progress | None:
    first = kind.KEEP if isinstance(kind.KEEP, dict) else None
    if not isinstance(given, dict):
        raise ValueError("kept: expected a table")
    if first is None:
        if given:
            raise ValueError("kept: expected none, as this game has no KEEP")
        return None
    values = with_words({}, {name: str(value) for name, value in given.items()})
    for name in given.keys() - values.keys():
        raise ValueError(f"kept.{name}: expected a number, not {given[name]!r}")
    return first | values


def from_table(table: dict[str, Any], specs: Specs, shelf: Shelf = OURS) -> Scenario:
    """Raises ValueError."""
    for key in table:
        if key not in KEYS:
            raise ValueError(unknown("key", key, KEYS))
    if "game" not in table:
        raise ValueError(f"game: missing; expected one of {', '.join(shelf.names())}")
    game = shelf.check(str(table["game"]))
    words = words_of(shelf.kind(game))
    seed = table.get("seed", 0)
    if type(seed) is not int:
        raise ValueError(f"seed: expected a whole number, not {seed!r}")
    options = _options(game, table.get("options", {}), specs, shelf)
    sample = shelf.kind(game)(options, seed, specs)
    seats = sample.seats
    step_ticks = words.step_ticks(sample)
    inputs = []
    for seat, text in enumerate(_for_each_seat(table, "input", str, seats)):
        try:
            inputs.append(script.parse(text, words, step_ticks))
        except ValueError as error:
            raise ValueError(f"input: {error}") from None
        if seat >= sample.people and any(word.actions for word in inputs[-1]):
            raise ValueError(f"input: expected only waits for player {seat + 1}, the computer")
    starts = _for_each_seat(table, "start", dict, seats)
    for key in (key for start in starts for key in start):
        if key not in words.start:
            raise ValueError("start: " + unknown("key", key, words.start))
    state = _unseal(table["snapshot"]) if "snapshot" in table else b""
    if state and any(starts):
        raise ValueError("start: expected either this or a snapshot, not both")
    kept = _kept(shelf.kind(game), table.get("kept", {}))
    return Scenario(game, shelf, words, seed, options, inputs, starts, state, specs, kept)


@contextmanager
def _explained(shelf: Shelf, start: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if fault := shelf.describe_fault(error):
            raise UserError(fault) from None
        if isinstance(error, ValueError):
            raise UserError(f"{start}{error}") from None
        raise


def from_flags(table: dict[str, Any], specs: Specs, shelf: Shelf) -> Scenario:
    """For `play --input`."""
    with _explained(shelf, ""):
        return from_table(table, specs, shelf)


def play_file(path: Path, specs: Specs, shelf: Shelf = OURS) -> tuple[Scenario, dict[str, Any]]:
    """The scenario and its end state."""
    table = user_files.read(path)
    with _explained(shelf, f"{path}: "):
        scenario = from_table(table, specs, shelf)
        return scenario, Run(scenario).finish()
