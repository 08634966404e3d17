"""The files that flags name for writing. One that is there may be replaced only by its own kind."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from PIL import Image, UnidentifiedImageError

from bytecade.storage.saves import FOREIGN, Saves
from bytecade_sim import user_files
from bytecade_sim.user_files import UserError
from bytecade_tools import scenario
from bytecade_tools.installer import manifest, zipped


@dataclass(frozen=True)
class Kind:
    name: str
    fits: Callable[[Path], bool]


def _picture_format(path: Path) -> str | None:
    try:
        with Image.open(path) as picture:
            return picture.format
    except UnidentifiedImageError:
        return None


def _is_scenario(path: Path) -> bool:
    try:
        table = user_files.read(path)
    except UserError:
        return False
    # `game = "pit"` is Python too.
    return "game" in table and set(table) <= set(scenario.KEYS) and path.suffix.lower() != ".py"


def _is_save(path: Path) -> bool:
    return Saves(bytearray(path.read_bytes()), {}).state != FOREIGN


def _is_build(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return bool({manifest.NAME, zipped.MANIFEST} & set(archive.namelist()))


PNG = Kind("a PNG", lambda path: _picture_format(path) == "PNG")
GIF = Kind("a GIF", lambda path: _picture_format(path) == "GIF")
SCENARIO = Kind("a scenario", _is_scenario)
SAVE = Kind("a save of Bytecade's", _is_save)
BUILD = Kind("a zip of Bytecade", _is_build)


def check(*outputs: tuple[str, Path | None, Kind]) -> None:
    """Each is a flag, the file that it names if it was given, and what it writes."""
    flags: dict[str, str] = {}
    for flag, path, kind in outputs:
        # A device, such as /dev/null, has nothing to lose.
        if path is None or (path.exists() and not path.is_file()):
            continue
        other = flags.setdefault(os.path.normcase(os.path.realpath(path)), flag)
        if other != flag:
            raise UserError(f"{other} and {flag} both name {path}. Give each a file of its own.")
        if path.exists() and path.stat().st_size and not kind.fits(path):
            raise UserError(f"{flag} would replace {path}, which is not {kind.name}.")
