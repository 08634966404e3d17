"""The workloads and their budgets. Neither is to be changed in order to meet the other."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bytecade.game import Specs, take_due_action
from bytecade.shell.setup import make_pilot
from bytecade.shell.suspending import head_of
from bytecade.storage.snapshot import freeze
from bytecade_firmware.profile import button
from bytecade_tools import own_files, scenario
from bytecade_tools.games import Shelf

_KB = 1024
LEAST_FREE_BYTES = 100 * _KB
"""In which a game starts, pauses and resumes at 160x128."""
ANYTHING_FREE_BYTES = 120 * _KB

FRAME_MS = 16.7
LAUNCHER_MS = 550
PAUSE_MS = 200
# Where the heap has room to keep the menu's code.
PAUSE_AGAIN_MS = 60
ANSWER_MS = 50
_LANDING_MS = 150
_LARGE_MOVE_MS = 33
_SMALL_HEIGHT = 128
_OPEN_MS = 400
_OPEN_MATCH_MS = 700
_BUTTONS = {"cw": "a", "ccw": "b", "hold": "c"}


def open_budget(match: bool = False) -> int:
    return _OPEN_MATCH_MS if match else _OPEN_MS


@dataclass(frozen=True)
class Workload:
    name: str
    game: str
    figure: str
    """Which time its budget is for: median, p99, worst or drawn."""
    budget_ms: float
    input: str
    options: dict[str, Any] = field(default_factory=dict)
    start: dict[str, Any] = field(default_factory=dict)
    by_computer: bool = False
    """The first seat's presses are the computer's, worked out beforehand."""
    path: Path | None = None
    """Of its game, unless that is one of ours."""
    kept: dict[str, int] = field(default_factory=dict)
    after_ticks: int = 0
    """It starts once `autoplay` has played for so long."""

    def budget_on(self, specs: Specs) -> float | None:
        """A move in Pit may take two frames on a large display."""
        is_move = self.game == "pit" and self.figure == "drawn" and self.budget_ms == FRAME_MS
        return _LARGE_MOVE_MS if is_move and specs.height > _SMALL_HEIGHT else self.budget_ms

    def compiled(self, specs: Specs) -> tuple[str, str, bytes, bytes]:
        """As `bytecade_firmware.bench` takes it."""
        table = {"game": self.game, "seed": 1, "input": self.input}
        table |= {"options": self.options, "start": self.start, "kept": self.kept}
        run = scenario.Run(scenario.from_table(table, specs, Shelf(paths_of([self]))))
        for _ in range(self.after_ticks):
            run.game.advance([run.game.autoplay()])
            take_due_action(run.game)
        record = head_of(run.setup, run.game) + freeze(run.game, run.pilots)
        if self.by_computer:
            run.setup.demo = True
            run.pilots[0] = make_pilot(run.setup, run.game, 0)
        actions = run.words.actions
        buttons = bytearray()
        while not run.finished():
            if self.by_computer:
                run.scripts[0].read(0)
            held = run.tick()[0]
            names = [name for name, bit in actions.items() if held & bit]
            buttons += sum(button(_BUTTONS.get(n, n)) for n in names).to_bytes(2, "little")
        return self.name, self.game, record, bytes(buttons)


def paths_of(workloads: list[Workload]) -> list[Path]:
    return sorted({workload.path for workload in workloads if workload.path})


def games_of(workloads: list[Workload]) -> dict[str, bytes]:
    """What they need in `games/` on the drive."""
    return own_files.for_circuitpython(own_files.games(paths_of(workloads)))


def _spaced(words: str, ticks: int) -> str:
    return " ".join(f"{word} wait*{ticks}" for word in words.split())


def _quad(width: int, rows: int) -> dict[str, Any]:
    """An upright I over four rows that it will fill, beneath a ragged stack."""
    ragged = ["".join(".##"[(x + y) % 3] for x in range(width - 1)) + "." for y in range(rows)]
    return {
        "field": ragged + ["#" * (width - 1) + "."] * 4,
        "piece": {"name": "I", "turns": 1, "x": width - 3, "y": rows + 5},
        "lines": 9,
    }


def folded_snake(length: int) -> dict[str, Any]:
    """Folded along the bottom rows, with its head pointing up into the open."""
    folds = [[x if y % 2 else 38 - x, y] for y in range(1, 24) for x in range(1, 38)]
    return {"snake": folds[:length][::-1], "heading": "up"}


def half_full_pit(side: int, depth: int) -> list[list[int]]:
    """Uneven columns up to half the depth, with a shaft in one corner."""
    return [
        [x, y, z]
        for x in range(side)
        for y in range(side)
        for z in range(depth // 2 - (x * x + 2 * y + x * y) % 3 if x or y else 0)
    ]


def _pit(cells: list[list[int]], side: int = 5, depth: int = 12) -> dict[str, Any]:
    return {"cubes": half_full_pit(side, depth), "piece": {"cells": cells}}


def _tee(z: int) -> list[list[int]]:
    return [[0, 0, z], [1, 0, z], [2, 0, z], [1, 1, z]]


_MOVES = _spaced("left cw right right cw left ccw right ccw ccw left left", 2)
_PIT_MOVES = _spaced("right up turn_z right turn_x up turn_y left back_x down back_y down", 3)
_LEARN = {"mode": "learn", "depth": 8}
_STEPS = "step*6 right step*6"

WORKLOADS = (
    Workload("blocks idle", "blocks", "median", FRAME_MS, "wait*59"),
    Workload(
        "blocks moves", "blocks", "drawn", FRAME_MS, _MOVES,
        start={"field": _quad(10, 4)["field"], "piece": {"name": "T", "y": 15}},
    ),
    Workload(
        "blocks moves, the I", "blocks", "drawn", FRAME_MS, _MOVES,
        start={"field": _quad(10, 4)["field"], "piece": {"name": "I", "y": 14}},
    ),
    Workload(
        "blocks quad, level, rise", "blocks", "worst", FRAME_MS, "drop wait*50 drop wait*12",
        start=_quad(10, 6) | {"incoming": 10},
    ),
    Workload(
        "blocks ladder level", "blocks", "worst", FRAME_MS, "drop wait*110",
        {"rules": "ladder"}, _quad(10, 10) | {"score": 900},
    ),
    Workload(
        "blocks game", "blocks", "worst", FRAME_MS, "wait*700", {"level": 5}, by_computer=True
    ),
    Workload(
        "blocks 16x30", "blocks", "worst", FRAME_MS, "drop wait*60",
        {"width": 16, "height": 30}, _quad(16, 18),
    ),
    Workload(
        "blocks against three", "blocks", "worst", FRAME_MS, "wait*900",
        {"players": 4, "cpu": 3, "skill": "hard", "bonus": True, "holed": 4}, by_computer=True,
    ),
    Workload("snake, 5 long", "snake", "drawn", FRAME_MS, _STEPS, start=folded_snake(5)),
    Workload("snake, 500 long", "snake", "drawn", FRAME_MS, _STEPS, start=folded_snake(500)),
    Workload("snake 64x48", "snake", "drawn", FRAME_MS, "step*12", {"width": 64, "height": 48}),
    Workload(
        "snake pocket", "snake", "worst", FRAME_MS, "wait*400",
        {"mode": "pocket", "maze": "rooms", "speed": 5, "bonus": True}, by_computer=True,
    ),
    Workload(
        "snake against the computer", "snake", "worst", FRAME_MS, "wait*400",
        {"mode": "pocket", "rival": "computer", "skill": "hard", "speed": 5}, by_computer=True,
    ),
    Workload(
        "snake crash, 500 long", "snake", "worst", FRAME_MS, "step wait*60",
        start=folded_snake(500) | {"heading": "down"},
    ),
    Workload("pit moves", "pit", "drawn", FRAME_MS, _PIT_MOVES, start=_pit(_tee(11))),
    Workload("pit moves, deep", "pit", "drawn", FRAME_MS, _PIT_MOVES, start=_pit(_tee(6))),
    Workload(
        "pit landings", "pit", "drawn", _LANDING_MS, "drop wait*14 right up drop wait*14",
        start=_pit(_tee(11)),
    ),
    Workload(
        "pit layer clear", "pit", "drawn", _LANDING_MS, "drop wait*34",
        start=_pit([[0, 0, 11], [0, 0, 10]]),
    ),
    Workload(
        "pit 3x3x10 moves", "pit", "drawn", FRAME_MS, _PIT_MOVES,
        {"width": 3, "height": 3, "depth": 10}, _pit(_tee(9), 3, 10),
    ),
    Workload(
        "pit game", "pit", "worst", FRAME_MS, "wait*300", {"set": "extended"}, by_computer=True
    ),
    Workload("pit lessons", "pit", "worst", FRAME_MS, "wait*320", _LEARN, by_computer=True),
    Workload(
        "pit 7x7x18 moves", "pit", "drawn", FRAME_MS, _PIT_MOVES,
        {"width": 7, "height": 7, "depth": 18, "set": "extended"},
        _pit([*_tee(17), [1, 1, 16]], 7, 18),
    ),
    Workload(
        "pit 7x7x18 layer clear", "pit", "drawn", _LANDING_MS, "drop wait*40",
        {"width": 7, "height": 7, "depth": 18}, _pit([[0, 0, 17], [0, 0, 16]], 7, 18),
    ),
)  # fmt: skip


def start_module(workloads: list[Workload], specs: Specs) -> str:
    """Source for a `bytecade_start` that runs these on the board, and then goes on as usual."""
    compiled = tuple(workload.compiled(specs) for workload in workloads)
    return f"WORKLOADS = {compiled!r}\n" + _START


_START = """
def start(arcade):
    from bytecade_firmware.bench import run

    run(arcade, WORKLOADS)
"""
