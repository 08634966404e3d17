"""Turns what the trials saw into a line of the game, and what to write there instead."""

import ast
from collections.abc import Iterator

from bytecade.shell.hooks import HOOKS
from bytecade_tools.maker.instrument import own_parts
from bytecade_tools.maker.reading import WRITING, Finding

_SET_UP = ("start", "build")
_TEXT = "makes a string", 'Use label.number(n), or label.text("LEVEL ", n), which make none'
_COLLECTION = "makes a list, tuple, set or dict", "Make it once in start, or use plain variables"
_GROWTH = "makes a list or dict grow", "Make it full size in start, and count how much is in use"
_WALK = "makes an iterator", "Write `for i in range(len(items))`, or `for item in items`"
_OBJECT = "makes an object", "Make them all in start, and set `picture = HIDDEN` on spare sprites"
_SHARED = (
    "makes a list or a function, and may move variables to the heap on every call",
    "Write a plain `for` loop, or a method",
)
_OTHER = (
    "allocates",
    "Make strings, lists and objects in start, and keep whole numbers under 2**30",
)
_MEND = "Mend this line, or what gives it its values"
_BY_CALL = {
    **dict.fromkeys(("str", "format", "join", "repr", "upper", "lower", "encode", "chr"), _TEXT),
    **dict.fromkeys(
        ("list", "tuple", "set", "dict", "sorted", "bytearray", "bytes", "split", "divmod", "copy"),
        _COLLECTION,
    ),
    **dict.fromkeys(("append", "extend", "insert", "add", "pop", "remove"), _GROWTH),
    **dict.fromkeys(
        ("enumerate", "zip", "reversed", "map", "filter", "items", "values", "keys"), _WALK
    ),
    "notes": ("makes a sound", "Make it once at the top of the file, and play that"),
    **dict.fromkeys(("tiles", "sheet"), ("makes tiles", "Make them once in build")),
    **dict.fromkeys(
        ("grid", "objects"), ("reads a map", "Read it in start, or in a method given to between")
    ),
}
_BY_ERROR = (
    (
        "off the screen",
        "Keep within art.WIDTH by art.HEIGHT, which fit every display, or place it by "
        "screen.width and screen.height",
    ),
    ("off the grid", "Test first: grid.get(x, y) is -1 outside"),
    ("has no tile", "Give art.tiles a picture for it"),
    ("has no picture", "Set `picture` to the number of one of its tiles, or to HIDDEN"),
    ("Read-only", WRITING),
    ("must be", "docs/kit.md says what each name holds"),
    ("extends Game", "Write one `class MyGame(Game):`"),
    (
        "'NoneType' object",
        "Give it a value in start. What build makes is None while a menu is open",
    ),
    ("has no attribute", "Check the spelling, set it in start, or do without if a board lacks it"),
    (" defined", "Check the spelling, or import it"),
    ("float", "Divide with //, or wrap it in int()"),
    ("", _MEND),
)


def _nodes_of(statement: ast.AST) -> Iterator[ast.AST]:
    yield statement
    for part in own_parts(statement):
        yield from ast.walk(part)


def _reason(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.JoinedStr() | ast.BinOp(left=ast.Constant(value=str())):
            return _TEXT
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp() | ast.Lambda():
            return _SHARED
        case ast.List(ctx=ast.Load()) | ast.Dict() | ast.Set():
            return _COLLECTION
        case ast.Slice():
            return (
                "makes a slice",
                "Loop over the places, or make the slice once with buffers.SLICE",
            )
        case ast.Assign(targets=[ast.Tuple()], value=ast.Tuple()):
            return "makes a tuple", "Assign at most two things in one statement, with no brackets"
        case ast.Raise():
            return "makes an exception", "Test for the case with `if`"
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            is_grid_set = name == "set" and isinstance(node.func, ast.Attribute)
            return _OBJECT if name[0].isupper() else None if is_grid_set else _BY_CALL.get(name)
    return None


class Adviser:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        games = [node for node in classes if "Game" in "".join(map(ast.unparse, node.bases))]
        self.class_line = games[-1].lineno if games else 1

    def function_at(self, line: int) -> str:
        around = [f.name for f in self._functions if f.lineno <= line <= (f.end_lineno or 0)]
        return around[-1] if around else ""

    def allocation(self, line: int) -> Finding:
        starts = [n for n in ast.walk(self._tree) if getattr(n, "lineno", 0) == line]
        nodes = [node for start in starts for node in _nodes_of(start)]
        reason = next(filter(None, map(_reason, nodes)), None)
        has_tuple = any(isinstance(n, ast.Tuple) and isinstance(n.ctx, ast.Load) for n in nodes)
        what, instead = reason or (_COLLECTION if has_tuple else _OTHER)
        return Finding(line, f"this {what} during play, so a board will stutter", instead)

    def error(self, line: int, name: str, text: str, after: int, culprit: str) -> Finding:
        """With no `line`, the engine failed over something from the game, last seen at `after`."""
        if culprit:
            instead = next(advice for sign, advice in _BY_ERROR if sign in culprit)
            return Finding(self._source_of(culprit, after), culprit, instead)
        is_in_engine = not line
        line = line or (after if self.function_at(after) else self.class_line)
        if name == "Stuck":
            loops = [
                node.lineno
                for node in ast.walk(self._tree)
                if isinstance(node, ast.While) and node.lineno <= line <= (node.end_lineno or 0)
            ]
            instead = "Do one step and return: `tick` is called again sixty times a second"
            return Finding(min(loops, default=line), "this loops for ever, or for seconds", instead)
        if name == "WrongReturn":
            hook, _, value = text.partition(" ")
            return Finding(
                line, f"`{hook}` returns {value}, which the engine cannot use", HOOKS[hook][1]
            )
        if "pystack" in text or "recursion" in text:
            instead = "Write a loop in place of recursion, or call fewer functions from each other"
            return Finding(line, "the calls go too deep here for a board's stack", instead)
        if name == "NotImplementedError" and (lack := self._lack(line)):
            return Finding(line, f"a board's Python cannot {lack[0]}", lack[1])
        instead = next(advice for sign, advice in _BY_ERROR if sign in text)
        what = f"{name}: {text}" if text else name
        if is_in_engine and instead == _MEND:
            what = f"after this, the engine met {what}"
            instead = "docs/kit.md says what each method returns, and what each capital name holds"
        return Finding(line, what, instead)

    def _lack(self, line: int) -> tuple[str, str] | None:
        starts = [n for n in ast.walk(self._tree) if getattr(n, "lineno", 0) == line]
        nodes = [node for start in starts for node in _nodes_of(start)]
        for node in nodes:
            match node:
                case ast.Subscript(value=whole, slice=ast.Slice(step=ast.expr())):
                    items = ast.unparse(whole)
                    instead = f"Go by places, as in `for i in range(len({items}) - 1, -1, -1)`"
                    instead += f"; or in start, slice list({items})"
                    return "slice anything but a list with a step", instead
        for node in nodes:
            match node:
                case ast.Compare(left=item, ops=[ast.In() | ast.NotIn()], comparators=[whole]):
                    number, items = ast.unparse(item), ast.unparse(whole)
                    instead = f"Write `for n in {items}:` and test `n == {number}`"
                    if number.isdigit():
                        instead = f'Write `b"\\x{int(number):02x}" in {items}` for a bytearray'
                    return "look for a number in a bytearray or an array with `in`", instead
        return None

    def _source_of(self, culprit: str, after: int) -> int:
        """The line that last set the thing whose name the text begins with."""
        name = culprit.split()[0].rstrip(",")
        target = name.split("[")[0]
        lines = self._changes(name) or self._changes(target)
        for node in ast.walk(self._tree) if not lines else ():
            if isinstance(node, ast.FunctionDef) and node.name == name:
                lines.append(node.lineno)
            elif isinstance(getattr(node, "ctx", None), ast.Store) and ast.unparse(node) == target:
                lines.append(getattr(node, "lineno", after))
        if lines:
            return after if after in lines else min(lines)
        return after if self.function_at(after) else self.class_line

    def unkept(self, text: str) -> Finding:
        instead = (
            "Keep numbers, objects and methods, such as `self.walk`; or leave it out with SAVE"
        )
        if text.startswith("self.options"):
            instead = "Copy the option to an attribute in start, and change that"
        return Finding(self._source_of(text, 0), f"Save and quit cannot keep {text}", instead)

    def late_attributes(self, names: list[str]) -> Iterator[Finding]:
        for name in names:
            what = f"self.{name} is first set during play, which may allocate"
            yield Finding(self._place("self." + name), what, "Give it its first value in start")

    def lost(self, names: list[str], refused: bool) -> Iterator[Finding]:
        if refused:
            instead = "Have start make the same things for the same seed and options"
            yield Finding(self.class_line, "a saved game cannot be continued", instead)
            return
        changed = [name for name in names if self._changes(name)] or names
        for name in changed:
            instead = "Keep it on self, and give it its first value in start"
            if name.startswith("self."):
                instead = "Name it in SAVE if you have one, and change none of it in build"
            what = f"Save and quit loses {name}, and the game plays differently"
            yield Finding(self._place(name), what, instead)
        if not changed:
            what = "after Save and quit the game plays differently"
            instead = "Keep all state on self, set it in start, and change none of it in build"
            yield Finding(self.class_line, what, instead)

    def _place(self, name: str) -> int:
        return min(self._changes(name), default=self.class_line)

    def _changes(self, name: str) -> list[int]:
        """Lines that assign it, or a part of it, in play."""
        lines = []
        for node in ast.walk(self._tree):
            if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", None), ast.Store):
                wanted = self.function_at(node.lineno) not in ("", *_SET_UP)
                target = ast.unparse(node).replace("[", ".") + "."
                if wanted and target.startswith(name + "."):
                    lines.append(node.lineno)
        return lines
