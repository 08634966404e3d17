"""Runs the benchmark and prints its table, a line as each figure comes."""

import time
from concurrent.futures import ProcessPoolExecutor
from operator import methodcaller
from pathlib import Path
from statistics import mean

from bytecade import GAMES, TICKS_PER_SECOND
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards
from bytecade_tools.bench import bots, counts, soak, timings, workloads
from bytecade_tools.bench.emulator import BOARD
from bytecade_tools.bench.workloads import WORKLOADS, Workload

_HEADLESS_TICKS = 3600
_SOAK_FRAMES = 1_000_000
_KB = 1024


class Table:
    def __init__(self) -> None:
        self.misses = 0
        print(f"{'':28}{'':26}{'measured':>10}{'budget':>10}")

    def row(
        self,
        subject: str,
        figure: str,
        value: float,
        budget: float | None = None,
        note: str = "",
        at_least: bool = False,
    ) -> None:
        missed = budget is not None and (value < budget if at_least else value > budget)
        self.misses += missed
        limit = "" if budget is None else f"{'>= ' if at_least else ''}{budget:g}"
        shown = f"{value:.1f}" if isinstance(value, float) else str(value)
        mark = "MISS" if missed else ""
        print(f"{subject:28}{figure:26}{shown:>10}{limit:>10} {mark:4} {note}".rstrip(), flush=True)


def _counts(table: Table, chosen: list[Workload]) -> None:
    print(f"32-bit MicroPython, {BOARD}")
    budgets = {workload.name: workload.heap_budget() for workload in chosen}
    for name, figures in counts.measure(chosen, BOARD).items():
        if "allocated" in figures:
            traffic = f"at most {figures['tiles']} tiles and {figures['bytes']} bytes sent a frame"
            table.row(name, "allocated in play, bytes", figures["allocated"], 0, traffic)
        budget = budgets.get(name, workloads.ANY_GAME_BYTES)
        table.row(name, "heap held, KB", figures["held"] / _KB, budget / _KB)


def _timings(table: Table, firmware: Path, chosen: list[Workload]) -> None:
    print(f"CircuitPython on an emulated PicoSystem: {firmware.name}")
    for workload, (name, figures) in zip(chosen, timings.frames(firmware, chosen)):
        frames = "/".join(f"{figures[key] / 1000:.1f}" for key in ("median", "p99", "worst"))
        figure = {"drawn": "until drawn", "p99": "99th percentile"}.get(
            workload.figure, workload.figure + " frame"
        )
        value = figures[workload.figure] / 1000
        table.row(name, f"{figure}, ms", value, workload.budget_ms, f"median/99th/worst {frames}")
        table.row(name, "allocated in play, bytes", figures["allocated"], 0)
        table.row(name, "resumed and drawn, ms", figures["open"] / 1000, 1000)
        table.row(name, "picture is the simulator's", int(figures["same"]), 1, at_least=True)


def _tour(table: Table, firmware: Path) -> None:
    for kind, subject, value in timings.tour(firmware):
        if kind == "open":
            table.row(subject, "start to drawn, ms", value, 1000)
        elif kind == "button":
            table.row(subject, "button to last pixel, ms", value, 33)
        elif kind == "held":
            table.row(subject, "heap held, KB", value / _KB, workloads.heap_budget(subject) / _KB)
        elif kind == "free":
            table.row(subject, "heap free, KB", value / _KB)
        else:
            table.row("games, pause and a page", "deepest stack, bytes", value, int(subject))


def _simulator(table: Table) -> None:
    print("The simulator with no window, on this computer")
    for game in GAMES:
        with Machine(MODELS[boards.DESKTOP], methodcaller("start", game, True)) as machine:
            started = time.perf_counter()
            for _ in range(_HEADLESS_TICKS):
                machine.frame()
            speed = _HEADLESS_TICKS / TICKS_PER_SECOND / (time.perf_counter() - started)
        table.row(f"{game} demo", "times real time", speed, 10, at_least=True)


def _bots(table: Table) -> None:
    print("The hard computer player")
    with ProcessPoolExecutor() as pool:
        lines = mean(pool.map(bots.placement_game, range(100)))
        table.row("10x10, 100 games", "mean lines", float(lines), 1500, at_least=True)
        cleared = sum(n >= bots.LIVE_LINES for n in pool.map(bots.live_game, range(10)))
    table.row("live from level 1, 10 games", "games of 150 lines", cleared, 9, at_least=True)


def run(firmware: Path | None, only: str, long: bool) -> None:
    chosen = [workload for workload in WORKLOADS if only.lower() in workload.name.lower()]
    if not chosen:
        names = "; ".join(workload.name for workload in WORKLOADS)
        raise UserError(f"--only {only}: expected part of a workload's name: {names}")
    if firmware is not None and firmware.read_bytes()[:4] != b"UF2\n":
        raise UserError(f"{firmware}: expected a CircuitPython UF2 for the PicoSystem")
    table = Table()
    _counts(table, chosen)
    if not only:
        _simulator(table)
    if long:
        print("A soak on 32-bit MicroPython")
        table.row(
            f"{_SOAK_FRAMES:,} frames", "heap growth, bytes", soak.growth(_SOAK_FRAMES, BOARD), 0
        )
        _bots(table)
    if firmware is not None:
        _timings(table, firmware, chosen)
        if not only:
            _tour(table, firmware)
    print(f"Budgets missed: {table.misses}")
