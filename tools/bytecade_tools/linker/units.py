"""Decides which modules share a file."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

from bytecade._marks import NOT_KEPT
from bytecade_sim.user_files import UserError
from bytecade_tools.linker.movable import imported_module, loaded_with
from bytecade_tools.linker.parts import Part
from bytecade_tools.shrink.names import short_forms
from bytecade_tools.shrink.program import Module, Program


@dataclass(frozen=True)
class Plan:
    package: str
    """Modules below this one may move, to units directly inside it."""
    entries: tuple[str, ...]
    """The modules that code from elsewhere imports."""
    apart: tuple[str, ...] = ()
    """Other packages, inside it or not, that each have their own names for parts."""
    nameless: tuple[str, ...] = ()
    """Packages whose classes are never asked their names, unless they extend another."""


@dataclass(frozen=True)
class Layout:
    units: dict[str, list[Module]]
    """The members of each, in the order in which they must run."""
    loads: dict[str, set[str]]
    """For each unit, and each module that stays where it is: all the files that it loads."""
    last_stages: dict[str, int]
    """For each of those files: how long it is kept."""


def divide(
    program: Program,
    movable: set[str],
    plan: Plan,
    groups: dict[Part, list[str]],
    stages: dict[Part, int],
) -> Layout:
    """Beyond the marked groups, modules share a unit if the same imports load them all, and if all
    or none of them last: a live object keeps its class's whole unit on the heap.
    """
    needs = {name: loaded_with(program, module) for name, module in program.modules.items()}
    # A board keeps each file's name for good, and has these short ones already.
    forms = short_forms()
    fresh = (f"{plan.package}.{form}" for form in forms)
    units: dict[str, set[str]] = {}
    marked: dict[str, int] = {}
    free = set(movable) - {name for members in groups.values() for name in members}
    for part, members in groups.items():
        name = f"{part.package.partition('.')[0]}.{next(forms)}"
        units[name] = set(members) | _with_go_betweens(needs, set(members)) & free
        marked[name] = stages[part]
        free -= units[name]

    # Whatever loads one of a group loads them all.
    pulls = needs | {n: [*needs[n], *group] for group in units.values() for n in group}
    loaders: dict[str, set[int]] = {}
    for number, names in enumerate(_loads(program, movable, plan)):
        for name in _reach(pulls, names):
            loaders.setdefault(name, set()).add(number)
    units = {name: members for name, members in units.items() if members <= loaders.keys()}
    lasting = _reach(needs, [name for name in needs if _makes_lasting_objects(program, name)])
    alike: dict[object, set[str]] = {
        (frozenset(loaders[min(members)]), False): members
        for members in units.values()
        if not members & lasting
    }
    for name in sorted(free & loaders.keys()):
        key: object = (frozenset(loaders[name]), name in lasting)
        if any(_classes(program, name) & _classes(program, other) for other in alike.get(key, ())):
            key = name
        if key not in alike:
            alike[key] = units[next(fresh)] = set()
        alike[key].add(name)

    loads = _files_loaded(needs, units | {name: {name} for name in needs if name not in movable})
    for unit in units:
        if any(unit in loads[other] for other in loads[unit] - {unit}):
            listed = ", ".join(sorted(units[unit]))
            raise UserError(f"{listed} cannot be one file: it and another would import each other")
    # What a kept file imports stays alive through it, so to drop that would only make two of it.
    last_stages = {
        name: max([NOT_KEPT, *(marked[u] for u in marked if name in loads.get(u, ()))])
        for name in loads
    }
    return Layout({u: _in_order(program, each) for u, each in units.items()}, loads, last_stages)


def _files_loaded(needs: dict[str, list[str]], files: dict[str, set[str]]) -> dict[str, set[str]]:
    file_of = {member: name for name, members in files.items() for member in members}
    direct = {
        name: [file_of[need] for member in members for need in needs[member]]
        for name, members in files.items()
    }
    return {name: _reach(direct, [name]) for name in files}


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
