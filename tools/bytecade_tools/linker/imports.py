"""Simplifies imports, until each that reaches a movable module asks it for one name."""

import ast
from collections.abc import Callable
from copy import deepcopy

from bytecade_tools.linker.movable import imported_module
from bytecade_tools.shrink.program import Module, Program
from bytecade_tools.shrink.scopes import bound_name

Import = ast.Import | ast.ImportFrom
JOINT = "__"
"""Stands for the dot in what was `module.name`."""
# A copy of this many letters of source costs less than an import.
_SMALL = 100


def from_import(origin: str, name: str, bound: str) -> ast.ImportFrom:
    return ast.ImportFrom(origin, [ast.alias(name, None if bound == name else bound)], 0)


def assignment(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def replace_imports(module: Module, replace: Callable[[Import, ast.alias], list[ast.stmt]]) -> None:
    """`replace` is given each imported name, in order, as a statement of its own."""

    class Replacer(ast.NodeTransformer):
        def visit_Import(self, node: Import) -> list[ast.stmt]:
            made: list[ast.stmt] = []
            for alias in node.names:
                alone: Import = ast.Import([alias])
                if isinstance(node, ast.ImportFrom):
                    alone = ast.ImportFrom(module.origin(node), [alias], 0)
                made += replace(alone, alias)
            return [ast.copy_location(each, node) for each in made]

        def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
            return self.visit_Import(node)

    Replacer().visit(module.tree)


def import_names_directly(program: Program, movable: set[str]) -> None:
    """`from a import b` and `b.c` become `from a.b import c as b__c` and `b__c`."""
    for module in program.modules.values():
        _import_directly(program, module, movable)


def _import_directly(program: Program, module: Module, movable: set[str]) -> None:
    attributes = {node.value: node for node in module.nodes(ast.Attribute)}
    variables: dict[ast.AST, str] = {}

    def replace(statement: Import, alias: ast.alias) -> list[ast.stmt]:
        target, variable = imported_module(program, module, alias), module.variable(alias)
        if target not in movable or target == getattr(statement, "module", "") or not variable:
            return [statement]
        uses = [attributes[read] for read in variable.reads]
        variables.update({use: bound_name(alias) + JOINT + use.attr for use in uses})
        names = {use.attr: variables[use] for use in uses}
        return [from_import(target, name, bound) for name, bound in names.items()]

    class Flattener(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            if node in variables:
                return ast.Name(variables[node], ast.Load())
            return self.generic_visit(node)

    replace_imports(module, replace)
    if variables:
        Flattener().visit(module.tree)
    _set_local_imports_apart(module)
    module.analyse()


def _set_local_imports_apart(module: Module) -> None:
    """Or a function's `from a import B` would hide the very class that it means, once joined."""
    outer = set(module.scopes.globals.values())
    for alias, statement in module.imports.items():
        variable = module.variable(alias)
        if not variable or variable.pinned or variable in outer or not alias.name[0].isupper():
            continue
        if isinstance(statement, ast.ImportFrom) and all(
            isinstance(site, ast.alias | ast.Name) for site in variable.sites
        ):
            rename([*variable.sites, *variable.reads], bound_name(alias) + JOINT)


def name_field(node: ast.AST) -> str:
    """Where a node that reads or sets a variable has its name."""
    if isinstance(node, ast.alias):
        return "asname"
    return "id" if isinstance(node, ast.Name) else "arg" if isinstance(node, ast.arg) else "name"


def rename(nodes: list[ast.AST], name: str) -> None:
    for node in nodes:
        setattr(node, name_field(node), name)


def copy_small_constants(program: Program, origins: set[str]) -> None:
    """A module is not loaded for a short literal, nor for any that it does not use itself."""
    literals = {name: _literals(program.modules[name]) for name in origins}

    def replace(statement: Import, alias: ast.alias) -> list[ast.stmt]:
        value = literals.get(getattr(statement, "module", ""), {}).get(alias.name)
        return [statement if value is None else assignment(bound_name(alias), deepcopy(value))]

    for module in program.modules.values():
        if any(literals.get(node.module or "") for node in module.nodes(ast.ImportFrom)):
            replace_imports(module, replace)
            module.analyse()


def _literals(module: Module) -> dict[str, ast.expr]:
    found = {
        target.id: value
        for target, value in module.assigned.items()
        if isinstance(target, ast.Name) and is_literal(value)
        if len(module.scopes.globals[target.id].sites) == 1
    }
    return {
        name: value
        for name, value in found.items()
        if len(ast.unparse(value)) <= _SMALL or not module.scopes.globals[name].reads
    }


def is_literal(node: ast.expr) -> bool:
    """Whether the compiler makes this one constant object, which can never change."""
    if isinstance(node, ast.Tuple):
        return all(map(is_literal, node.elts))
    if isinstance(node, ast.UnaryOp):
        return is_literal(node.operand)
    if isinstance(node, ast.BinOp):
        return all(is_whole_number(side) for side in (node.left, node.right))
    return isinstance(node, ast.Constant)


def is_whole_number(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp | ast.BinOp):
        return is_literal(node)
    return isinstance(node, ast.Constant) and isinstance(node.value, int)
