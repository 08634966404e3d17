"""`bytecade new`: a small whole game to start from."""

import shlex
from pathlib import Path

from bytecade_sim.user_files import UserError
from bytecade_tools import own_files


def write(name: str) -> str:
    """Returns what to do next."""
    path = Path(name if name.lower().endswith(".py") else name + ".py")
    if path.name.lower() == ".py":
        raise UserError("a game needs a name, as in: bytecade new my_game")
    path = path.with_suffix(".py")
    own_files.check_name(path)
    if path.name.startswith("_"):
        raise UserError(f"{path}: a name that starts with _ is a helper's. Put a letter first.")
    words = path.stem.replace("_", " ").split()
    source = Path(__file__).with_name("template.py").read_text(encoding="utf-8")
    # The suffix keeps a game called `sprite` from hiding the class that it imports.
    source = source.replace("Template", "".join(word.capitalize() for word in words) + "Game")
    source = source.replace('"TEMPLATE"', f'"{" ".join(words).upper()}"')
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except FileExistsError:
        raise UserError(f"{path} is there already. Choose another name.") from None
    quoted = shlex.quote(path.as_posix())
    return (
        f"Wrote {path}. Next:\n"
        f"  bytecade play {quoted}    plays it, and starts again each time you save\n"
        f"  bytecade check {quoted}    finds what would go wrong on a board\n"
        f"  bytecade flash --game {quoted}    puts it on one"
    )
