"""Finds the private methods of cold code that can leave their class with no stub behind them.

It must be done before renaming, after which unrelated methods have the same names.
"""

import ast

from bytecade_tools.shrink.names import private_names_in, reached_from_elsewhere
from bytecade_tools.shrink.program import Module, Program

HELPER = "__helper__"
"""Starts and ends each one's new name, which no step shortens. The linker makes it a function."""


def name_cold_helpers(program: Program) -> None:
    owners = [
        owner
        for owner, module in program.home.items()
        if owner in module.tree.body and any(_is_cold(module, node) for node in owner.body)
    ]
    shared = reached_from_elsewhere(program, set()) if owners else set()
    for owner in owners:
        families = [line for line in map(program.lineage, program.home) if owner in line]
        relatives = {each for line in families for each in line} - {owner}
        _rename_helpers(program.home[owner], owner, shared.union(*map(private_names_in, relatives)))


def _is_cold(module: Module, node: ast.stmt) -> bool:
    return bool(module.marks_on(node, "cold"))


def _rename_helpers(module: Module, owner: ast.ClassDef, shared: set[str]) -> None:
    called = {call.func for call in module.nodes(ast.Call)}
    uses: dict[str, dict[ast.Attribute, ast.stmt]] = {}
    for statement in owner.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.Attribute):
                uses.setdefault(node.attr, {})[node] = statement
    shared = shared | {node.id for node in ast.walk(owner) if isinstance(node, ast.Name)}
    own = private_names_in(owner) - shared
    helpers = {
        method
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and method.name in own
        if method.decorator_list == module.marks_on(method, "cold")
        if not any(module.is_builtin(node, "super") for node in ast.walk(method))
        if all(
            use in called and isinstance(use.value, ast.Name) for use in uses.get(method.name, ())
        )
    }
    while in_hot_use := {
        method
        for method in helpers
        for caller in uses.get(method.name, {}).values()
        if not (_is_cold(module, method) or _is_cold(module, caller) or caller in helpers)
    }:
        helpers -= in_hot_use
    for method in helpers:
        name = HELPER + method.name + HELPER
        for use in uses.get(method.name, ()):
            use.attr = name
        method.name = name
