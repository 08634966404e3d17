"""The owner's games, in `games/` on the drive. One is imported only when it is chosen."""

from __future__ import annotations

import sys

from bytecade.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.catalogue import Card
    from bytecade.shell.ports import Device

_FOLDER = "games"
_PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789"
# For a game with no PICTURE, or one that is compiled.
_CARTRIDGE = (
    "..########....",
    "..#########...",
    "..##******##..",
    "..##*oooo*##..",
    "..##******##..",
    "..##*ooo**##..",
    "..##******##..",
    "..##########..",
    "..##########..",
    "...-.-..-.-...",
)
_BOM = b"\xef\xbb\xbf"
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")
_LONG_QUOTE = '"""'
_LONGEST_LINE = 200
_MOST_LINES = 400


def name_of(file: str) -> str:
    """What saves and scenarios call the game. It has no spaces, and is the same once compiled."""
    stem = file.rsplit(".", 1)[0].lower()
    return "".join([letter if letter in _PLAIN else "_" for letter in stem])[:40] + ".py"


def by_name(files: list[str]) -> dict[str, str]:
    """A `.py` hides a `.mpy`, as it does for `import`. Helpers' names start with `_`."""
    games = [f for f in files if f.lower().endswith(".py") or f.endswith(".mpy")]
    return {name_of(file): file for file in sorted(games) if file[0] not in "._"}


def _quoted(text: str) -> list[str]:
    quote = '"' if '"' in text else "'"
    parts = text.split(quote)
    return [parts[at] for at in range(1, len(parts) - 1, 2)]


def read_card(device: Device, name: str) -> Card:
    """From the file's text, since running it could fail or take long."""
    file = by_name(device.game_files()).get(name, name)
    title = picture = ""
    in_picture = False
    try:
        with device.open_game(file) as lines:
            for _ in range(_MOST_LINES if not file.endswith(".mpy") else 0):
                line = lines.readline(_LONGEST_LINE).decode()
                key, equals, value = line.partition("=")
                key = key.partition(":")[0]
                if key.strip() == "TITLE" and not title:
                    title = "".join(_quoted(value)[:1])
                if in_picture or (equals and key.strip() == "PICTURE" and not picture):
                    picture += line if in_picture else value
                    brackets = picture.count("(") + picture.count("[")
                    in_picture = brackets > picture.count(")") + picture.count("]")
                    in_picture = in_picture or picture.count(_LONG_QUOTE) == 1
                if not line or (title and picture and not in_picture):
                    break
    except (OSError, ValueError):
        # Whatever is wrong with it is shown when it is chosen.
        pass
    rows = " ".join(_quoted(picture)).split()
    return title or name[:-3].upper(), rows or _CARTRIDGE, ""


def import_game(arcade: Arcade, name: str) -> type[Game]:
    file = by_name(arcade.device.game_files()).get(name)
    if file is None:
        raise ValueError(f"there is no {name} in {_FOLDER}/")
    arcade.guest = name
    stem, suffix = file.rsplit(".", 1)
    module = _FOLDER + "." + stem
    with arcade.device.open_game(file) as text:
        start = text.read(len(_BOM))
    if suffix == "mpy" or (suffix == "py" and "." not in stem and start[:1] < b"\x80"):
        __import__(module)
        return game_in(sys.modules[module].__dict__, name)
    # `import` cannot find such a name, or read past a byte-order mark. It needs less memory.
    contents: dict[str, object] = {"__name__": module}
    exec(compile(_source(arcade.device, file), f"{_FOLDER}/{file}", "exec"), contents)
    return game_in(contents, name)


def _source(device: Device, file: str) -> bytes:
    with device.open_game(file) as text:
        start = text.read(len(_BOM))
        if start[:2] in _UTF_16:
            raise ValueError("it is saved as UTF-16. Save it as UTF-8")
        return text.read() if start == _BOM else start + text.read()


def game_in(contents: dict[str, object], name: str) -> type[Game]:
    """Of a module's classes that extend Game, the one that none of the others extends."""
    kinds = [k for k in contents.values() if isinstance(k, type) and issubclass(k, Game)]
    last = [kind for kind in kinds if not any(k is not kind and issubclass(k, kind) for k in kinds)]
    if len(set(last)) != 1 or last[0] is Game:
        raise TypeError("it needs one class that extends Game")
    for key in ("TITLE", "HELP", "SAVE"):
        if not isinstance(getattr(last[0], key), str):
            raise TypeError(key + " must be a string")
    last[0].TITLE = last[0].TITLE or name[:-3].upper()
    return last[0]
