"""Shortens the attributes that our own classes use among themselves, so that all share a few names.

No types are needed. A name gets one short form everywhere, and two names share a form only if no
class has both. A name that is set on an object of unknown class shares its form with no other.

A string that names attributes keeps them as they are, unless it is marked with `attribute_names`.
Then it is shortened with them.
"""

import ast
import builtins
import io
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from bytecade_tools.shrink.names import is_known_base, own_attributes, short_forms
from bytecade_tools.shrink.program import Module, Program

_BUILT_IN_TYPES = [kind for kind in vars(builtins).values() if isinstance(kind, type)]
_BUILT_IN = {name for kind in (*_BUILT_IN_TYPES, array, io.BytesIO) for name in dir(kind)}


@dataclass(frozen=True)
class Outside:
    """Where our objects meet code that is not rewritten. A public module is always such a place."""

    modules: tuple[str, ...] = ()
    """Modules and packages that handle others' objects. Every attribute they mention is kept."""
    names: tuple[str, ...] = ()
    """Attributes that others ask our objects for."""
    desktop_only: tuple[str, ...] = ()
    """Methods that nothing calls on a board."""


def shorten_attributes(program: Program, lists: set[ast.Constant], outside: Outside) -> None:
    members = {node: _members(module, node) for node, module in program.home.items()}
    anywhere: set[str] = set()
    for owner, name in _set_from_outside(program):
        (members[owner] if owner else anywhere).add(name)
    neighbours: dict[str, set[str]] = {}
    for node in members:
        family = set().union(*(members[each] for each in program.lineage(node)))
        for name in family:
            neighbours.setdefault(name, set()).update(family)
    kept = _BUILT_IN | {
        *outside.names,
        *_spelled_out(program, lists | _in_marks(program), set(neighbours)),
    }
    for module in program.modules.values():
        kept.update(_pinned(program, module, outside, members))
    names = [name for name in neighbours.keys() - kept if not name.startswith("_")]
    for name in names:
        neighbours[name].update(neighbours if name in anywhere else anywhere)
    # Private names are short already, and any object may be given one of `anywhere`.
    private = {node.attr for _, node in program.nodes(ast.Attribute) if node.attr[0] == "_"}
    short: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (name in anywhere, -len(neighbours[name]), name)):
        taken = {short.get(other, other) for other in neighbours[name]}
        taken.update(private if name in anywhere else ())
        taken.update(*(_read_in_body(node) for node in members if name in members[node]))
        short[name] = next(form for form in short_forms() if form not in taken)
    for module in program.modules.values():
        _rename(program, module, short)
    for text in lists:
        text.value = re.sub(r"\S+", lambda word: short.get(word[0], word[0]), str(text.value))


def _set_from_outside(program: Program) -> Iterator[tuple[ast.ClassDef | None, str]]:
    """Each attribute that is not set through `self`, with its object's class if that is certain."""
    own = {node for owner, module in program.home.items() for node in own_attributes(module, owner)}
    for module in program.modules.values():
        made_by: dict[ast.AST, ast.expr] = {
            target: node.value.func
            for node in module.nodes(ast.Assign)
            if isinstance(node.value, ast.Call)
            for target in node.targets
        }
        for node in module.nodes(ast.Attribute):
            if node not in own and not isinstance(node.ctx, ast.Load):
                variable = module.variable(node.value)
                sites = variable.sites if variable else []
                maker = made_by.get(sites[0]) if len(sites) == 1 else None
                owner = program.meaning(module, maker) if maker else None
                yield owner if isinstance(owner, ast.ClassDef) else None, node.attr


def _definitions(owner: ast.ClassDef) -> Iterator[ast.FunctionDef | ast.Name]:
    for node in owner.body:
        if isinstance(node, ast.FunctionDef):
            yield node
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                yield from (part for part in ast.walk(target) if isinstance(part, ast.Name))


def _defined(node: ast.FunctionDef | ast.Name) -> str:
    return node.id if isinstance(node, ast.Name) else node.name


def _members(module: Module, owner: ast.ClassDef) -> set[str]:
    """What its body defines or declares, and what its methods ask of their first argument."""
    names = {*map(_defined, _definitions(owner)), *module.declared.get(owner, ())}
    for method in owner.body:
        if isinstance(method, ast.FunctionDef) and method.args.args:
            receiver = module.variable(method.args.args[0])
            for node in ast.walk(method):
                if isinstance(node, ast.Attribute) and module.variable(node.value) is receiver:
                    names.add(node.attr)
    return names


def _read_in_body(owner: ast.ClassDef) -> set[str]:
    """The variables that a class uses while it is being made, which its members would hide."""
    parts: list[ast.AST] = []
    for node in owner.body:
        parts += [node.args, *node.decorator_list] if isinstance(node, ast.FunctionDef) else [node]
    names = [node for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)]
    return {node.id for node in names if isinstance(node.ctx, ast.Load)}


def _in_marks(program: Program) -> set[ast.Constant]:
    given = [call.args for module, call in program.nodes(ast.Call) if module.mark(call.func)]
    return {each for arguments in given for each in arguments if isinstance(each, ast.Constant)}


def _spelled_out(program: Program, lists: set[ast.Constant], attributes: set[str]) -> Iterator[str]:
    """A string that is one attribute's name, or a list of them, may be given to `getattr`."""
    for _, node in program.nodes(ast.Constant):
        if isinstance(node.value, str) and node not in lists:
            words = node.value.split()
            yield from words if attributes.issuperset(words) else ()


def _pinned(
    program: Program, module: Module, outside: Outside, members: dict[ast.ClassDef, set[str]]
) -> Iterator[str]:
    prefixes = tuple(name + "." for name in outside.modules)
    is_open = module.is_public or f"{module.name}.".startswith(prefixes)
    for owner in module.nodes(ast.ClassDef):
        is_plain = all(
            isinstance(node, ast.FunctionDef | ast.Assign | ast.Pass) for node in owner.body
        )
        is_ours = all(is_known_base(program, module, base) for base in owner.bases)
        if is_open or not (is_plain and is_ours):
            for each in program.lineage(owner):
                yield from members[each]
        yield from _read_in_body(owner)
    for node in module.nodes(ast.Attribute):
        if is_open or _is_of_an_import(program, module, node):
            yield node.attr


def _is_of_an_import(program: Program, module: Module, node: ast.Attribute) -> bool:
    """Whether it is reached from an imported name that is not known to be one of our own."""
    root: ast.AST = node
    while isinstance(root, ast.Attribute):
        root = root.value
    variable = module.variable(root)
    sites = [site for site in variable.sites if isinstance(site, ast.alias)] if variable else []
    return bool(sites) and program.meaning(module, root) is None


def _rename(program: Program, module: Module, short: dict[str, str]) -> None:
    for node in module.nodes(ast.Attribute):
        if node.attr in short and not isinstance(program.meaning(module, node.value), Module):
            node.attr = short[node.attr]
    for owner in module.nodes(ast.ClassDef):
        for site in _definitions(owner):
            name = _defined(site)
            setattr(site, "id" if isinstance(site, ast.Name) else "name", short.get(name, name))
