"""Times and real memory, from CircuitPython on the emulator."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bytecade import GAMES
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build
from bytecade_tools.bench import workloads
from bytecade_tools.bench.emulator import BOARD, Emulator
from bytecade_tools.bench.workloads import Workload

_LIMIT_MS = 60_000
_PRESS_MS = 120
_MOVES = 10
_SCENE = re.compile(rb"SCENE (\d+) (\d+)\r")
# The last thing that a change of scene does is to collect garbage.
_TELL_SCENES = """
import gc

def start(arcade):
    def collect():
        gc.collect()
        if type(arcade.scene).__name__[0] != "_":
            print("SCENE", gc.mem_alloc(), gc.mem_free())

    arcade.seed = 1
    arcade.device.collect = collect
"""


def _simulated_pictures(chosen: list[Workload]) -> list[bytes]:
    pictures: list[bytes] = []

    def start(arcade: Any) -> None:
        bench = machine.importer.load("bytecade_firmware.bench").Bench(arcade, int)
        for workload in chosen:
            compiled = workload.compiled(boards.profile(BOARD))
            bench.open(compiled)
            bench.play(compiled[3])
            pictures.append(bytes(machine.panel.pixels))

    with Machine(MODELS[BOARD], start) as machine:
        machine.frame()
        if machine.hardware.errors:
            raise machine.hardware.errors[0]
    return pictures


def frames(firmware: Path, chosen: list[Workload]) -> Iterator[tuple[str, dict[str, int]]]:
    """Each workload's figures as the board prints them, and whether the picture is the `same`."""
    start = workloads.start_module(chosen, boards.profile(BOARD))
    emulator = Emulator(firmware, build.drive(BOARD, start, True))
    emulator.boot()
    for workload, picture in zip(chosen, _simulated_pictures(chosen)):
        line = re.compile(f"BENCH {workload.name}: (.*)\r".encode())
        emulator.run_until(partial(line.search, emulator.console), _LIMIT_MS)
        found = line.search(emulator.console)
        if found is None:
            raise UserError(f"the emulated board never finished '{workload.name}'")
        figures = {name: int(n) for name, n in re.findall(r"(\w+)=(-?\d+)", found[1].decode())}
        yield workload.name, figures | {"same": emulator.pixels() == picture}


class _Player:
    """Someone at a plain drive, with the real clock and real button presses."""

    def __init__(self, firmware: Path) -> None:
        self.emulator = Emulator(firmware, build.drive(BOARD, _TELL_SCENES))
        self.emulator.boot()
        self.heap = (0, 0)

    def scene(self, *places: str) -> float:
        """Press buttons, of which the last changes scene. Returns how long until that is drawn."""
        emulator = self.emulator
        seen = len(emulator.console)
        for number, place in enumerate(places):
            emulator.run_until(lambda: False, _PRESS_MS * bool(number))
            emulator.press(place, 1, _PRESS_MS / 2)
        pressed = emulator.ms + bool(places)
        if not emulator.run_until(lambda: bool(_SCENE.search(emulator.console, seen)), _LIMIT_MS):
            raise UserError("the emulated board never changed scene")
        used, free = _SCENE.findall(emulator.console)[-1]
        self.heap = int(used), int(free)
        return emulator.drawn_ms - pressed

    def move(self, number: int) -> float:
        """From a press to the last pixel. Each comes at another moment of the frame."""
        emulator = self.emulator
        wait = 11 + number * 1.7
        emulator.press("right" if number % 2 else "left", wait, 20)
        pressed = emulator.ms + wait
        emulator.run_until(lambda: pressed < emulator.drawn_ms < emulator.ms - 12, _LIMIT_MS)
        return emulator.drawn_ms - pressed


def tour(firmware: Path) -> Iterator[tuple[str, str, float]]:
    """Visits each game from the launcher. Yields each figure's kind, subject and value."""
    player = _Player(firmware)
    emulator = player.emulator
    yield "open", "launcher", player.scene()
    emulator.watch_stack()
    for number, game in enumerate(GAMES):
        yield "open", game, player.scene(*["right"][:number], "a")
        yield "held", game, player.heap[0]
        yield "free", game, player.heap[1]
        if game == "blocks":
            yield "button", game, max(map(player.move, range(_MOVES)))
        player.scene("menu")
        player.scene("up", "a")
    player.scene("up", "a")
    # A page is drawn after its scene has opened.
    opened = emulator.ms
    emulator.run_until(lambda: opened < emulator.drawn_ms < emulator.ms - 100, _LIMIT_MS)
    used, size = emulator.stack_use()
    yield "stack", str(size), used
