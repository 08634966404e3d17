"""Refuses code that reaches names in a way that the rewriting cannot follow."""

import ast
from typing import NoReturn

from bytecade_sim.user_files import UserError
from bytecade_tools.shrink.program import Module, Program

BY_NAME = ("getattr", "hasattr", "setattr", "delattr")


def refuse_reflection(program: Program) -> None:
    for module, alias in program.nodes(ast.alias):
        if alias.name == "*":
            _refuse(module, alias.lineno, "`import *`", "import each name")
    for module, call in program.nodes(ast.Call):
        bare = module.is_builtin(call.func, "globals", "locals", "vars", "dir") and not call.args
        if bare or (module.is_builtin(call.func, "eval", "exec") and len(call.args) < 2):
            _refuse(module, call.lineno, f"`{ast.unparse(call.func)}()`", "use a dict of your own")
        if module.is_builtin(call.func, *BY_NAME) and any(map(_builds_private, call.args[1:2])):
            _refuse(module, call.lineno, "a private name made of parts", "write it in full")


def _builds_private(name: ast.expr) -> bool:
    while isinstance(name, ast.BinOp | ast.JoinedStr | ast.Call | ast.Attribute):
        first = next(ast.iter_child_nodes(name), None)
        if isinstance(first, ast.Constant):
            return str(first.value).startswith("_")
        if not isinstance(first, ast.expr):
            break
        name = first
    return False


def _refuse(module: Module, line: int, what: str, instead: str) -> NoReturn:
    raise UserError(
        f"{module.path}:{line}: the build renames and removes names, "
        f"so it cannot follow {what}; {instead}"
    )
