"""The owner's games, in `games/` on the drive. One is imported only when it is chosen."""

from __future__ import annotations

import sys

from bytecade._marks import cold
from bytecade.game import Game
from bytecade.shell.changing import Route, unload
from bytecade.shell.runaways import LAST_GUEST
from bytecade.storage.origins import note_import
from bytecade.storage.progress import as_words
from bytecade.storage.things import mark_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Device
    from bytecade.storage.saves import Saves

_FOLDER = "games"
_PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789"
_BOM = b"\xef\xbb\xbf"
_PIECE_BYTES = 128
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")
# With a game's name, the record of which file was first played under it.
_CLAIM = "file "


def _stem(file: str) -> str:
    return file.rsplit(".", 1)[0].lower()


@cold("guests")
def name_of(file: str) -> str:
    """What saves and scenarios call the game. It has no spaces, and is the same once compiled."""
    return "".join([letter if letter in _PLAIN else "_" for letter in _stem(file)])[:40] + ".py"


@cold("guests")
def second_name_of(file: str) -> str:
    """What they call it if another file has that name."""
    mark = 0
    for byte in _stem(file).encode():
        mark = (mark * 257 + byte) % 1_048_573
    return f"{name_of(file)[:-3]}-{mark:05x}.py"


@cold("guests")
def folder_of(file: str) -> str:
    """The one beside it on the drive, which has its helpers, pictures and maps."""
    return "_" + name_of(file)[:-3]


@cold("guests")
def use_folder(open_game: Callable[[str], BinaryIO], file: str) -> None:
    """For `files.opening`. The note is on `Game`, which stays when other code is dropped."""
    setattr(Game, "__folder__", (open_game, folder_of(file)))  # noqa: B010


def _is_respelt(file: str) -> bool:
    return name_of(file)[:-3] != _stem(file)


@cold("guests")
def by_name(files: list[str], saves: Saves | None = None) -> dict[str, str]:
    """A `.py` hides a `.mpy`, as it does for `import`. Helpers' names start with `_`.

    Of files with one `name_of`, it belongs to the one that `saves` has played, or else the last.
    """
    games = [f for f in files if f[0] not in "._" and (f[-3:].lower() == ".py" or f[-4:] == ".mpy")]
    by_stem = {_stem(file): file for file in sorted(games)}
    found = {name_of(file): file for file in sorted(games)}
    for name in list(found):
        if claim := saves and saves.get(_CLAIM + name).decode():
            del found[name]
            # A file that has been renamed to be plain keeps its scores.
            if holder := by_stem.get(claim) or by_stem.get(name[:-3]):
                found[name] = holder
    for file in by_stem.values():
        if found.get(name_of(file)) != file:
            found[second_name_of(file)] = file
    return found


@cold("guests")
def on_drive(arcade: Arcade) -> dict[str, str]:
    """The games' files, by name."""
    files = arcade.device.game_files()
    found = by_name(files)
    # The save is slow to open, and a plain name alone needs no claim.
    if any(map(_is_respelt, found.values())):
        return by_name(files, arcade.saves())
    return found


@cold("guests")
def import_game(arcade: Arcade, name: str) -> type[Game]:
    file = on_drive(arcade).get(name)
    if file is None:
        raise ValueError(f"there is no {name} in {_FOLDER}/")
    arcade.guest = name
    if not arcade.device.watch(name):
        arcade.saves().put(LAST_GUEST, name.encode())
        # At once, since the game's first line may be the loop that never ends.
        unwritten = Route(arcade.scenes.launcher)
        writing = arcade.scenes.store(arcade, unwritten, True)
        if writing is not unwritten:
            writing.take(arcade)  # type: ignore[union-attr]
    if _is_respelt(file) and name == name_of(file):
        arcade.saves().put(_CLAIM + name, _stem(file).encode())
    device = arcade.device
    package = f"{_FOLDER}.{folder_of(file)}"
    use_folder(device.open_game, file)
    edition, check = _sums(device, file, 0)
    contents = None
    if folder_of(file) in device.game_files():
        contents = _import(f"{package}.{compiled_name(check)}")
    contents = contents or _run(device, file)
    helpers = sorted([each for each in sys.modules if f"{each}.".startswith(package + ".")])
    for helper in helpers:
        for suffix in () if helper == contents.get("__name__") else (".py", ".mpy"):
            place = helper[len(_FOLDER) + 1 :].replace(".", "/")
            edition = _sums(device, place + suffix, edition)[0]
    kind = game_in(contents, name, edition)
    # Packages first. One that lost a module to a later unloading would look changed to a save.
    for helper in helpers:
        if any(other.startswith(helper + ".") for other in helpers):
            unload(helper)
    return kind


@cold("guests")
def compiled_name(check: int) -> str:
    """Of the copy that a build has compiled from the source with that CRC. An edit disowns it."""
    return f"_{check:08x}"


def _run(device: Device, file: str) -> dict[str, object]:
    stem, suffix = file.rsplit(".", 1)
    module = _FOLDER + "." + stem
    with device.open_game(file) as text:
        is_ascii = text.read(1) < b"\x80"
    if suffix == "mpy" or (suffix == "py" and "." not in stem and is_ascii):
        return _import(module) or {}
    # `import` cannot find such a name, or read past a byte-order mark. It needs less memory.
    contents: dict[str, object] = {"__name__": module}
    exec(compile(_source(device, file), f"{_FOLDER}/{file}", "exec"), contents)
    return contents


def _import(module: str) -> dict[str, object] | None:
    """Its globals, if there is such a module."""
    package: Any = __import__(_FOLDER)
    is_a_board = isinstance(getattr(package, "__path__", None), str)
    for root in sys.path if is_a_board else ("",):
        if is_a_board:
            # The owner's folder hides a zip's, so the package is pointed at each in turn.
            package.__path__ = root + "/" + _FOLDER
        try:
            __import__(module)
            return sys.modules[module].__dict__
        except ImportError as error:
            missing = str(error).lower().partition("no module named '")[2][:-1]
            if not f"{module.lower()}.".startswith(missing + "."):
                raise
    return None


def _sums(device: Device, file: str, edition: int) -> tuple[int, int]:
    """What saves know its text by, following on from `edition`; and its CRC."""
    try:
        from binascii import crc32
    except ImportError:
        # A Meowbit has none, and compiles the source itself.
        crc32 = None  # type: ignore[assignment]
    check = 0
    try:
        with device.open_game(file) as text:
            piece = text.read(len(_BOM))
            while piece:
                edition = mark_of(sum(piece), edition)
                check = crc32(piece, check) if crc32 is not None else 0
                piece = text.read(_PIECE_BYTES)
    except OSError:
        # A helper is either source or compiled, and a folder of them is neither.
        pass
    return edition, check


def _source(device: Device, file: str) -> bytes:
    with device.open_game(file) as text:
        start = text.read(len(_BOM))
        if start[:2] in _UTF_16:
            raise ValueError("it is saved as UTF-16. Save it as UTF-8")
        return text.read() if start == _BOM else start + text.read()


@cold("guests")
def game_in(contents: dict[str, object], name: str, edition: int = 0) -> type[Game]:
    """Of a module's classes that extend Game, the one that none of the others extends."""
    kinds = [k for k in contents.values() if isinstance(k, type) and issubclass(k, Game)]
    last = [kind for kind in kinds if not any(k is not kind and issubclass(k, kind) for k in kinds)]
    if len(set(last)) != 1 or last[0] is Game:
        raise TypeError("it needs one class that extends Game")
    for key in ("TITLE", "HELP", "SAVE"):
        if not isinstance(getattr(last[0], key), str):
            raise TypeError(key + " must be a string")
    if isinstance(last[0].KEEP, dict):
        as_words(last[0].KEEP)
    last[0].TITLE = last[0].TITLE or name[:-3].upper()
    note_import(last[0], contents, edition)
    return last[0]
