"""A game's files for a board. Every command that takes a game gets them from `Cartridge`."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from bytecade.files.layout import SHEET, file_of
from bytecade.shell.guests import folder_of
from bytecade_sim.cartridge.helpers import spell_imports
from bytecade_sim.cartridge.mentions import ON_THE_DRIVE, Mention, mentions
from bytecade_sim.models import MODELS
from bytecade_sim.text_files import decode
from bytecade_sim.user_files import UserError

PACKAGE = "games"
# No file beside a game hides one of these, here or on a board.
BUILT_IN = {name for model in MODELS.values() for name in model.modules.split()} | {
    "builtins", "collections", "errno", "io", "json", "math", "micropython", "random", "re",
}  # fmt: skip
_HAS_A_GAME = re.compile(r"^class\s+\w+\s*\((\w+\.)*Game\)", re.MULTILINE)


def file_name(path: Path) -> str:
    """In `games/`. A folder's game is called after the folder."""
    return path.resolve().name + ".py" if path.is_dir() else path.name


def main_file(path: Path) -> Path:
    """In a folder, the file of the folder's name, or else the one that has a game in it."""
    if not path.is_dir():
        return path
    sources = sorted(file for file in path.glob("[!.]*.py") if file.is_file())
    found = [file for file in sources if file.name.lower() == file_name(path).lower()]
    found = found or [file for file in sources if _HAS_A_GAME.search(_text(file))]
    if len(found) != 1:
        has = f"games in {', '.join(file.name for file in found)}" if found else "no game in it"
        raise UserError(
            f"{path} has {has}. Call the game's file {file_name(path)}, or name a file."
        )
    return found[0]


def _text(path: Path) -> str:
    # The launcher reads a card by lines, and does not take a return alone for the end of one.
    return re.sub("\r(?!\n)", "\n", decode(path.read_bytes()))


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


@lru_cache(maxsize=256)
def _picture(path: Path, contents: bytes) -> bytes:
    from bytecade_sim.cartridge import pictures

    return pictures.convert(path)


def _converted(path: Path, suffix: str) -> bytes:
    if suffix == SHEET:
        return _picture(path, path.read_bytes())
    # The library is slow to import, and few games need it.
    from bytecade_sim.cartridge import maps

    return maps.convert(path)


class Cartridge:
    """A game's file or folder, with the helpers that it imports and the files that it names."""

    def __init__(self, path: Path) -> None:
        self.main = main_file(path)
        self.name = file_name(path)
        self.place = f"{PACKAGE}/{self.name}"
        # These three are by place on the drive. A file that could not be made has a fault instead.
        self.files: dict[str, bytes] = {}
        self.origins: dict[str, Path] = {}
        self.faults: dict[str, str] = {}
        self._folder = self.main.parent
        self._own = folder_of(self.name)
        self._stamps: dict[Path, int | None] = {}
        self._add_source(self.place, self.main, "")

    @property
    def sources(self) -> dict[str, str]:
        """The Python among its files, with the game's own first."""
        places = [place for place in self.origins if place == self.place or place.endswith(".py")]
        return {place: self.files[place].decode().replace("\r\n", "\n") for place in places}

    def has_changed(self) -> bool:
        """An editor may remove a file for a moment as it saves, which is no change yet."""
        return any(_stamp(path) not in (None, stamp) for path, stamp in self._stamps.items())

    def _watch(self, path: Path) -> bool:
        """Also says whether there is such a file."""
        self._stamps.setdefault(path, _stamp(path))
        return path.is_file()

    def _add_source(self, place: str, path: Path, package: str) -> None:
        if place in self.origins:
            return
        self.origins[place] = path
        self._watch(path)
        source = spell_imports(_text(path), package, self._helper)
        self.files[place] = source.encode()
        try:
            named = list(mentions(ast.parse(source)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # Whatever runs or checks it will say so.
            return
        for mention in named:
            self._add_named(mention, path)

    def _helper(self, module: str) -> str:
        """Adds it, if it is one, and returns its name on the drive."""
        parts = module.split(".") if module else []
        own = ".".join([PACKAGE, self._own, *parts])
        if not all(part.isidentifier() for part in parts):
            return ""
        if parts[:1] == [PACKAGE]:
            return self._by_its_full_name(parts[1:])
        if not parts:
            return own
        if parts[0] in BUILT_IN or parts[0].startswith(("bytecade", "adafruit_")):
            return ""
        if parts == [self.main.stem]:
            return f"{PACKAGE}.{self.name[:-3]}"
        path = self._folder.joinpath(*parts)
        place = own.replace(".", "/")
        if len(parts) > 1 and not self._helper(".".join(parts[:-1])):
            return ""
        if self._watch(path / "__init__.py"):
            self._add_source(place + "/__init__.py", path / "__init__.py", module)
        elif self._watch(path.with_suffix(".py")):
            self._add_source(place + ".py", path.with_suffix(".py"), ".".join(parts[:-1]))
        elif not any(path.glob("*.py")):
            return ""
        return own

    def _by_its_full_name(self, parts: list[str]) -> str:
        """`games._shared` is for any game to use, and `games._hop.levels` is as a drive has it."""
        if parts[:1] == [self._own] and len(parts) > 1:
            return self._helper(".".join(parts[1:]))
        if len(parts) == 1 and parts[0].startswith("_"):
            if self._watch(path := self._folder / f"{parts[0]}.py"):
                self._add_source(f"{PACKAGE}/{path.name}", path, "")
        return ""

    def _add_named(self, mention: Mention, source: Path) -> None:
        suffix = ON_THE_DRIVE[mention.suffix]
        found = list(mention.files(self._folder))
        if mention.is_needed and not found:
            self._watch(self._folder / mention.name)
            fault = f"{source}, line {mention.line}: there is no {self._folder / mention.name}"
            self.faults[self._place(mention.name, suffix)] = fault
        for name, path in found:
            place = self._place(name, suffix)
            if place in self.origins:
                if not self.origins[place].samefile(path):
                    other = self.origins[place]
                    self.faults[place] = f"{path} and {other} are one name to a board. Rename one"
                continue
            self.origins[place] = path
            self._watch(path)
            try:
                self.files[place] = _converted(path, suffix)
            except ValueError as error:
                self.faults[place] = f"{path}: {error}"
            except OSError as error:
                why = f"{error.filename}: {error.strerror}" if error.filename else error
                self.faults[place] = f"{path}: {why}"

    def _place(self, name: str, suffix: str) -> str:
        return f"{PACKAGE}/{self._own}/{file_of(name, suffix)}"


def together(cartridges: Iterable[Cartridge]) -> dict[str, Cartridge]:
    """For each place on a drive that has them all, the one that fills it."""
    owners: dict[str, Cartridge] = {}
    for cartridge in cartridges:
        for place in cartridge.files | cartridge.faults:
            other = owners.setdefault(place, cartridge)
            if other.files.get(place) != cartridge.files.get(place):
                raise UserError(
                    f"{cartridge.main} and {other.main} each have their own {place}. Rename one."
                )
    return owners
