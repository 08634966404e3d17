"""Checks the owner's own Python before a board has to run it. None of it is run here."""

import ast
import keyword
import re
from collections.abc import Iterable
from pathlib import Path

from bytecade_sim.models import MODELS
from bytecade_sim.text_files import decode, read_source
from bytecade_sim.user_files import UserError
from bytecade_tools.compiler import compile_module
from bytecade_tools.installer.manifest import GAMES
from bytecade_tools.profile_check import NOT_PLAIN, fault_in

_BUILT_IN = {name for model in MODELS.values() for name in model.modules.split()} | {
    "builtins", "collections", "errno", "io", "json", "math", "micropython", "random", "re",
}  # fmt: skip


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
    name = path.stem
    if path.suffix.lower() != ".py":
        raise UserError(f"{path}: a game is one file, whose name ends in .py")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) or keyword.iskeyword(name):
        raise UserError(
            f"{path}: a board cannot import '{name}'. Use letters, digits and _, "
            "with a letter first, as in my_game.py"
        )
    if name in _BUILT_IN or name.lower().startswith(("bytecade", "adafruit_")):
        raise UserError(f"{path}: the board has a module called '{name}' already. Rename it.")


def games(paths: Iterable[Path]) -> dict[str, bytes]:
    """By their places on the drive, in plain UTF-8, which is all that a board imports."""
    files: dict[str, bytes] = {}
    for path in dict.fromkeys(paths):
        check_name(path)
        _check_compiles(path, read_source(path))
        place = f"{GAMES}{path.stem}.py"
        if place.lower() in map(str.lower, files):
            raise UserError(f"{path}: there is another game called {path.name}. Rename one.")
        # The launcher reads a card by lines, and does not take a return alone for the end of one.
        files[place] = re.sub("\r(?!\n)", "\n", decode(path.read_bytes())).encode()
    return files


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
