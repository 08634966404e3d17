"""Gives a module its own copy of the few small functions that it wants from another.

Then the other, and all that it imports, need not be loaded. An excerpt is a module with only those
functions, on their own lines, so a traceback still leads to them.
"""

import ast
from copy import deepcopy

from bytecade_tools.linker.imports import is_literal
from bytecade_tools.shrink.program import Module, Program
from bytecade_tools.shrink.scopes import Variable
from bytecade_tools.shrink.text import on_the_same_lines

MARK = "@"
"""Stands between an excerpt's origin and its number."""
# Letters of source. More would cost the drive more than the import costs the board.
_LONGEST = 2500


def take_excerpts(
    program: Program, takers: set[str], origins: set[str], resident: set[str]
) -> dict[str, str]:
    """Returns each new module's name, with its taker's. They import only from `resident` ones."""
    made: dict[str, str] = {}
    for module in [program.modules[name] for name in sorted(takers)]:
        wanted: dict[str, list[ast.ImportFrom]] = {}
        for node in module.tree.body:
            if isinstance(node, ast.ImportFrom) and node.module in origins:
                wanted.setdefault(node.module or "", []).append(node)
        for name, statements in wanted.items():
            aliases = [alias for node in statements for alias in node.names]
            origin = program.modules[name]
            if not all(_is_only_called(module, module.variable(alias)) for alias in aliases):
                continue
            body = _excerpt(origin, [alias.name for alias in aliases], resident)
            if body and sum(len(ast.unparse(node)) for node in body) <= _LONGEST:
                copy = f"{name}{MARK}{len(program.modules)}"
                source = on_the_same_lines(ast.Module(deepcopy(body), []))
                program.modules[copy] = Module(copy, source, False)
                made[copy] = module.name
                for node in statements:
                    node.module = copy
    return made


def _is_only_called(module: Module, variable: Variable | None) -> bool:
    """Then nothing can tell a function from its copy."""
    called = {call.func for call in module.nodes(ast.Call)}
    return variable is not None and bool(variable.reads) and called.issuperset(variable.reads)


def _excerpt(origin: Module, names: list[str], resident: set[str]) -> list[ast.stmt]:
    """The statements that these names need, or none if any of them could hold state."""
    outer = set(origin.scopes.globals.values())
    setters: dict[ast.AST, ast.stmt] = {}
    for node in origin.tree.body:
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            defaults = [each for each in (*node.args.defaults, *node.args.kw_defaults) if each]
            if all(map(is_literal, defaults)):
                setters[node] = node
        elif isinstance(node, ast.Assign) and len(node.targets) == 1 and is_literal(node.value):
            setters[node.targets[0]] = node
        elif isinstance(node, ast.ImportFrom) and node.module in resident:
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
