"""Joins our device modules into fewer files, which a board loads sooner and holds in less memory.

CircuitPython collects garbage after every import, searches all the names it knows for each name in
the file, and keeps every new name for ever. So modules that come and go together become one unit,
whose globals get the same few short names as every other unit's.

What is marked `cold` is first cut out of its module. The marks name some units, and say how long
each is kept; the rest follows from the imports.

A module that others import by name leaves a facade: a small file that offers its public names.
One that cannot be shown to be safe to move stays as it is. Owners' games never come this way.

A traceback names a unit and a line of it. `index` writes the file that leads back to the source.
"""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

from bytecade._marks import IN_PLAY, NOT_KEPT
from bytecade_sim.user_files import UserError
from bytecade_tools.disk_cache import cached
from bytecade_tools.linker.excerpts import drop_originals, take_excerpts
from bytecade_tools.linker.imports import copy_small_constants, import_names_directly
from bytecade_tools.linker.joining import Joiner, Linked
from bytecade_tools.linker.movable import movable_modules
from bytecade_tools.linker.parts import Part, Parts
from bytecade_tools.linker.splitting import split
from bytecade_tools.linker.units import Plan, divide
from bytecade_tools.shrink import collector_resting, rewriter_version
from bytecade_tools.shrink.program import PIECE, Program

__all__ = ["Linked", "Plan", "index", "link"]


def link(sources: dict[str, str], plan: Plan) -> dict[str, Linked]:
    """Takes sources by module name, and gives the files that do the same, by module name."""
    inputs = (_linker(), json.dumps(sources), json.dumps(asdict(plan)))
    files = json.loads(cached(inputs, lambda: json.dumps(_link(sources, plan)).encode()))
    return {name: Linked(*file) for name, file in files.items()}


def index(files: dict[str, Linked]) -> str:
    """For `bytecade_firmware.faults`. Each row has a unit, the lines before a module, and that."""
    return "".join(
        f"{unit} {start} {module.partition(PIECE)[0]}\n"
        for unit, file in files.items()
        for module, start in file.members
    )


@cache
def _linker() -> str:
    return rewriter_version() + "".join(
        path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))
    )


@collector_resting()
def _link(sources: dict[str, str], plan: Plan) -> dict[str, Linked]:
    program = Program(sources)
    parts = Parts(program, (plan.package, *plan.apart))
    program = split(program, parts, plan.entries)
    inside = {name for name in program.modules if name.startswith(plan.package + ".")}
    settled = movable_modules(program) & (inside | parts.of_module.keys())
    if stuck := parts.of_module.keys() - settled:
        raise UserError(
            f"{program.modules[min(stuck)].path}: its marked code cannot move: it is in a circle "
            "of imports, is used as a module, hides a built-in, or does something as it loads"
        )
    # An entry that was alone in a unit would need a facade too.
    movable = settled - (set(plan.entries) - parts.of_module.keys())
    import_names_directly(program, settled)
    stages = {name: parts.last_stages[part] for name, part in parts.of_module.items()}
    resident = {name for name in stages if stages[name] == IN_PLAY}
    # What is kept is nearly always loaded when it is wanted, so no copy of it would pay.
    passing = {name for name in settled if stages.get(name, NOT_KEPT) == NOT_KEPT}
    copy_small_constants(program, passing)
    groups: dict[Part, list[str]] = {}
    for name, part in sorted(parts.of_module.items()):
        groups.setdefault(part, []).append(name)
    for name in sorted(movable - parts.of_module.keys()):
        movable.update(take_excerpts(program, [name], passing, resident))
    for members in groups.values():
        members += take_excerpts(program, members, passing, resident)
        movable.update(members)
    drop_originals(program, movable - set(plan.entries))
    layout = divide(program, movable, plan, groups, parts.last_stages)
    return Joiner(program, movable, plan, layout).files()
