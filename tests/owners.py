"""Games as their owners would write them, for tests."""

from pathlib import Path
from textwrap import dedent, indent

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.py"))
HEAD = """\
from bytecade import art, sound
from bytecade.buttons import *
from bytecade.game import Game
from bytecade.grid import Grid
from bytecade.options import Mode, Option
from bytecade.sprite import HIDDEN, Sprite
"""


def write(folder, body, name="mine.py", top=""):
    """`body` is that of the class, and `top` goes before it."""
    path = folder / name
    path.write_text(f"{HEAD}{dedent(top)}\nclass Mine(Game):\n{indent(dedent(body), '    ')}\n")
    return path


def marked(path, mark="# here"):
    """The numbers of the lines that have this comment."""
    lines = path.read_text("utf-8-sig").split("\n")
    return [number for number, line in enumerate(lines, 1) if mark in line]
