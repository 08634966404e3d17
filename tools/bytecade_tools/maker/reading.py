"""What can be told from a game's text: modules and syntax that CircuitPython lacks."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module

from bytecade import font
from bytecade.game import Game
from bytecade_sim.importer import DESKTOP_ONLY, FOR_GAMES, package_folder
from bytecade_sim.models import MODELS
from bytecade_tools.boards import DESKTOP, profile


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    what: str
    instead: str
    is_fault: bool = True


_EVERYWHERE = {"__future__", "array", "binascii", "gc", "struct", "sys", "time", *FOR_GAMES}
_HARDWARE = {name for model in MODELS.values() for name in model.modules.split()} - _EVERYWHERE
# All that CircuitPython 9 has in the modules where Python has much more.
_CONTENTS = {
    "collections": "OrderedDict deque namedtuple",
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite "
    "isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc",
    "random": "choice getrandbits randint random randrange seed uniform",
}
_IN_PLACE_OF = {
    "abc": "Write a plain class",
    "copy": "Copy a list with list(old)",
    "dataclasses": "Write a plain class with an __init__",
    "enum": "Number the names: WALL, FLOOR, DOOR = range(3)",
    "functools": "Write a plain function",
    "itertools": "Write a plain loop",
    "numpy": "Keep numbers in a bytearray or an array",
    "pygame": "Draw with the kit's Grid and Sprite",
    "typing": "Set TYPE_CHECKING = False, and import it under `if TYPE_CHECKING:`",
}
_UNREPEATABLE = {
    "random": "Use self.chance.below(n)",
    "time": "Count self.ticks, sixty to a second",
}
# Names, calls and methods whose strings go on the screen.
_SHOWN = {
    "TITLE", "HELP", "CONTROLS", "Option", "Mode", "figure", "text", "write", "summarise",
    "help_text", "list_controls", "say", "TITLE_SCREEN",
}  # fmt: skip
WRITING = "Keep it on self: Save and quit keeps that, and the score table keeps the best scores"
_KIT = "docs/kit.md lists what a game can use"


def _lacking_syntax(node: ast.AST) -> tuple[str, str] | None:
    match node:
        case ast.Match():
            return "`match`", "Write if and elif"
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            if any(isinstance(i, ast.Starred) and isinstance(i.ctx, ast.Load) for i in items):
                return "* inside a list, tuple or set", "Join them with +, as in [a] + list(b)"
        case ast.Dict(keys=keys) if None in keys:
            return "** inside a dict", "Copy it with dict(a), and then use update(b)"
        case ast.FunctionDef(args=ast.arguments(posonlyargs=[_, *_])):
            return "/ among parameters", "Leave it out"
        case ast.TryStar():
            return "`except*`", "Write a plain except"
        case ast.FormattedValue(value=value):
            if any(isinstance(inner, ast.JoinedStr) for inner in ast.walk(value)):
                return "an f-string inside another", "Make the inner one on a line before"
    if type(node).__name__ == "TypeAlias" or getattr(node, "type_params", None):
        return "type parameters, or `type` statements", "Leave them out"
    return None


def _run_on_a_board(node: ast.AST) -> Iterator[ast.AST]:
    """Every node, but for those only mypy sees and for imports that are allowed to fail."""
    yield node
    skipped: list[ast.stmt] = []
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        skipped = node.body
    elif isinstance(node, ast.Try) and any(
        handler.type is None or "ImportError" in ast.unparse(handler.type)
        for handler in node.handlers
    ):
        skipped = [s for s in node.body if isinstance(s, ast.Import | ast.ImportFrom)]
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from _run_on_a_board(child)


def _import_findings(line: int, module: str, names: list[str]) -> Iterator[Finding]:
    top, _, rest = module.partition(".")
    if top == "bytecade":
        public = {path.stem for path in package_folder(top).glob("*.py")} - set(DESKTOP_ONLY)
        if not rest:
            for name in names:
                if not name.isupper():
                    yield from _import_findings(line, f"{top}.{name}", [])
        elif rest not in public:
            yield Finding(line, f"{module} is not part of the kit", _KIT)
        else:
            yield from _missing(line, module, names, dir(import_module(module)))
    elif top in _HARDWARE:
        what = f"`{top}` belongs to the engine, and is not the same on every board"
        yield Finding(line, what, _KIT, False)
    elif top not in _EVERYWHERE or rest:
        beside = f"If it is a helper, put it beside the game. {_KIT}"
        yield Finding(
            line, f"CircuitPython has no module `{module}`", _IN_PLACE_OF.get(top, beside)
        )
    elif top in _CONTENTS:
        yield from _missing(line, top, names, _CONTENTS[top].split())
    if top in _UNREPEATABLE:
        what = f"with `{top}`, a recording or a saved game will not play the same again"
        yield Finding(line, what, _UNREPEATABLE[top], False)


def _missing(line: int, module: str, names: list[str], there: list[str]) -> Iterator[Finding]:
    for name in names:
        if name not in there and name != "*":
            close = get_close_matches(name, there, 1)
            others = f"It has {', '.join(there)}" if module in _CONTENTS else _KIT
            instead = f"Did you mean {close[0]}? {others}" if close else others
            yield Finding(line, f"on a board, `{module}` has no `{name}`", instead)


def _misspelt_hooks(tree: ast.Module) -> Iterator[Finding]:
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for kind in tree.body:
        if isinstance(kind, ast.ClassDef) and "Game" in map(ast.unparse, kind.bases):
            for method in kind.body:
                if isinstance(method, ast.FunctionDef) and method.name not in {*used, *dir(Game)}:
                    close = get_close_matches(method.name, dir(Game), 1)
                    instead = f"Did you mean {close[0]}?" if close else "Is it meant to be tick?"
                    what = f"nothing ever calls `{method.name}`"
                    yield Finding(method.lineno, what, f"{instead} {_KIT}", False)


def _game_classes(tree: ast.Module) -> Iterator[ast.ClassDef]:
    names = {"Game"}
    for kind in tree.body:
        if isinstance(kind, ast.ClassDef) and names & set(map(ast.unparse, kind.bases)):
            names.add(kind.name)
            yield kind


def _taken_names(tree: ast.Module) -> Iterator[Finding]:
    """What the engine sets on a game hides a method of that name, and overwrites its own."""
    given = set(vars(Game({}, 0, profile(DESKTOP)))) - {"news"}
    engines = set(Game.NEVER_SAVED.split()) - {"options", "specs"}
    for kind in _game_classes(tree):
        for node in kind.body:
            name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else ""
            if (name := getattr(node, "name", name)) in given:
                what = f"the engine sets self.{name}, which hides this"
                yield Finding(node.lineno, what, "Choose another name, or set it in start")
        for part in ast.walk(kind):
            if isinstance(part, ast.Attribute) and part.attr in engines:
                yield Finding(part.lineno, f"`{part.attr}` is the engine's", "Choose another name")


def _writes_a_file(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("open"), arguments, keywords):
            modes = arguments[1:2] + [each.value for each in keywords if each.arg == "mode"]
            return any(isinstance(m, ast.Constant) and str(m.value).strip("rbt") for m in modes)
        case ast.Attribute(ast.Name("os"), "remove" | "rename" | "mkdir" | "rmdir" | "unlink"):
            return True
    return False


def _shown_texts(tree: ast.Module) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                yield from ast.walk(value) if value and name in _SHOWN else ()
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)) | ast.FunctionDef(name):
                yield from ast.walk(node) if name in _SHOWN else ()


def _letters_with_no_glyph(tree: ast.Module) -> Iterator[Finding]:
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    for shown in _shown_texts(tree):
        for node in ast.walk(
            constants.get(getattr(shown, "id", getattr(shown, "attr", "")), shown)
        ):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                letters = {c for c in node.value if font.place(ord(c)) == font.place(ord("?"))}
                if lacking := " ".join(sorted(c for c in letters - {"?"} if c not in "\n\t")):
                    what = f"the font has no {lacking}, and draws a question mark"
                    yield Finding(node.lineno, what, "docs/kit.md lists the letters that it has")


def findings(tree: ast.Module, own: Collection[str] = ()) -> Iterator[Finding]:
    """`own` has the names of the game's modules."""
    yield from _misspelt_hooks(tree)
    yield from _taken_names(tree)
    yield from _letters_with_no_glyph(tree)
    modules: dict[str, str] = {}
    for node in ast.walk(tree):
        if _writes_a_file(node):
            what = "this changes a file, which stops a board: its drive is read-only to a game"
            yield Finding(getattr(node, "lineno", 1), what, WRITING)
        if lacking := _lacking_syntax(node):
            line = getattr(node, "lineno", 1)
            yield Finding(line, f"CircuitPython cannot read {lacking[0]}", lacking[1])
    for node in _run_on_a_board(tree):
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    modules[alias.asname or alias.name] = alias.name
                    if alias.name not in own:
                        yield from _import_findings(node.lineno, alias.name, [])
            case ast.ImportFrom(module=module, names=aliases, level=level) if (
                level or module not in own
            ):
                name = "." * level + (module or "")
                yield from _import_findings(node.lineno, name, [a.name for a in aliases])
            case ast.Attribute(value=ast.Name(id=name), attr=attribute):
                if (module := modules.get(name, "")) in _CONTENTS:
                    yield from _missing(node.lineno, module, [attribute], _CONTENTS[module].split())
