"""Games' classes on the desktop: ours by name, and an owner's from its file."""

import builtins
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from bytecade import GAMES, buttons
from bytecade.checks import Words
from bytecade.game import Game
from bytecade.games.listing import LOADERS
from bytecade.shell import guests
from bytecade_sim.cartridge.games_folder import GamesFolder
from bytecade_sim.cartridge.gathering import PACKAGE, file_name, main_file
from bytecade_sim.importer import FOR_GAMES
from bytecade_sim.user_files import UserError, unknown


class Shelf:
    """Ours, and the files that the command line named. No other file is ever run."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        by_stem: dict[str, Path] = {}
        for path in paths:
            other = by_stem.setdefault(Path(file_name(path)).stem.lower(), path)
            if main_file(other).resolve() != main_file(path).resolve():
                raise UserError(f"{path}: there is another game called that, {other}. Rename one.")
        files = {file_name(path): path for path in by_stem.values()}
        named = guests.by_name(list(files))
        helpers = {guests.name_of(file): file for file in files if file not in named.values()}
        self.paths = {name: files[file] for name, file in (helpers | named).items()}
        self._folder: GamesFolder | None = None
        self._kinds: dict[str, type[Game]] = {}

    def names(self) -> list[str]:
        return [*GAMES, *self.paths]

    def check(self, game: str) -> str:
        """Its name as saves have it. Raises ValueError."""
        name = game.strip().lower()
        for known, path in self.paths.items():
            file = file_name(path).lower()
            if name in (file, guests.second_name_of(file)):
                return known
        for spelling in (name, guests.name_of(name), guests.name_of(name + ".py")):
            if spelling in self.names():
                return spelling
        if name.endswith(".py"):
            raise ValueError(f"'{game}' is a game of someone's own: add --game {game} to run it")
        raise ValueError(unknown("game", game, self.names()))

    def kind(self, name: str) -> type[Game]:
        """Until this is next called, `art.sheet` and `tiled` read that game's files."""
        if name not in self.paths:
            return LOADERS[name]()
        # A game may be edited during play.
        if self._folder is None or self._folder.has_changed():
            self._folder = GamesFolder(self.paths.values())
            self._kinds = {}
        file = file_name(self.paths[name])
        guests.use_folder(self._folder.open, file)
        if name not in self._kinds:
            try:
                self._kinds[name] = _run(self._folder, file, name)
            except (Exception, SystemExit) as error:
                fault = f"{self.paths[name]}: {type(error).__name__}: {error}"
                raise UserError(self.describe_fault(error) or fault) from None
        return self._kinds[name]

    def describe_fault(self, error: BaseException) -> str:
        """With the last line of an owner's that was running. Empty, if there was none."""
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        text = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        for file, line in reversed(places):
            if path := self._folder and self._folder.origin(file):
                return f"{path}:{line}: {type(error).__name__}: {text}"
        return ""


OURS = Shelf()


def _run(folder: GamesFolder, file: str, name: str) -> type[Game]:
    modules: dict[str, ModuleType] = {}

    def begin(module: str) -> dict[str, object]:
        modules[module] = ModuleType(module)
        vars(modules[module])["__builtins__"] = vars(builtins) | {"__import__": as_on_a_board}
        return vars(modules[module])

    def load(module: str) -> ModuleType:
        parent, _, child = module.rpartition(".")
        package = load(parent) if parent else None
        if module not in modules:
            code = folder.code(module)
            exec(code, begin(module))
        if package is not None:
            setattr(package, child, modules[module])
        return modules[module]

    def as_on_a_board(
        module: str, space: Any = None, inner: Any = None, names: Any = (), level: int = 0
    ) -> object:
        if module.partition(".")[0] != PACKAGE:
            return FOR_GAMES.get(module) or __import__(module, space, inner, names, level)
        found = load(module)
        for child in names or ():
            if child != "*" and not hasattr(found, child):
                load(f"{module}.{child}")
        return found if names else modules[PACKAGE]

    contents = begin(f"{PACKAGE}.{Path(file).stem}")
    exec(folder.code_at(f"{PACKAGE}/{file}"), contents)
    # That is where a save looks for the helpers, as the game is noted.
    sys.modules.update(modules)
    try:
        return guests.game_in(contents, name)
    finally:
        for module in modules:
            del sys.modules[module]


def _end_state(game: Game) -> dict[str, Any]:
    return {"tick": game.ticks, "score": game.score, "over": game.over}


def words_of(kind: type[Game]) -> Words[Any]:
    every_button = {name: 1 << bit for bit, name in enumerate(buttons.NAMES.split())}
    return kind.scenario_words() or Words(every_button, _end_state)
