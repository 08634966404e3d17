"""Gives a module its own copy of the few small functions that it wants from another.

Then the other, and all that it imports, need not be loaded. An excerpt is a module with only those
functions, on their own lines, so a traceback still leads to them.
"""

import ast
from copy import deepcopy

from bytecade_tools.linker.imports import is_literal
from bytecade_tools.shrink.program import PIECE, Module, Program
from bytecade_tools.shrink.scopes import Variable

# Letters of source. More would cost the drive more than the import costs the board.
_LONGEST = 2500


def take_excerpts(
    program: Program, takers: list[str], origins: set[str], resident: set[str]
) -> list[str]:
    """`takers` share a file. Returns the new modules, which import only `resident` ones."""
    wanted: dict[str, list[tuple[Module, ast.ImportFrom]]] = {}
    # A piece is loaded by the module that it was cut from, so that costs it nothing.
    origins = origins - {*takers, *(name.partition(PIECE)[0] for name in takers)}
    for module in [program.modules[name] for name in takers]:
        for node in module.tree.body:
            if isinstance(node, ast.ImportFrom) and node.module in origins:
                wanted.setdefault(node.module or "", []).append((module, node))
    made = []
    for name, statements in wanted.items():
        aliases = {alias: module for module, node in statements for alias in node.names}
        if not all(_is_only_called(m, m.variable(alias)) for alias, m in aliases.items()):
            continue
        body = _excerpt(program.modules[name], [alias.name for alias in aliases], resident)
        if body and sum(len(ast.unparse(node)) for node in body) <= _LONGEST:
            copy = f"{name}{PIECE}{len(program.modules)}"
            program.modules[copy] = Module(copy, ast.Module(deepcopy(body), []), False)
            made.append(copy)
            for _, node in statements:
                node.module = copy
    return made


def _is_only_called(module: Module, variable: Variable | None) -> bool:
    """Then nothing can tell a function from its copy."""
    called = {call.func for call in module.nodes(ast.Call)}
    return variable is not None and bool(variable.reads) and called.issuperset(variable.reads)


def _excerpt(origin: Module, names: list[str], resident: set[str]) -> list[ast.stmt]:
    """The statements that these names need, or none if any of them could hold state."""
    outer = set(origin.scopes.globals.values())
    setters = _plain_setters(origin)
    for node in origin.tree.body:
        if isinstance(node, ast.ImportFrom) and node.module in resident:
            setters |= dict.fromkeys(node.names, node)
    needed: set[ast.stmt] = set()
    waiting = [origin.scopes.globals[name] for name in names]
    while waiting:
        sites = waiting.pop().sites
        if len(sites) > 1 or sites[0] not in setters:
            return []
        if (statement := setters[sites[0]]) not in needed:
            needed.add(statement)
            waiting += [v for node in ast.walk(statement) if (v := origin.variable(node)) in outer]
    inside = {node for statement in needed for node in ast.walk(statement)}
    handled = inside - {call.func for call in origin.nodes(ast.Call)}
    functions = [origin.variable(node) for node in needed if isinstance(node, ast.FunctionDef)]
    if any(handled.intersection(variable.reads) for variable in functions if variable):
        return []
    return [node for node in origin.tree.body if node in needed]


def drop_originals(program: Program, names: set[str]) -> None:
    """Takes from these modules the functions and literals of which only copies are now used."""
    imported = {
        (node.module, alias.name)
        for module in program.modules.values()
        for node in ast.walk(module.tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for module in [program.modules[name] for name in names]:
        while (
            unused := {
                variable.sites[0]
                for name, variable in module.scopes.globals.items()
                if len(variable.sites) == 1 and not variable.reads
                if (module.name, name) not in imported
            }
            & (setters := _plain_setters(module)).keys()
        ):
            dropped = {setters[site] for site in unused}
            module.tree.body = [node for node in module.tree.body if node not in dropped]
            module.analyse()


def _plain_setters(module: Module) -> dict[ast.AST, ast.stmt]:
    """The statements that make a function or a literal, and do nothing else, by what they set."""
    setters: dict[ast.AST, ast.stmt] = {}
    for node in module.tree.body:
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            defaults = [each for each in (*node.args.defaults, *node.args.kw_defaults) if each]
            if all(map(is_literal, defaults)):
                setters[node] = node
        elif isinstance(node, ast.Assign) and len(node.targets) == 1 and is_literal(node.value):
            setters[node.targets[0]] = node
    return setters
