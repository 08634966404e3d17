"""Cuts an emulated board's power at every flash operation of a save, and switches it on again.

The board is on its battery, with a drive that CircuitPython has formatted and an owner has used.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from bytecade_tools import boards, build
from bytecade_tools.bench import fat, tearing
from bytecade_tools.bench.chips import formatted, switch_on
from bytecade_tools.bench.emulator import BoardError, Emulator, ResetError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.full_save import full_save, save_of
from bytecade_tools.bench.tearing import ERASED, Flash, Operation
from bytecade_tools.installer import my_program, spares

_PATIENCE_MS = 5000
_GAP_BYTES = 2048
_END_MARK = ERASED * 2

# `bytecade_start`, which writes the save after the one that it finds. With no console, it speaks
# through the display's bus, after the command that does nothing.
_PROBE = """\
import time

def say(arcade, word):
    arcade.device.send(0, word + b"\\n")

def start(arcade):
    nvm = arcade.device.nvm
    say(arcade, b"STARTED")
    time.sleep(0.02)
    old = None
    for number in range(3):
        with open("/saves_to_write/%d" % number, "rb") as file:
            new = file.read()
        if old and nvm[: len(old)] == old:
            say(arcade, b"SAVING")
            nvm[0 : len(new)] = new
            break
        old = new
    say(arcade, b"SAVED")
    if arcade.device.own_program():
        arcade.device.run_program(arcade.device.own_program())
"""
_OWN_PROGRAM = b'import board\nboard.DISPLAY.bus.send(0, b"MINE\\n")\n'


@dataclass(frozen=True)
class _Case:
    full: bool = False
    fragmented: int = 0
    """How many of the spares lie in the gaps between the owner's files."""
    after_cut_in: str = ""
    """The board was last switched off half way through erasing this."""
    own_program: bool = False


_CASES = {
    "small save": _Case(),
    "full save, drive with gaps": _Case(full=True, fragmented=1),
    "again, after a cut in nvm": _Case(after_cut_in="nvm"),
    "again, after a cut in drive": _Case(after_cut_in="drive"),
    "then My program": _Case(own_program=True),
    "every spare in fragments": _Case(fragmented=len(spares.PATHS)),
}
NAMES = tuple(_CASES)


@dataclass
class Outcome:
    operations: list[Operation]
    save_ms: float
    is_guarded: bool
    """If not, only the drive has to be whole."""
    cuts: int = 0
    lost: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)


def _run_until(emulator: Emulator, *words: str) -> float:
    """Returns when it was said."""

    def said() -> list[float]:
        return [line.ms for line in emulator.lines if line.text in words]

    if not emulator.run_until(said, _PATIENCE_MS):
        raise BoardError(f"the board never got as far as {' or '.join(words)}")
    return said()[0]


class PowerCuts:
    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        self._formatted = formatted(firmware)

    def cut(self, name: str) -> Outcome:
        case = _CASES[name]
        saves = self._saves(case)
        flash = Flash(saves[0], self._drive(case, saves))
        with fat.opened(flash.drive) as disk:
            files = {p: data for p, data in disk.files().items() if p not in spares.PATHS}
        if case.after_cut_in:
            flash = self._first_cut(flash, case)
        flash, operations, save_ms = self._save(flash, case)
        # Whichever the board started with, or the next.
        kept = saves[1:] if case.after_cut_in == "nvm" else saves[:2]
        outcome = Outcome(operations, save_ms, case.fragmented < len(spares.PATHS))
        for when, left in tearing.cuts(flash, operations):
            outcome.cuts += 1
            try:
                emulator = self._switch_on(left)
                _run_until(emulator, "STARTED", "MINE")
            except BoardError as error:
                outcome.damaged.append(f"{when}: {error}")
                continue
            if not emulator.nvm.startswith(tuple(kept)):
                outcome.lost.append(when)
            if fault := _damage(emulator.flash.drive, files):
                outcome.damaged.append(f"{when}: {fault}")
        return outcome

    def _switch_on(self, flash: Flash) -> Emulator:
        return switch_on(self._firmware, flash.drive, flash.nvm, plugged_in=False)

    def _save(self, flash: Flash, case: _Case) -> tuple[Flash, list[Operation], float]:
        """The flash at the start, all that is done to it from then on, and the save's time."""
        emulator = self._switch_on(flash)
        took = -_run_until(emulator, "SAVING") + _run_until(emulator, "SAVED")
        operations = emulator.operations
        if case.own_program:
            with suppress(ResetError):
                _run_until(emulator, "MINE")
            if emulator.lines[-1].text != "MINE":
                again = self._switch_on(emulator.flash)
                _run_until(again, "MINE")
                operations = operations + again.operations
        return emulator.flash_at_start, operations, took

    def _first_cut(self, flash: Flash, case: _Case) -> Flash:
        flash, operations, _ = self._save(flash, case)
        wanted = f"erasing {case.after_cut_in}"
        for when, left in tearing.cuts(flash, operations):
            if wanted in when and when.endswith("half the bits done"):
                return left
        raise BoardError(f"a save involved no {wanted}")

    def _saves(self, case: _Case) -> list[bytes]:
        """Three in turn, each as the engine writes it."""
        board_id = self._firmware.board_id
        saves = [
            full_save(board_id, initials) if case.full else save_of({"initials": initials})
            for initials in (b"AAA", b"BOB", b"CAT")
        ]
        appends = boards.profile(board_id).nvm_appends
        return [save.ljust(4096, ERASED) if appends else save + _END_MARK for save in saves]

    def _drive(self, case: _Case, saves: list[bytes]) -> bytes:
        ours = build.drive(self._firmware.board_id, _PROBE)
        ours |= {f"saves_to_write/{number}": save for number, save in enumerate(saves)}
        if case.own_program:
            ours |= {my_program.POINTER: b"mine.py\n", "mine.py": _OWN_PROGRAM}
        gaps = case.fragmented * len(spares.BLANK) // _GAP_BYTES
        theirs = dict(_owners_files(2 * gaps + 2))
        *before, after = theirs
        with fat.opened(self._formatted) as disk:
            disk.add({path: data for path, data in ours.items() if path not in spares.PATHS})
            for path in before:
                disk.add({path: theirs[path]})
            for path in before[1::2]:
                disk.tool("mdel", "::" + path)
            for path in (*spares.PATHS, after):
                disk.add({path: (ours | theirs)[path]})
            fragmented = [path for path in spares.PATHS if disk.fragments(path) > 1]
            if fragmented != spares.PATHS[: case.fragmented]:
                raise BoardError(f"mtools laid the drive out otherwise, with {fragmented} in gaps")
            return disk.path.read_bytes()


def _owners_files(count: int) -> Iterator[tuple[str, bytes]]:
    random = Random(1)
    for number in range(count):
        yield f"{number}.dat", random.randbytes(_GAP_BYTES)


def _damage(drive: bytes, files: build.Files) -> str:
    with fat.opened(drive) as disk:
        if faults := disk.faults():
            return faults
        found = disk.files()
    changed = [path for path in files if found.get(path) != files[path]]
    changed += [path for path in found if path not in files and path not in spares.PATHS]
    changed += [path for path in spares.PATHS if len(found.get(path, b"")) != len(spares.BLANK)]
    return f"{changed[0]} has changed" if changed else ""
