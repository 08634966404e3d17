"""Finds the modules whose code can move to another file, under other names, and do the same."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from bytecade_tools.shrink.program import Module, Program
from bytecade_tools.shrink.scopes import bound_name

_ABOUT_A_MODULE = ("__name__", "__file__", "__package__", "__spec__", "__getattr__")


def movable_modules(program: Program) -> set[str]:
    fixed = program.strings | set(_in_circles(program))
    for module in program.modules.values():
        fixed.update(_needed_as_objects(program, module))
        if not _stands_alone(program, module):
            fixed.add(module.name)
        if module.is_package and module.acts_on_import:
            fixed.update(name for name in program.modules if name.startswith(module.name + "."))
    return program.modules.keys() - fixed


def imported_module(program: Program, module: Module, alias: ast.alias) -> str:
    """The module that is loaded for this one name of an import."""
    statement = module.imports[alias]
    if isinstance(statement, ast.Import):
        return alias.name
    origin = module.origin(statement)
    child = f"{origin}.{alias.name}"
    return child if child in program.modules else origin


def loaded_with(program: Program, module: Module) -> list[str]:
    """Those of ours that the statements at the top of a module import."""
    aliases = [alias for alias, node in module.imports.items() if node in module.tree.body]
    names = [imported_module(program, module, alias) for alias in aliases]
    return sorted({name for name in names if name in program.modules})


def _in_circles(program: Program) -> Iterator[str]:
    """These see each other half made."""
    graph = {name: loaded_with(program, module) for name, module in program.modules.items()}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle: list[str] = error.args[1]
            yield from circle
            # With the circle as one node, a larger one that runs through it is still found.
            merged = {name for member in circle for name in graph[member]} - set(circle)
            graph |= {member: [circle[0]] for member in circle} | {circle[0]: sorted(merged)}


def _stands_alone(program: Program, module: Module) -> bool:
    """Whether its globals are settled once it has loaded, and nothing depends on where they are."""
    if module.is_package or module.acts_on_import or module.nodes(ast.Global):
        return False
    variables = module.scopes.globals
    if any(
        variable.pinned or hasattr(builtins, name) or name in _ABOUT_A_MODULE
        for name, variable in variables.items()
    ):
        return False
    if any(node.id in _ABOUT_A_MODULE for node in module.nodes(ast.Name)):
        return False
    for alias, statement in module.imports.items():
        if variables.get(bound_name(alias)) is module.variable(alias):
            is_ours = imported_module(program, module, alias) in program.modules
            is_dotted = "." in alias.name and not alias.asname
            if is_dotted or (is_ours and statement not in module.tree.body):
                return False
    return True


def _needed_as_objects(program: Program, module: Module) -> Iterator[str]:
    """The modules that this one uses for more than reading the names that they are sure to have."""
    attributes = {node.value: node for node in module.nodes(ast.Attribute)}
    for node in attributes.values():
        if isinstance(reached := program.meaning(module, node), Module):
            yield reached.name
    for alias, statement in module.imports.items():
        target = program.modules.get(imported_module(program, module, alias))
        variable = module.variable(alias)
        if target is None or variable is None:
            continue
        meaning = program.held_by(module, variable)
        if isinstance(statement, ast.Import):
            yield target.name
        elif target.name == module.origin(statement):
            if not _is_sure(target, alias.name):
                yield target.name
            passed_on = target.scopes.globals.get(alias.name)
            for site in passed_on.sites if passed_on else ():
                if isinstance(site, ast.alias) and _is_a_module(program, target, site):
                    yield imported_module(program, target, site)
        else:
            uses = [attributes.get(read) for read in variable.reads]
            if meaning is not target or not all(_only_reads(target, use) for use in uses):
                yield target.name


def _only_reads(target: Module, use: ast.Attribute | None) -> bool:
    return use is not None and isinstance(use.ctx, ast.Load) and _is_sure(target, use.attr)


def _is_a_module(program: Program, module: Module, alias: ast.alias) -> bool:
    statement = module.imports[alias]
    loaded = imported_module(program, module, alias)
    return isinstance(statement, ast.Import) or loaded != module.origin(statement)


def _is_sure(module: Module, name: str) -> bool:
    """Whether a module has this name once it has loaded, come what may."""
    variable = module.scopes.globals.get(name)
    if variable is None:
        return False
    if any(isinstance(getattr(site, "ctx", None), ast.Del) for site in variable.sites):
        return False
    return _always_sets(module.tree.body, variable.sites)


def _always_sets(block: list[ast.stmt], sites: list[ast.AST]) -> bool:
    for statement in block:
        ways: list[list[ast.stmt]] = []
        setters: Sequence[ast.AST] = [statement]
        if isinstance(statement, ast.Try):
            ways = [statement.body, *(handler.body for handler in statement.handlers)]
        elif isinstance(statement, ast.If):
            ways = [statement.body, statement.orelse]
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            setters = statement.names
        elif isinstance(statement, ast.Assign):
            setters = [n for target in statement.targets for n in getattr(target, "elts", [target])]
        if set(setters) & set(sites) or (ways and all(_always_sets(way, sites) for way in ways)):
            return True
    return False
