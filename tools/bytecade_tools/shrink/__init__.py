"""Rewrites our device code so that it takes less of a board's memory, and does the same.

A board keeps every name that it has ever loaded, and looks each constant up at every use. So whole
numbers named in capitals are written in place; private names, arguments and attributes get short
names that all modules share; and what only a type checker needs is dropped. Line numbers are kept.

Whatever cannot be shown to be safe is left as it is, or refused with its file and line. The public
modules keep their public names and their arguments' names. Owners' games never come this way.
"""

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from bytecade_tools.disk_cache import cached
from bytecade_tools.shrink.attributes import Outside, shorten_attributes
from bytecade_tools.shrink.constants import write_numbers_in_place
from bytecade_tools.shrink.helpers import name_cold_helpers
from bytecade_tools.shrink.marks import take_lists_of_attributes
from bytecade_tools.shrink.names import shorten_arguments, shorten_private_names
from bytecade_tools.shrink.program import MARKS, Program
from bytecade_tools.shrink.refusals import refuse_reflection
from bytecade_tools.shrink.text import on_the_same_lines
from bytecade_tools.shrink.tunes import write_scores
from bytecade_tools.shrink.unused import drop_methods, drop_unused, keep_imported_modules


def shrink(sources: dict[str, str], outside: Outside | None = None) -> dict[str, str]:
    """Sources by module name. They must be all the modules that use each other's private parts.

    A module that comes back blank is imported by none of the others, and can be left out.
    """
    inputs = (rewriter_version(), json.dumps(sources), repr(outside))
    result: dict[str, str] = json.loads(
        cached(inputs, lambda: json.dumps(_shrink(sources, outside or Outside())).encode())
    )
    return result


@cache
def rewriter_version() -> str:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return sys.version + "".join(path.read_text(encoding="utf-8") for path in files)


@contextmanager
def collector_resting() -> Iterator[None]:
    """Trees are many small objects that all stay in use, so collecting among them frees nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@collector_resting()
def _shrink(sources: dict[str, str], outside: Outside) -> dict[str, str]:
    program = Program(sources)
    refuse_reflection(program)
    lists = {text for each in program.modules.values() for text in take_lists_of_attributes(each)}
    drop_methods(program, outside.desktop_only)
    write_numbers_in_place(program)
    write_scores(program)
    shorten_arguments(program)
    drop_unused(program)
    keep_imported_modules(program)
    name_cold_helpers(program)
    shorten_private_names(program)
    shorten_attributes(program, lists, outside)
    program.modules.pop(MARKS, None)
    return {name: on_the_same_lines(module.tree) for name, module in program.modules.items()}
