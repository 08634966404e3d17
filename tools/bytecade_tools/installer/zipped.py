"""How a zip lays Bytecade out. Unpacking makes no backup, so it avoids the owner's names."""

from __future__ import annotations

from bytecade_tools.installer import manifest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.manifest import Files

# Not within `lib`: the Finder replaces a whole folder with one that is dropped on it.
FOLDER = "bytecade_lib"
MANIFEST = FOLDER + "/files.txt"
# Where a game may be. The board looks in them in this order.
GAME_FOLDERS = (manifest.GAMES, f"{FOLDER}/{manifest.GAMES}")
# CircuitPython runs this in place of code.py.
LAUNCHER = "code.txt"

_PREFACE = f"""# Delete this file to have your own code.py run again.
import sys

sys.path.insert(1, "/{FOLDER}")
"""


def launcher(code_py: bytes) -> bytes:
    return _PREFACE.encode() + code_py


def _place(path: str) -> str:
    if path.startswith("lib/"):
        return FOLDER + path[len("lib") :]
    return f"{FOLDER}/{path}" if path.startswith(manifest.GAMES) else path


def lay_out(files: Files) -> Files:
    """In the order to unpack them, with the launcher last."""
    moved = {_place(path): data for path, data in files.items()}
    code_py = moved.pop("code.py")
    moved[LAUNCHER] = launcher(code_py)
    return {MANIFEST: manifest.spell(manifest.of(moved))} | moved
