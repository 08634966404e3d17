"""The files through which the launcher can run the program that the owner had before."""

from __future__ import annotations

from bytecade_tools.installer.steps import FILE
from bytecade_tools.installer.tree import parents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.manifest import Files
    from bytecade_tools.installer.target import Target

POINTER = "bytecade_my_program.txt"
# There only if libraries were put aside too. It runs the program with those, in place of ours.
RUNNER = "bytecade_my_program.py"

_RUNNER_CODE = """# Runs your own program, with the libraries of yours that Bytecade put aside.
import sys

sys.path[:0] = {roots}
at = sys.path.index("/lib")
sys.path[at:at] = {libs}
exec(open("/{program}").read(), {{"__name__": "__main__", "__file__": "/{program}"}})
"""


def files(target: Target) -> Files:
    """Call it once the owner's files have been put aside."""
    name = target.notes.program
    if not (name and target.is_board):
        return {}
    path = target.tree.spelt(name) if name.startswith("main.") else target.original(name)
    if not path or target.tree.kind(path) != FILE:
        return {}
    made = {POINTER: path.encode() + b"\n"}
    roots, libs = set(), set()
    for place, copy in target.originals():
        if place.lower().startswith("adafruit_"):
            roots.add("/" + parents(copy)[1])
        elif place.lower().startswith("lib/adafruit_"):
            libs.add("/" + parents(copy)[2])
    if roots or libs:
        code = _RUNNER_CODE.format(roots=sorted(roots), libs=sorted(libs), program=path)
        made[RUNNER] = code.encode()
    return made
