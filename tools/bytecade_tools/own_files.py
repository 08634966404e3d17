"""Checks the owner's own Python before a board has to run it. None of it is run here."""

import ast
import keyword
import re
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

from bytecade.shell import guests
from bytecade_sim.cartridge.gathering import BUILT_IN, Cartridge, file_name, together
from bytecade_sim.text_files import decode, read_source
from bytecade_sim.user_files import UserError
from bytecade_tools.compiler import compile_module
from bytecade_tools.installer.manifest import GAMES
from bytecade_tools.profile_check import NOT_PLAIN, fault_in

# Less source than this, in all, is compiled in the heap that any board has to spare.
_LARGE_BYTES = 8000


def _check_compiles(path: Path, source: str) -> ast.Module:
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno or 1}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise UserError(f"{path} is not Python that a board could read.") from None
    compile_module(source, str(path))
    return tree


def check_name(path: Path) -> None:
    file = Path(file_name(path))
    name = file.stem
    if file.suffix.lower() != ".py":
        raise UserError(f"{path}: a game is a folder, or a file whose name ends in .py")
    if not re.fullmatch(r"_?[A-Za-z][A-Za-z0-9_]*", name) or keyword.iskeyword(name):
        raise UserError(
            f"{path}: a board cannot import '{name}'. Use letters, digits and _, "
            f"with a letter first, as in my_game{'' if path.is_dir() else '.py'}"
        )
    if name in BUILT_IN or name.lower().startswith(("bytecade", "adafruit_")):
        raise UserError(f"{path}: the board has a module called '{name}' already. Rename it.")


def cartridge(path: Path) -> Cartridge:
    """With names that a board can take, and no fault in a picture or a map."""
    check_name(path)
    found = Cartridge(path)
    for fault in found.faults.values():
        raise UserError(fault + ".")
    for place, origin in found.origins.items():
        if not place.isascii():
            raise UserError(f"{origin}: a board cannot import that. Use letters, digits and _")
    return found


def games(paths: Iterable[Path]) -> dict[str, bytes]:
    """All that goes in `games/` for these, by its place on the drive."""
    cartridges: dict[str, Cartridge] = {}
    for path in paths:
        found = cartridge(path)
        other = cartridges.setdefault(found.name.lower(), found)
        if not other.main.samefile(found.main):
            raise UserError(f"{path}: there is another game called {found.name}. Rename one.")
        for place, source in found.sources.items():
            _check_compiles(found.origins[place], source)
    return {
        # A board imports only from a name that ends in small letters.
        re.sub(r"(?i)\.py$", ".py", place): owner.files[place]
        for place, owner in together(cartridges.values()).items()
    }


def for_circuitpython(files: dict[str, bytes]) -> dict[str, bytes]:
    """With each large game compiled, since a board needs five times a source's size to do that.

    Its own file stays too, for its card, and is run in place of the copy once it is edited.
    """
    made = dict(files)
    for game in filter(is_game, files):
        folder = f"{GAMES}{guests.folder_of(game.removeprefix(GAMES))}/"
        helpers = [place for place in files if place.startswith(folder) and place.endswith(".py")]
        if sum(len(files[place]) for place in (game, *helpers)) >= _LARGE_BYTES:
            name = guests.compiled_name(crc32(files[game]))
            made[f"{folder}{name}.mpy"] = compile_module(files[game].decode(), game)
            for place in helpers:
                made[place[: -len(".py")] + ".mpy"] = compile_module(
                    made.pop(place).decode(), place
                )
    return made


def is_game(place: str) -> bool:
    """And not a helper, a picture or a map."""
    return not place.startswith(GAMES + "_")


def check_profile(path: Path) -> None:
    data = path.read_bytes()
    if decode(data).encode() != data:
        raise UserError(f"{path}: {NOT_PLAIN}")
    values = {}
    for node in _check_compiles(path, read_source(path)).body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                try:
                    values[name] = ast.literal_eval(value)
                except (ValueError, TypeError):
                    return
            case ast.Expr(value=ast.Constant()):
                pass
            case _:
                # It is more than data, so only the board can tell what it means.
                return
    if fault := fault_in(values):
        raise UserError(f"{path}: {fault}")
