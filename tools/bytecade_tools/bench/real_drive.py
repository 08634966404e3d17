"""Installs, updates and uninstalls on a drive that CircuitPython formatted, and boots each result.

Each job is also stopped after every change that it makes, as by Ctrl-C or a closed lid.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bytecade_sim.importer import code_py
from bytecade_tools import build
from bytecade_tools.bench import fat
from bytecade_tools.bench.chips import formatted, switch_on
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.disk import finish
from bytecade_tools.installer import install, steps, uninstall

_PATIENCE_MS = 4000
# Of a job's stops, this many are also booted, finished and undone. The rest are only checked.
_STOPS_FOLLOWED = 8
_THEIRS, _OURS = "MINE", "LAUNCHER"
# What a board says while an install is unfinished; and an uninstall, when it has no program.
_UNFINISHED = {_OURS: "not finished", _THEIRS: "Press any key"}
_OWNERS_FILES = {
    "code.py": b"import time, helper\nwhile True:\n    print(helper.WORD)\n    time.sleep(0.1)\n",
    "lib/helper.py": f"WORD = {_THEIRS!r}\n".encode(),
    "lib/adafruit_ticks.py": b"# An older copy of a library that Bytecade has too.\n",
    "games/B\u00e4r und Maus.py": b"# Not written yet.\n",
    "Notes/A long name, with spaces.txt": bytes(range(256)) * 20,
}
_PROBE = """\
def start(arcade):
    arcade.on_scene = lambda: print(type(arcade.scene).__name__.upper())
"""
# The firmware writes this at every start.
_BOOT_OUT = "boot_out.txt"

Job = Callable[[fat.Mounted], list[steps.Step]]


@dataclass
class Outcome:
    name: str
    stops: int = 0
    boots: int = 0
    faults: list[str] = field(default_factory=list)


class RealDrive:
    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        with fat.opened(formatted(firmware)) as disk:
            disk.add(_OWNERS_FILES)
            self._first = disk.path.read_bytes()
        self._new = build.drive(firmware.board_id, _PROBE)
        # An older release: every compiled file differs, and one is no longer needed.
        older = {path: data + b"\0" for path, data in self._new.items() if path.endswith(".mpy")}
        self._old = self._new | older | {"lib/bytecade/gone.mpy": b"C"}

    def jobs(self) -> Iterator[Outcome]:
        def installing(files: build.Files) -> Job:
            return lambda drive: finish(install.plan(drive, files)).steps

        image = self._first
        for name, job, shows in (
            ("install", installing(self._old), _OURS),
            ("update", installing(self._new), _OURS),
            ("uninstall", _uninstalling, _THEIRS),
        ):
            outcome = Outcome(name)
            *stops, image = _stages(image, job)
            for number, stop in enumerate([*stops, image], 1):
                with fat.opened(stop) as disk:
                    outcome.faults += [f"after change {number}: {f}" for f in [disk.faults()] if f]
            outcome.stops = len(stops)
            self._boot(outcome, "at the end", image, shows)
            self._undo(outcome, "at the end", image)
            for number in range(0, len(stops), max(1, len(stops) // _STOPS_FOLLOWED)):
                when, stop = f"after change {number + 1}", stops[number]
                self._boot(outcome, when, stop, _OURS, _THEIRS, _UNFINISHED[shows])
                self._boot(outcome, when + " and a second go", _stages(stop, job)[-1], shows)
                self._undo(outcome, when, stop)
            yield outcome

    def _boot(self, outcome: Outcome, when: str, image: bytes, *words: str) -> None:
        emulator = switch_on(self._firmware, image)
        emulator.expects_faults = True
        outcome.boots += 1

        def has_spoken() -> bool:
            return any(word in line.text for line in emulator.lines for word in words)

        in_time = emulator.run_until(has_spoken, _PATIENCE_MS)
        if not in_time or any(line.text.startswith("Traceback") for line in emulator.lines):
            said = " ".join(line.text for line in emulator.lines[-6:])
            outcome.faults.append(f"{when}: expected {' or '.join(words)}, not '{said}'")

    def _undo(self, outcome: Outcome, when: str, image: bytes) -> None:
        before, after = _files(self._first), _files(_stages(image, _uninstalling)[-1])
        for path in sorted(before.keys() | after.keys()):
            if before.get(path) != after.get(path) and path != _BOOT_OUT:
                outcome.faults.append(f"{when} and an uninstall: {path} is not as it was")


def _uninstalling(drive: fat.Mounted) -> list[steps.Step]:
    return finish(uninstall.plan(drive, code_py().read_bytes())).steps


def _stages(image: bytes, job: Job) -> list[bytes]:
    """The image after each change. If there is none to make, as it is."""
    stages: list[bytes] = []
    with fat.opened(image) as disk:
        drive = fat.Mounted(disk, lambda: stages.append(disk.path.read_bytes()))
        finish(steps.carry_out(job(drive), drive, lambda done, total: None))
    return stages or [image]


def _files(image: bytes) -> build.Files:
    with fat.opened(image) as disk:
        return disk.files()
