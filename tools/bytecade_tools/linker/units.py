"""Decides which modules share a file."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

from bytecade_sim.user_files import UserError
from bytecade_tools.linker.movable import imported_module, loaded_with
from bytecade_tools.shrink.names import short_forms
from bytecade_tools.shrink.program import Module, Program


@dataclass(frozen=True)
class Plan:
    package: str
    """Modules below this one may move, to units directly inside it."""
    entries: tuple[str, ...]
    """The modules that code from elsewhere imports."""
    groups: dict[str, tuple[str, ...]]
    """Units that are chosen by hand, by name. A member that is absent is passed over."""
    resident: tuple[str, ...] = ()
    """The units that are never unloaded."""
    kept: tuple[str, ...] = ()
    """Those that are nearly always loaded when they are wanted, so that no copy would pay."""
    unmoved: tuple[str, ...] = ()
    """Entries that would be alone in a unit, so that a facade would only be one more file."""


def divide(program: Program, movable: set[str], plan: Plan) -> dict[str, list[Module]]:
    """The members of each unit, in the order in which they must run.

    Beyond the plan's groups, modules share a unit if the same imports load them all, and if all or
    none of them last: a live object keeps its class's whole unit on the heap.
    """
    needs = {name: loaded_with(program, module) for name, module in program.modules.items()}
    units: dict[str, set[str]] = {}
    free = set(movable)
    for name, members in plan.groups.items():
        units[name] = _with_go_betweens(needs, free & set(members))
        if stuck := units[name] - free:
            raise UserError(f"{name} cannot be linked: it and {min(stuck)} would import each other")
        free -= units[name]

    # Whatever loads one of a group loads them all.
    pulls = needs | {n: [*needs[n], *group] for group in units.values() for n in group}
    loaders: dict[str, set[int]] = {}
    for number, names in enumerate(_loads(program, movable, plan)):
        for name in _reach(pulls, names):
            loaders.setdefault(name, set()).add(number)
    lasting = _reach(needs, [name for name in needs if _makes_lasting_objects(program, name)])
    alike: dict[object, set[str]] = {}
    for name in sorted(free & loaders.keys()):
        key: object = (frozenset(loaders[name]), name in lasting)
        if any(_classes(program, name) & _classes(program, other) for other in alike.get(key, ())):
            key = name
        alike.setdefault(key, set()).add(name)
    units |= dict(zip((f"{plan.package}.{form}" for form in short_forms()), alike.values()))

    return {unit: _in_order(program, members) for unit, members in units.items() if members}


def _in_order(program: Program, members: set[str]) -> list[Module]:
    """Each follows all that it imports, even in a function: that may be called as it loads."""
    graph: dict[str, list[str]] = {}
    for name in sorted(members):
        module = program.modules[name]
        imported = {imported_module(program, module, alias) for alias in module.imports}
        graph[name] = sorted(imported & members - {name})
    try:
        return [program.modules[name] for name in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        circle = " and ".join(error.args[1][1:])
        raise UserError(f"{circle} cannot be linked: they import each other") from None


def _reach(needs: dict[str, list[str]], starts: Iterable[str]) -> set[str]:
    found, waiting = set(), list(starts)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += needs.get(name, ())
    return found


def _with_go_betweens(needs: dict[str, list[str]], members: set[str]) -> set[str]:
    return {name for name in _reach(needs, members) if _reach(needs, [name]) & members}


def _loads(program: Program, movable: set[str], plan: Plan) -> Iterator[list[str]]:
    """Each set of modules that something asks for at one time."""
    for name, module in program.modules.items():
        if name not in movable or name in plan.entries:
            yield [name]
        for block in _inner_blocks(module):
            for _, run in groupby(
                block, lambda node: isinstance(node, ast.Import | ast.ImportFrom)
            ):
                statements = [node for node in run if isinstance(node, ast.Import | ast.ImportFrom)]
                if aliases := [alias for node in statements for alias in node.names]:
                    yield [imported_module(program, module, alias) for alias in aliases]


def _inner_blocks(module: Module) -> Iterator[list[ast.stmt]]:
    for kind in (ast.FunctionDef, ast.ClassDef, ast.If, ast.For, ast.While, ast.With, ast.Try):
        for node in module.nodes(kind):
            yield from (getattr(node, field, []) for field in ("body", "orelse", "finalbody"))
    yield from (handler.body for handler in module.nodes(ast.ExceptHandler))


def _classes(program: Program, name: str) -> set[str]:
    return {node.name for node in program.modules[name].nodes(ast.ClassDef)}


def _makes_lasting_objects(program: Program, name: str) -> bool:
    """Objects of a private class are taken to serve their module, and go when its work is done."""
    return any(not each.startswith("_") for each in _classes(program, name))
