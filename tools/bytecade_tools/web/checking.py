"""`bytecade check` in a browser, on CPython built for WebAssembly.

It is the command's own code. This stands in for what that takes from a computer: other programs,
and libraries that are not plain Python.
"""

import json
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, NoReturn, TypedDict
from unittest.mock import MagicMock, patch

if TYPE_CHECKING:
    from bytecade_tools.maker.check import Report

# The page has put these in its file system.
_GAME, _MADE, _COMPILED, _DRIVE = map(Path, ("/game", "/made", "/compiled", "/drive"))
_ENGINE = Path("/tools/counted_engine.json")
_ABSENT = ("bytecade_tools.build", "bytecade_tools.compiler", "platformdirs", "tqdm")


class Job(TypedDict):
    modules: dict[str, str]
    files: dict[str, str]
    """Hexadecimal, by path."""
    stackBytes: int
    steps: list[str]


class _Unplayed(BaseException):
    """MicroPython cannot be started without waiting, so the check is begun again once it has."""


def _stand_in_for_a_computer(faults: dict[str, str]) -> None:
    def converted(path: Path) -> bytes:
        if fault := faults.get(path.as_posix()):
            raise ValueError(fault)
        return (_MADE / path).read_bytes()

    def compile_module(source: str, name: str) -> bytes:
        """The page has compiled each source already. Only one that is `name`d is wanted back."""
        for path, fault in faults.items():
            if path.endswith(".py") and (_MADE / path).read_text("utf-8") == source:
                _refuse(fault.replace("\n", " "))
        return (_COMPILED / name).read_bytes() if (_COMPILED / name).is_file() else b""

    paths = [path for path in _DRIVE.rglob("*") if path.is_file()]
    drive = {path.relative_to(_DRIVE).as_posix(): path.read_bytes() for path in paths}
    modules = {name: MagicMock() for name in _ABSENT}
    modules["bytecade_tools.build"].drive = lambda board: dict(drive)
    modules["bytecade_tools.compiler"].compile_module = compile_module
    modules["chardet"] = MagicMock(detect=lambda *_, **__: {"encoding": "utf-8"})
    sys.modules.update(modules)
    for reader in ("maps", "pictures"):
        setattr(import_module("bytecade_sim.cartridge"), reader, SimpleNamespace(convert=converted))


def _refuse(text: str) -> NoReturn:
    from bytecade_sim.user_files import UserError

    raise UserError(text)


def _figures(report: "Report") -> dict[str, object]:
    from bytecade_tools import boards
    from bytecade_tools.maker import check

    sizes = [
        {
            "size": size,
            "like": boards.profile(check._BOARDS[size]).name,
            "held": report.held.get(size),
            "ms": check.milliseconds(costs),
            "dropsFrames": check._rules_ms(costs) > check._FRAME_MS,
            "rate": (rate := report.rates.get(size, (0, 0))[0]),
            "isJerky": 0 < rate < check._SMOOTH_RATE,
        }
        for size, costs in report.worst.items()
    ]
    return {"sizes": sizes, "freeKb": check._FREE_HEAP, "mostHeldKb": check._MOST_HELD_KB}


def advance(main: str, faults: str, outputs: str) -> str:
    """All in JSON: given what MicroPython has printed so far, its next job or else the report.

    `faults` has one for each file that the page could not make ready for a drive.
    """
    if "tqdm" not in sys.modules:
        _stand_in_for_a_computer(json.loads(faults))
        os.chdir(_GAME)
    from bytecade_sim.user_files import UserError
    from bytecade_tools.maker import check
    from bytecade_tools.wasm import runner

    played: list[str] = json.loads(outputs)

    def run_for_text(
        drive: dict[str, bytes],
        board: str,
        steps: list[str],
        modules: dict[str, str],
        stack_bytes: int,
        stepped: object,
    ) -> str:
        if played:
            return played.pop(0)
        job: Job = {
            "modules": runner.fake_sources() | modules | {"__future__": "annotations = 1"},
            "files": {path: data.hex() for path, data in drive.items()},
            "stackBytes": stack_bytes,
            "steps": runner.fakes_for(board) + steps,
        }
        raise _Unplayed(job)

    try:
        with (
            patch.object(runner, "run_for_text", run_for_text),
            patch.object(check, "_counted_engine", lambda: json.loads(_ENGINE.read_bytes())),
        ):
            report = check.examine(Path(main))
    except _Unplayed as wanted:
        return json.dumps({"job": wanted.args[0]})
    except UserError as error:
        return json.dumps({"refusal": str(error)})
    with patch.object(check, "examine", return_value=report), redirect_stdout(StringIO()) as text:
        check.check(Path(main))
    return json.dumps({"text": text.getvalue()} | _figures(report))
