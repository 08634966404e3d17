"""The screens that the engine's source has, to set against those that a sitting has seen."""

import ast
from collections.abc import Iterable, Iterator

from bytecade_sim.importer import DESKTOP_ONLY, package_folder
from bytecade_tools.bench.player import Scene

_Classes = dict[str, ast.ClassDef]


def not_reached(seen: Iterable[Scene]) -> list[str]:
    """Classes of scene, and then titles."""
    paths = (package_folder("bytecade") / "shell").glob("*.py")
    sources = [path.read_text(encoding="utf-8") for path in paths if path.stem not in DESKTOP_ONLY]
    kinds, titles = in_source(sources)
    for scene in seen:
        kinds.discard(scene.kind)
        titles.discard(scene.title)
    return sorted(kinds) + sorted(titles)


def in_source(sources: list[str]) -> tuple[set[str], set[str]]:
    """The classes of scene that something opens, and the titles that are written out for them."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
    bases = {base for node in classes.values() for base in node.bases}
    mentioned = {_last_word(node) for node in nodes if node not in bases}
    scenes = {name for name in classes if {"tick", "draw"} <= _methods(name, classes).keys()}
    # A scene is made by its class or by a function, and either takes the arcade first.
    makers = {n.name: _arguments(n) for n in nodes if isinstance(n, ast.FunctionDef)}
    for name in scenes:
        constructor = _methods(name, classes).get("__init__")
        makers[name] = _arguments(constructor)[1:] if constructor else []
    titles = {
        argument.value
        for maker, given in _openings(nodes)
        if makers.get(maker, [])[:1] == ["arcade"]
        for name, argument in zip(makers[maker][1:], given)
        if name == "title" and isinstance(argument, ast.Constant)
    }
    kinds = {name for name in scenes & mentioned if name[0] != "_"}
    return kinds, {title for title in titles if isinstance(title, str)}


def _openings(nodes: list[ast.AST]) -> Iterator[tuple[str, list[ast.expr]]]:
    """Whatever may be a maker, with the arguments that follow the arcade."""
    for node in nodes:
        if isinstance(node, ast.ClassDef) and node.bases:
            for call in ast.walk(node):
                if isinstance(call, ast.Call) and _last_word(call.func) == "__init__":
                    yield _last_word(node.bases[0]), call.args[1:]
        elif isinstance(node, ast.Call):
            yield _last_word(node.func), node.args[1:]
            # As in `arcade.open(maker, ...)`.
            for number, argument in enumerate(node.args, 1):
                yield _last_word(argument), node.args[number:]


def _methods(name: str, classes: _Classes) -> dict[str, ast.FunctionDef]:
    methods: dict[str, ast.FunctionDef] = {}
    for base in map(_last_word, classes[name].bases):
        if base in classes and base != name:
            methods |= _methods(base, classes)
    return methods | {n.name: n for n in classes[name].body if isinstance(n, ast.FunctionDef)}


def _arguments(function: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in function.args.args]


def _last_word(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return str(node.value).rpartition(".")[2] if isinstance(node, ast.Constant) else ""
