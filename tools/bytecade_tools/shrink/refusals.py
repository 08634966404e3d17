"""Refuses code that reaches names in a way that the rewriting cannot follow."""

import ast
from typing import NoReturn

from bytecade_tools.shrink.marks import take_decorated
from bytecade_tools.shrink.program import Module, Program

BY_NAME = ("getattr", "hasattr", "setattr", "delattr")
_GIVEN_A_NAME = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__")
_BUILT_OF_PARTS = (ast.BinOp, ast.JoinedStr)


def refuse_reflection(program: Program) -> None:
    for module in program.modules.values():
        _refuse_whole_namespaces(module)
        _refuse_computed_names(program, module)


def _refuse_whole_namespaces(module: Module) -> None:
    for alias in module.nodes(ast.alias):
        if alias.name == "*":
            _refuse(module, alias, "`import *`", "import each name")
    for call in module.nodes(ast.Call):
        listed = module.is_builtin(call.func, "globals", "locals", "vars", "dir")
        if listed or (module.is_builtin(call.func, "eval", "exec") and len(call.args) < 2):
            _refuse(module, call, f"`{ast.unparse(call.func)}()`", "use a dict of your own")
    for function in module.nodes(ast.FunctionDef):
        if function.name in _GIVEN_A_NAME:
            _refuse(module, function, f"`{function.name}`", "write each attribute out")


def _refuse_computed_names(program: Program, module: Module) -> None:
    vouched = {node for each in take_decorated(module, "by_name") for node in ast.walk(each)}
    calls = {call.func: call for call in module.nodes(ast.Call)}
    lookups: list[tuple[ast.expr, ast.expr]] = []
    for node in module.nodes(ast.Name):
        if module.is_builtin(node, *BY_NAME):
            if node not in calls or len(calls[node].args) < 2:
                _refuse(module, node, f"`{node.id}` as a value", "call it")
            lookups.append((calls[node].args[0], calls[node].args[1]))
    for item in module.nodes(ast.Subscript):
        if isinstance(item.value, ast.Attribute) and item.value.attr == "__dict__":
            lookups.append((item.value.value, item.slice))
    for owner, name in lookups:
        if _is_foreign_module(program, module, owner) or _is_plain(module, name):
            continue
        if any(isinstance(part, _BUILT_OF_PARTS) for part in ast.walk(name)):
            _refuse(module, name, "a name made of parts", "write it in full")
        if name not in vouched:
            _refuse(module, name, "a computed name", "see `by_name` in bytecade/_marks.py")


def _is_foreign_module(program: Program, module: Module, node: ast.expr) -> bool:
    variable = module.variable(node)
    return variable is not None and all(
        isinstance(site, ast.alias)
        and isinstance(module.imports[site], ast.Import)
        and site.name not in program.modules
        for site in variable.sites
    )


def _is_plain(module: Module, name: ast.expr) -> bool:
    """Whether it is written out, or is a loop's variable over such names or over a `__dict__`."""
    variable = module.variable(name)
    if variable is None:
        return isinstance(name, ast.Constant)
    loops: list[ast.For | ast.comprehension] = [*module.nodes(ast.For)]
    loops += module.nodes(ast.comprehension)
    sources: dict[ast.AST, ast.expr] = {loop.target: loop.iter for loop in loops}
    return all(_holds_plain_names(module, sources.get(site)) for site in variable.sites)


def _holds_plain_names(module: Module, node: ast.expr | None) -> bool:
    match node:
        case ast.Call(function, [inner]) if module.is_builtin(function, "list", "sorted"):
            return _holds_plain_names(module, inner)
        case ast.Tuple(items):
            return all(isinstance(item, ast.Constant) for item in items)
    return isinstance(node, ast.Attribute) and node.attr == "__dict__"


def _refuse(module: Module, node: ast.expr | ast.stmt | ast.alias, what: str, fix: str) -> NoReturn:
    module.refuse(node, f"the build renames and removes names, so it cannot follow {what}; {fix}")
