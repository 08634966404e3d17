"""Compiles device code to CircuitPython's `.mpy`."""

import os
import subprocess
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bytecade_sim.user_files import UserError
from bytecade_tools.disk_cache import cached


@cache
def compile_module(source: str, name: str) -> bytes:
    """`name` is what tracebacks will call the file."""
    if find_spec("mpy_cross") is None:
        raise UserError(
            "building for a CircuitPython board needs mpy-cross, which is not installed here: "
            "use another computer"
        )
    return cached((_compiler(), name, source), lambda: _compile(source, name))


@cache
def _compiler() -> str:
    return metadata.version("mpy-cross") + Path(__file__).read_text(encoding="utf-8")


def _compile(source: str, name: str) -> bytes:
    # It is not made for every Pi, and a Pi runs the source.
    import mpy_cross

    with TemporaryDirectory() as scratch:
        given, made = Path(scratch, "in.py"), Path(scratch, "out.mpy")
        given.write_text(source, encoding="utf-8")
        run = mpy_cross.run(
            "-s", name, "-o", os.fspath(made), os.fspath(given), stderr=subprocess.PIPE
        )
        complaint = run.communicate()[1].decode()
        if run.returncode:
            raise UserError(f"{name} does not compile: {' '.join(complaint.split())}")
        # MicroPython's compiler writes the same format as CircuitPython's but for this letter.
        return b"C" + made.read_bytes()[1:]
