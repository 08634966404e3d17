"""Finds the pictures and maps that a game's source names."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bytecade.files.layout import MAP, SHEET

ON_THE_DRIVE = {".png": SHEET, ".tmx": MAP, ".tmj": MAP, ".json": MAP}

# Stands for a part of a name that only running the game would tell.
_ANY = "\0"
_BLANK = re.compile(r"\{[^{}]*\}|%[0-9]*[ds]")
# The kit's functions that take a file's name, and in which place.
_READERS = {"art.sheet": 2, "sheet": 2, "tiled.grid": 0, "tiled.objects": 0}


@dataclass(frozen=True)
class Mention:
    name: str
    line: int
    is_needed: bool
    """Whether it is given straight to the kit, and so cannot be just a word in some text."""

    @property
    def suffix(self) -> str:
        return "." + self.name.rpartition(".")[2].lower()

    def files(self, folder: Path) -> Iterator[tuple[str, Path]]:
        """Each with the name that the game would call it. As on a board, case does not count."""
        found = [("", folder)]
        for part in self.name.split("/"):
            pattern = re.compile(".*".join(map(re.escape, part.split(_ANY))), re.IGNORECASE)
            found = [
                (f"{name}/{child}", path / child)
                for name, path in found
                if path.is_dir()
                for child in ([part] if part in (".", "..") else _children(path, part, pattern))
            ]
        return ((name[1:], path) for name, path in found if path.is_file())


def _children(folder: Path, exactly: str, pattern: re.Pattern[str]) -> list[str]:
    names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    return [exactly] if exactly in names else list(filter(pattern.fullmatch, names))


def _text(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)):
            return _BLANK.sub(_ANY, text)
        case ast.JoinedStr(parts):
            return "".join(map(_text, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _text(left) + _text(right)
    return _ANY


def _needed(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Call)
            and (place := _READERS.get(ast.unparse(node.func))) is not None
        ):
            yield from node.args[place : place + 1]


def mentions(tree: ast.AST) -> Iterator[Mention]:
    needed = set(_needed(tree))
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        text = _text(node)
        mention = Mention(text, getattr(node, "lineno", 1), node in needed and _ANY not in text)
        # A game may well read a file of JSON that is no map.
        if mention.suffix in ON_THE_DRIVE and (mention.suffix != ".json" or node in needed):
            yield Mention(_ANY + text, mention.line, False) if text == mention.suffix else mention
        else:
            waiting += ast.iter_child_nodes(node)
