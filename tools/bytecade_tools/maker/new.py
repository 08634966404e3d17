"""`bytecade new`: a whole game to start from."""

import re
import shlex
from pathlib import Path

from bytecade_sim.cartridge.gathering import main_file
from bytecade_sim.user_files import UserError, unknown
from bytecade_tools import own_files

_HERE = Path(__file__).parent
_CLASS = re.compile(r"^class (\w+)\(Game\):", re.MULTILINE)
_TITLE = re.compile(r'^    TITLE = ".*"$', re.MULTILINE)


def examples() -> dict[str, Path]:
    """Each one's file or folder. A checkout has them at its root, and a wheel carries them."""
    carried = _HERE / "examples"
    folder = carried if carried.exists() else _HERE.parents[2] / "examples"
    paths = sorted(folder.glob("[!._]*"))
    return {path.stem: path for path in paths if path.suffix == ".py" or path.is_dir()}


def _model(example: str) -> Path:
    name = Path(example.strip().lower()).stem
    if example and name not in examples():
        raise UserError(unknown("example", example, examples()))
    return examples()[name] if example else _HERE / "template.py"


def _renamed(source: str, name: str) -> str:
    words = name.replace("_", " ").split()
    # The suffix keeps a game called `sprite` from hiding the class that it imports.
    kind = "".join(word.capitalize() for word in words) + "Game"
    source = _CLASS.sub(f"class {kind}(Game):", source)
    return _TITLE.sub(f'    TITLE = "{" ".join(words).upper()}"', source)


def _copy(model: Path, to: Path, but: Path) -> None:
    """With none of its permissions, since an installed example may be read-only."""
    for each in model.glob("[!._]*"):
        if each.is_dir():
            (to / each.name).mkdir()
            _copy(each, to / each.name, but)
        elif each != but:
            (to / each.name).write_bytes(each.read_bytes())


def write(name: str, example: str = "") -> str:
    """Returns what to do next."""
    model = _model(example)
    file = Path(name if name.lower().endswith(".py") else name.rstrip("/\\") + ".py")
    if file.name.lower() == ".py":
        raise UserError("a game needs a name, as in: bytecade new my_game")
    path = file = file.with_suffix(".py")
    own_files.check_name(file)
    if file.name.startswith("_"):
        raise UserError(f"{file}: a name that starts with _ is a helper's. Put a letter first.")
    main = main_file(model)
    try:
        if model.is_dir():
            path = file.with_suffix("")
            file = path / file.name
            if file.name.lower() != main.name and (model / file.name.lower()).exists():
                raise UserError(
                    f"{model.name} has a helper called {file.name}. Choose another name."
                )
            path.mkdir()
            _copy(model, path, main)
        with file.open("x", encoding="utf-8") as out:
            out.write(_renamed(main.read_text(encoding="utf-8"), file.stem))
    except FileExistsError:
        raise UserError(f"{path} is there already. Choose another name.") from None
    # A folder with the name of one of our games would be taken for that.
    quoted = shlex.quote(path.as_posix() + "/" * path.is_dir())
    return (
        f"Wrote {path}. Next:\n"
        f"  bytecade play {quoted}    plays it, and starts again each time you save\n"
        f"  bytecade check {quoted}    finds what would go wrong on a board\n"
        f"  bytecade flash --game {quoted}    puts it on one"
    )
