"""Runs the benchmark and prints its table, a line as each figure comes."""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from statistics import mean

from bytecade import GAMES, TICKS_PER_SECOND
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards
from bytecade_tools.bench import (
    bad_cable,
    bots,
    counts,
    emulated,
    examples,
    firmware,
    listening,
    power_cuts,
    runaways,
    sitting,
    soak,
)
from bytecade_tools.bench.kit_workloads import KIT_WORKLOADS
from bytecade_tools.bench.table import Table
from bytecade_tools.bench.workloads import WORKLOADS, Workload

_BOARD = "pimoroni_picosystem"
_HEADLESS_TICKS = 3600
_SOAK_FRAMES = 1_000_000
_SOAK_ROUNDS = 200
_LONGEST_GAME = 24_000
_MATCHES = 100
_KB = 1024
_PARTS = (
    "--tour, --examples, --least-heap, --notes, --power-cuts, --runaways, --drive, --cable and "
    "--sitting"
)


@dataclass(frozen=True)
class Request:
    """The flags of `bytecade bench`."""

    firmware: Path | None
    only: str
    long: bool
    tour: bool
    examples: bool
    least_heap: bool
    notes: bool
    power_cuts: bool
    runaways: bool
    drive: bool
    cable: Path | None
    sitting: int | None
    """Seconds."""
    seed: int | None
    free: int | None
    """KB."""
    pictures: Path | None


def _counts(table: Table, chosen: list[Workload]) -> None:
    print(f"32-bit MicroPython, {_BOARD}")
    for name, figures in counts.measure(chosen, _BOARD).items():
        if "allocated" in figures:
            traffic = f"at most {figures['tiles']} tiles and {figures['bytes']} bytes sent a frame"
            table.row(name, "allocated in play, bytes", figures["allocated"], 0, traffic)
        table.row(name, "heap held, KB", figures["held"] / _KB)


def _simulator(table: Table) -> None:
    print("The simulator with no window, on this computer")
    for game in GAMES:
        with Machine(MODELS[boards.DESKTOP], methodcaller("start", game, True)) as machine:
            started = time.perf_counter()
            for _ in range(_HEADLESS_TICKS):
                machine.frame()
            speed = _HEADLESS_TICKS / TICKS_PER_SECOND / (time.perf_counter() - started)
        table.row(f"{game} demo", "times real time", speed, 10, at_least=True)


def _soaks(table: Table) -> None:
    """What these find is a fault, and not a budget missed, so the command fails."""
    missed = table.misses
    print("Soaks on 32-bit MicroPython, with the heap locked in play")
    frames = soak.locked_frames(_LONGEST_GAME, _BOARD)
    table.row("every game, rules and mode", "frames, none allocating", frames)
    growth = soak.growth(_SOAK_FRAMES, _BOARD)
    table.row(f"{_SOAK_FRAMES:,} frames", "heap growth, bytes", growth, 0)
    growth = soak.growth_over_rounds(_SOAK_ROUNDS, _BOARD)
    table.row(f"{_SOAK_ROUNDS} rounds of the games", "heap growth, bytes", growth, 0)
    print("Two simulated boards, over a bad cable")
    faulty = [match for match in map(bad_cable.play_match, range(_MATCHES)) if match.faults]
    first = f"seed {faulty[0].seed}: {faulty[0].faults[0]}" if faulty else ""
    table.row(f"{_MATCHES} matches", "with a fault", len(faulty), 0, first)
    if table.misses > missed:
        raise UserError("a soak found a fault: see the rows marked MISS among them")


def _bots(table: Table) -> None:
    print("The hard computer player")
    with ProcessPoolExecutor() as pool:
        lines = mean(pool.map(bots.placement_game, range(100)))
        table.row("10x10, 100 games", "mean lines", float(lines), 1500, at_least=True)
        cleared = sum(n >= bots.LIVE_LINES for n in pool.map(bots.live_game, range(10)))
    table.row("live from level 1, 10 games", "games of 150 lines", cleared, 9, at_least=True)


def _chosen(names: Sequence[str], only: str, what: str) -> list[str]:
    chosen = [name for name in names if only.lower() in name.lower()]
    if not chosen:
        raise UserError(f"--only {only}: expected part of a {what}'s name: {'; '.join(names)}")
    return chosen


def _everything(request: Request) -> Table:
    every = (*WORKLOADS, *KIT_WORKLOADS)
    names = _chosen([workload.name for workload in every], request.only, "workload")
    chosen = [workload for workload in every if workload.name in names]
    image = None if request.firmware is None else firmware.read(request.firmware)
    table = Table()
    _counts(table, chosen)
    if not request.only:
        _simulator(table)
    if request.long:
        _soaks(table)
        _bots(table)
    if image is not None:
        emulated.heading(image)
        emulated.frames(table, image, chosen)
        if not request.only:
            emulated.tour(table, image, GAMES)
    return table


def _parts(request: Request) -> Table:
    if request.firmware is None or request.long:
        raise UserError(f"{_PARTS} go with --firmware, and without --long")
    image = firmware.read(request.firmware)
    games = _chosen(GAMES, request.only, "game") if request.tour else []
    outings = _chosen(examples.NAMES, request.only, "game") if request.examples else []
    weighed = _chosen(GAMES + examples.NAMES, request.only, "game") if request.least_heap else []
    sittings = _chosen(sitting.NAMES, request.only, "sitting") if request.sitting else []
    pieces = _chosen(listening.NAMES, request.only, "piece") if request.notes else []
    cases = _chosen(power_cuts.NAMES, request.only, "case") if request.power_cuts else []
    wild = _chosen(runaways.NAMES, request.only, "runaway") if request.runaways else []
    other = request.cable and firmware.read(request.cable)
    seed = 1 if request.seed is None else request.seed
    free = None if request.free is None else request.free * _KB
    table = Table()
    emulated.heading(image)
    if request.tour:
        emulated.tour(table, image, games)
    if request.examples:
        emulated.outings(table, image, outings, free, request.pictures)
    if request.least_heap:
        emulated.least_heaps(table, image, weighed)
    if request.notes:
        emulated.notes(table, image, pieces)
    if request.power_cuts:
        emulated.cuts(table, image, cases)
    if request.runaways:
        emulated.runaway_games(table, image, wild)
    if request.drive:
        emulated.drive_jobs(table, image)
    if other:
        emulated.linked_match(table, (image, other), seed)
    if request.sitting:
        sitter = sitting.Sittings(image, seed, free)
        emulated.sittings(table, sitter, sittings, request.sitting, request.pictures)
    return table


def run(request: Request) -> None:
    if request.sitting == 0:
        raise UserError("--sitting 0: expected at least one second")
    if request.seed is not None and not (request.sitting or request.cable):
        raise UserError("--seed goes with --sitting or --cable")
    if (request.free, request.pictures) != (None, None):
        if not (request.sitting or request.examples):
            raise UserError("--free and --pictures go with --sitting or --examples")
    parts = (request.tour, request.least_heap, request.notes, request.power_cuts, request.sitting)
    trials = (request.examples, request.runaways, request.drive, request.cable)
    table = _parts(request) if any(parts + trials) else _everything(request)
    print(f"Budgets missed: {table.misses}")
