"""Compiles device code to CircuitPython's `.mpy`."""

import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bytecade_sim.user_files import UserError


@cache
def compile_module(source: str, name: str) -> bytes:
    """`name` is what tracebacks will call the file."""
    try:
        # It is not made for every Pi, and a Pi runs the source.
        import mpy_cross
    except ImportError:
        raise UserError(
            "building for a CircuitPython board needs mpy-cross, which is not installed here: "
            "use another computer"
        ) from None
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
