"""Drops what no board needs: constants and imports once numbers are in place, and some methods."""

import ast
from collections.abc import Collection

from bytecade_tools.shrink.constants import number
from bytecade_tools.shrink.program import Module, Program
from bytecade_tools.shrink.refusals import BY_NAME
from bytecade_tools.shrink.scopes import bound_name


def drop_unused(program: Program) -> None:
    asked_for = program.named_in_calls(*BY_NAME)
    asked_for |= {node.attr for _, node in program.nodes(ast.Attribute)}
    imported = {
        (module.origin(statement), alias.name)
        for module, statement in program.nodes(ast.ImportFrom)
        for alias in statement.names
        if not isinstance(program.meaning(module, alias), int)
    }
    for module in program.modules.values():
        wanted = asked_for | {name for origin, name in imported if origin == module.name}
        _Dropper(program, module, wanted).visit(module.tree)
        module.index()


def drop_methods(program: Program, names: Collection[str]) -> None:
    for module in program.modules.values():
        for use in module.nodes(ast.Attribute):
            if use.attr in names:
                module.refuse(use, f"`{use.attr}` is for the desktop, and no board is given it")
        for owner in module.nodes(ast.ClassDef):
            kept = [node for node in owner.body if getattr(node, "name", "") not in names]
            if len(kept) < len(owner.body):
                owner.body = kept
                module.analyse()


def keep_imported_modules(program: Program) -> None:
    """An empty module is left off the drive, so one that may be imported gets a statement."""
    named = {name for name, module in program.modules.items() if module.is_public}
    named |= program.strings
    for _, statement in program.nodes(ast.Import):
        named |= {alias.name for alias in statement.names}
    for module, source in program.nodes(ast.ImportFrom):
        origin = module.origin(source)
        named |= {origin} | {f"{origin}.{alias.name}" for alias in source.names}
    filled = [name for name, module in program.modules.items() if module.tree.body]
    for name in named & program.modules.keys():
        # A folder is a package without an `__init__`.
        if not any(f"{other}.".startswith(f"{name}.") for other in filled):
            program.modules[name].tree.body.append(ast.Pass(lineno=1, col_offset=0))


class _Dropper(ast.NodeTransformer):
    def __init__(self, program: Program, module: Module, wanted: set[str]) -> None:
        """`wanted` are the names that other code may ask this module for."""
        self._program = program
        self._module = module
        self._wanted = wanted
        self._still_read = {module.variable(node) for node in module.nodes(ast.Name)}

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        target = node.targets[0]
        value = self._program.meaning(self._module, target)
        if not isinstance(target, ast.Name) or not isinstance(value, int):
            return node
        node.value = number(value)
        # A string may reach it through `getattr`.
        needed = self._is_offered(target, target.id) or target.id in self._program.strings
        return node if needed else None

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        kept: list[ast.alias] = []
        numbers: list[ast.stmt] = []
        for alias in node.names:
            value = self._program.meaning(self._module, alias)
            if not isinstance(value, int):
                kept += [alias] if self._is_needed(node, alias) else []
            elif self._is_offered(alias, bound_name(alias)):
                target = ast.Name(bound_name(alias), ast.Store())
                numbers.append(ast.copy_location(ast.Assign([target], number(value)), node))
        node.names = kept
        return [node, *numbers] if kept else numbers

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        return self.visit_Import(node)

    def _is_offered(self, site: ast.AST, name: str) -> bool:
        module = self._module
        is_global = module.scopes.globals.get(name) is module.variable(site)
        return is_global and (name in self._wanted or (module.is_public and name[0] != "_"))

    def _is_needed(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
        module, name = self._module, bound_name(alias)
        variable = module.variable(alias)
        if variable is None or variable.pinned or variable in self._still_read:
            return True
        if module.mark(alias):
            return False
        if name not in module.names_in_source:
            # It is there for its effect, or for other modules.
            return True
        origin = alias.name
        if isinstance(statement, ast.ImportFrom):
            origin = module.origin(statement)
        sources = [self._program.modules.get(each) for each in (origin, f"{origin}.{alias.name}")]
        if any(source and source.acts_on_import for source in sources):
            return True
        # Only annotations and constants used it. A module is not worth loading just to offer it.
        is_module = isinstance(self._program.meaning(module, alias), Module)
        if is_module:
            return name in self._wanted and self._is_offered(alias, name)
        return any(sources) and self._is_offered(alias, name)
