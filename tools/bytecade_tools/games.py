"""Games' classes on the desktop: ours by name, and an owner's from its file."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bytecade import GAMES, buttons
from bytecade.checks import Words
from bytecade.game import Game
from bytecade.games.listing import LOADERS
from bytecade.shell import guests
from bytecade_sim.importer import FOR_GAMES
from bytecade_sim.text_files import read_source
from bytecade_sim.user_files import UserError, unknown


class Shelf:
    """Ours, and the files that the command line named. No other file is ever run."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        by_stem: dict[str, Path] = {}
        for path in paths:
            other = by_stem.setdefault(path.stem.lower(), path)
            if other.resolve() != path.resolve():
                raise UserError(f"{path}: there is another game called that, {other}. Rename one.")
        files = {path.name: path for path in by_stem.values()}
        named = guests.by_name(list(files))
        helpers = {guests.name_of(file): file for file in files if file not in named.values()}
        self.paths = {name: files[file] for name, file in (helpers | named).items()}
        # By name and the time of the file's last change, since it may be edited during play.
        self._kinds: dict[tuple[str, int], type[Game]] = {}

    def names(self) -> list[str]:
        return [*GAMES, *self.paths]

    def check(self, game: str) -> str:
        """Its name as saves have it. Raises ValueError."""
        name = game.strip().lower()
        for known, path in self.paths.items():
            file = path.name.lower()
            if name in (file, guests.second_name_of(file)):
                return known
        for spelling in (name, guests.name_of(name), guests.name_of(name + ".py")):
            if spelling in self.names():
                return spelling
        if name.endswith(".py"):
            raise ValueError(f"'{game}' is a game of someone's own: add --game {game} to run it")
        raise ValueError(unknown("game", game, self.names()))

    def kind(self, name: str) -> type[Game]:
        own = self.paths.get(name)
        key = name, 0 if own is None else own.stat().st_mtime_ns
        if key not in self._kinds:
            self._kinds[key] = LOADERS[name]() if own is None else _run_file(own, name)
        return self._kinds[key]


OURS = Shelf()


def describe_fault(error: BaseException, path: Path) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}"
    return f"{path}{f':{lines[-1]}' if lines else ''}: {type(error).__name__}: {error}"


def _run_file(path: Path, name: str) -> type[Game]:
    source = read_source(path)

    def import_as_on_a_board(module: str, *rest: Any, **keywords: Any) -> object:
        return FOR_GAMES.get(module) or __import__(module, *rest, **keywords)

    contents: dict[str, object] = {"__name__": "games." + path.stem}
    contents["__builtins__"] = vars(__import__("builtins")) | {"__import__": import_as_on_a_board}
    try:
        exec(compile(source, str(path), "exec", dont_inherit=True), contents)
        return guests.game_in(contents, name)
    except (Exception, SystemExit) as error:
        raise UserError(describe_fault(error, path)) from None


def _end_state(game: Game) -> dict[str, Any]:
    return {"tick": game.ticks, "score": game.score, "over": game.over}


def words_of(kind: type[Game]) -> Words[Any]:
    every_button = {name: 1 << bit for bit, name in enumerate(buttons.NAMES.split())}
    return kind.scenario_words() or Words(every_button, _end_state)
