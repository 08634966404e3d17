"""Joins our device modules into fewer files, which a board loads sooner and holds in less memory.

CircuitPython collects garbage after every import, searches all the names it knows for each name in
the file, and keeps every new name for ever. So modules that come and go together become one unit,
whose globals get the same few short names as every other unit's.

A module that others import by name leaves a facade: a small file that offers its public names.
One that cannot be shown to be safe to move stays as it is. Owners' games never come this way.

A traceback names a unit and a line of it. `index` writes the file that leads back to the source.
"""

import json
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from bytecade_tools.disk_cache import cached
from bytecade_tools.linker.excerpts import MARK, take_excerpts
from bytecade_tools.linker.imports import copy_small_constants, import_names_directly
from bytecade_tools.linker.joining import Joiner, Linked
from bytecade_tools.linker.movable import movable_modules
from bytecade_tools.linker.units import Plan
from bytecade_tools.shrink import collector_resting, rewriter_version
from bytecade_tools.shrink.program import Program

__all__ = ["Linked", "Plan", "index", "link"]


def link(sources: dict[str, str], plan: Plan) -> dict[str, Linked]:
    """Takes sources by module name, and gives the files that do the same, by module name."""
    inputs = (_linker(), json.dumps(sources), json.dumps(asdict(plan)))
    files = json.loads(cached(inputs, lambda: json.dumps(_link(sources, plan)).encode()))
    return {name: Linked(*file) for name, file in files.items()}


def index(files: dict[str, Linked]) -> str:
    """For `bytecade_firmware.faults`. Each row has a unit, the lines before a module, and that."""
    return "".join(
        f"{unit} {start} {module.partition(MARK)[0]}\n"
        for unit, file in files.items()
        for module, start in file.members.items()
    )


@cache
def _linker() -> str:
    return rewriter_version() + "".join(
        path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))
    )


@collector_resting()
def _link(sources: dict[str, str], plan: Plan) -> dict[str, Linked]:
    program = Program(sources)
    grouped = {name for members in plan.groups.values() for name in members}
    inside = {name for name in sources if name.startswith(plan.package + ".")}
    settled = movable_modules(program) & (inside | grouped)
    movable = settled - set(plan.unmoved)
    import_names_directly(program, settled)
    resident = {name for unit in plan.resident for name in plan.groups[unit]}
    kept = {name for unit in plan.kept for name in plan.groups[unit]}
    passing = settled - resident - kept
    copy_small_constants(program, passing)
    copies = take_excerpts(program, movable - grouped, passing, resident)
    # A group is drawn up by hand, so it takes only from the modules that it could not take in.
    copies |= take_excerpts(program, movable & grouped & passing, settled - movable, resident)
    groups = {
        unit: members + tuple(copy for copy, taker in copies.items() if taker in members)
        for unit, members in plan.groups.items()
    }
    return Joiner(program, movable | set(copies), replace(plan, groups=groups)).files()
