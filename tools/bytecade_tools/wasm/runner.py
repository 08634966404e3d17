"""Runs a built drive on MicroPython, fetching what that needs the first time."""

import base64
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from platformdirs import user_cache_path

from bytecade_firmware.faults import UNITS, in_source
from bytecade_sim import nvm
from bytecade_sim.importer import package_folder, portable_sources
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools.build import Files
from bytecade_tools.compiler import compile_module
from bytecade_tools.wasm.worker import Job, JobError, Worker

_PACKAGE = "@micropython/micropython-webassembly-pyscript"
_VERSION = "1.27.0"
_HERE = Path(__file__).parent
# CircuitPython 9's Python stack.
STACK_BYTES = 1536
# Two, because the first may find something that only a finished step was holding.
COLLECT = ["gc.collect()"] * 2


def _fail(purpose: str, said: str, units: bytes = b"") -> NoReturn:
    """`units` is the index of a drive, for its tracebacks."""
    said = in_source(said.strip().splitlines()[-8:], units.decode().splitlines())
    raise UserError(f"could not {purpose}: {' | '.join(said.splitlines())}") from None


def _call(command: list[str], purpose: str, path: str | None = None) -> None:
    environment = os.environ | ({"PATH": path} if path else {})
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    if run.returncode:
        _fail(purpose, run.stderr)


def _node_path() -> str:
    """A PATH that has Node and npm on it."""
    if shutil.which("node") and shutil.which("npm"):
        return os.environ["PATH"]
    home = user_cache_path("bytecade") / "node"
    path = os.pathsep.join(
        [*(str(home / part) for part in ("bin", "Scripts", "")), os.environ["PATH"]]
    )
    if not shutil.which("npm", path=path):
        home.parent.mkdir(parents=True, exist_ok=True)
        if shutil.which("micromamba"):
            command = ["micromamba", "create", "-y", "-p", str(home), "-c", "conda-forge", "nodejs"]
        else:
            command = [sys.executable, "-m", "nodeenv", "--force", "--node=lts", str(home)]
        print(f"Fetching Node into {home}. This is done once.", file=sys.stderr)
        _call(command, "fetch Node; install it and try again")
    return path


def call_node(program: str, arguments: list[str], purpose: str) -> None:
    """`program` is node or npm."""
    path = _node_path()
    _call([shutil.which(program, path=path) or program, *arguments], purpose, path)


def set_up() -> tuple[str, Path]:
    """Node's program, and MicroPython's folder."""
    home = user_cache_path("bytecade") / f"micropython-{_VERSION}"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home.parent) as scratch:
            arguments = ["install", "--no-save", "--prefix", scratch, f"{_PACKAGE}@{_VERSION}"]
            call_node("npm", arguments, "fetch MicroPython")
            Path(scratch, "node_modules", _PACKAGE).rename(home)
    return shutil.which("node", path=_node_path()) or "node", home


_worker = cache(Worker)


def fakes_for(board_id: str) -> list[str]:
    """The steps that stand fake devices in for this board's, on either Python."""
    model = MODELS[board_id]
    size, blank = nvm.KINDS.get(model.nvm, (0, b""))
    return ["import gc, json, fakes", f"fakes.install({model.facts()!r}, {size}, {blank!r})"]


def fake_sources() -> dict[str, str]:
    arrays = package_folder("bytecade_firmware") / "arrays.py"
    paths = {"fakes": _HERE / "fakes.py", "fake_arrays": arrays}
    paths |= {f"bytecade_sim.portable.{path.stem}": path for path in portable_sources()}
    return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}


def run(
    drive: Files, board_id: str, steps: list[str], modules: dict[str, str] | None = None
) -> list[Any]:
    """Returns each line that the steps print, read as JSON. `modules` are more sources by name."""
    return [json.loads(line) for line in run_for_text(drive, board_id, steps, modules).splitlines()]


def run_for_text(
    drive: Files,
    board_id: str,
    steps: list[str],
    modules: dict[str, str] | None = None,
    stack_bytes: int = STACK_BYTES,
    stepped: Callable[[int, int], None] | None = None,
) -> str:
    """`stepped` is told how many steps are done, and of how many."""
    worker = _worker(*set_up())
    files = dict(drive)
    for name, source in (
        fake_sources() | (modules or {}) | {"__future__": "annotations = 1"}
    ).items():
        files[f"lib/{name.replace('.', '/')}.mpy"] = compile_module(source, name)
    # MicroPython wants its own first letter back.
    files = {n: b"M" + data[1:] if n.endswith(".mpy") else data for n, data in files.items()}
    job: Job = {
        "files": {name: base64.b64encode(data).decode() for name, data in files.items()},
        "stackBytes": stack_bytes,
        "steps": fakes_for(board_id) + steps,
    }
    try:
        return worker.run(job, stepped)
    except JobError as error:
        _fail("run MicroPython", str(error), drive.get(UNITS, b""))
