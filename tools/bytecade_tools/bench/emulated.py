"""The rows of the table that come from an emulated board."""

from collections.abc import Sequence
from pathlib import Path

from bytecade import GAMES
from bytecade_sim.user_files import UserError
from bytecade_tools import boards
from bytecade_tools.bench import (
    cable,
    examples,
    least_heap,
    listening,
    power_cuts,
    real_drive,
    runaways,
    screens,
    timings,
    workloads,
)
from bytecade_tools.bench.emulator import BoardError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.player import Scene
from bytecade_tools.bench.sitting import Sittings
from bytecade_tools.bench.table import Table
from bytecade_tools.bench.workloads import Workload

_KB = 1024
_SMALL_DISPLAY = (160, 128)
_FIGURES = {"drawn": "until drawn", "p99": "99th percentile"}


def heading(firmware: Firmware) -> None:
    print(f"CircuitPython {firmware.version} on an emulated {firmware.board_id}")


def frames(table: Table, firmware: Firmware, chosen: list[Workload]) -> None:
    for workload in chosen:
        figures = timings.frames(firmware, workload)
        name = workload.name
        spread = "/".join(f"{figures[key] / 1000:.1f}" for key in ("median", "p99", "worst"))
        figure = _FIGURES.get(workload.figure, workload.figure + " frame")
        value = figures[workload.figure] / 1000
        budget = workload.budget_on(boards.profile(firmware.board_id))
        table.row(name, f"{figure}, ms", value, budget, f"median/99th/worst {spread}")
        if workload.figure == "drawn":
            table.row(name, "worst frame, ms", figures["worst"] / 1000, workloads.FRAME_MS)
        if workload.path:
            table.row(name, "pictures a second", figures["rate"])
        table.row(name, "allocated in play, bytes", figures["allocated"], 0)
        # An owner's game is compiled on the board as it opens.
        budget = None if workload.path else workloads.open_budget("players" in workload.options)
        table.row(name, "resumed and drawn, ms", figures["open"] / 1000, budget)
        table.row(name, "picture is the simulator's", int(figures["same"]), 1, at_least=True)


def tour(table: Table, firmware: Firmware, games: Sequence[str]) -> None:
    stacks = [timings.page_stack(firmware)]
    for game in games:
        visit = timings.visit(firmware, GAMES.index(game), game, with_moves=game == "blocks")
        if game == games[0]:
            table.row("launcher", "start to drawn, ms", visit.launcher, workloads.LAUNCHER_MS)
        table.row(game, "opening, ms", visit.opening, workloads.open_budget())
        table.row(game, "pausing, ms", visit.pausing, workloads.PAUSE_MS)
        table.row(game, "resuming, ms", visit.resuming, workloads.PAUSE_MS)
        budget = workloads.PAUSE_AGAIN_MS if firmware.chip == "rp2040" else workloads.PAUSE_MS
        table.row(game, "pausing again, ms", visit.pausing_again, budget)
        table.row(game, "resuming again, ms", visit.resuming_again, budget)
        if visit.moves:
            note = f"the median; at worst {max(visit.moves):.1f}"
            table.row(game, "button to last pixel, ms", visit.median_move, workloads.FRAME_MS, note)
        table.row(game, "heap held, KB", visit.held / _KB)
        table.row(game, "heap free, KB", visit.free / _KB)
        stacks.append(visit.stack)
    if GAMES[0] in games:
        took, press = timings.slowest_answer(firmware)
        table.row("menus, full save", "press to first pixel, ms", took, workloads.ANSWER_MS, press)
    table.row("games, pause and a page", "deepest stack, bytes", *max(stacks))


def least_heaps(table: Table, firmware: Firmware, games: Sequence[str]) -> None:
    profile = boards.profile(firmware.board_id)
    is_small = (profile.width, profile.height) == _SMALL_DISPLAY
    budget = workloads.LEAST_FREE_BYTES if is_small else workloads.ANYTHING_FREE_BYTES
    for game in games:
        least = least_heap.measure(firmware, game)
        table.row(game, "least free heap, KB", least // _KB, budget // _KB)


def outings(
    table: Table, firmware: Firmware, names: Sequence[str], free: int | None, pictures: Path | None
) -> None:
    for name in names:
        outing = examples.run(firmware, name, free)
        table.row(name, "opening, ms", outing.opening)
        table.row(name, "resuming, ms", outing.resuming)
        table.row(name, "continuing, ms", outing.continuing)
        table.row(name, "least heap free, KB", outing.least_free / _KB)
        note = "without its short cuts" if outing.is_cramped else ""
        table.row(name, "pixels to an art pixel", outing.scale, note=note)
        if pictures is not None:
            pictures.mkdir(parents=True, exist_ok=True)
            outing.picture.save(pictures / f"{name}.png")


def notes(table: Table, firmware: Firmware, names: Sequence[str]) -> None:
    """Raises BoardError, after them all, if any lost a note or a rest."""
    speaker = boards.profile(firmware.board_id).speaker
    if not speaker or speaker[0] != "dac":
        raise UserError("--notes listens to a DAC: expected a UF2 for the PyBadge or PyGamer")
    missed = table.misses
    for name in names:
        count = listening.listen(firmware, name)
        first = "".join(f"; the first is {note.hertz} Hz" for note in count.lost[:1])
        table.row(name, "notes not heard", len(count.lost), 0, f"of {count.notes}{first}")
        table.row(name, "rests not silent", len(count.broken_rests), 0, f"of {count.rests}")
    if table.misses > missed:
        raise BoardError("the sound that came out is not what was asked for: see the MISS rows")


def cuts(table: Table, firmware: Firmware, names: Sequence[str]) -> None:
    """Raises BoardError, after them all, if any cut lost a save or harmed the drive."""
    missed = table.misses
    cutter = power_cuts.PowerCuts(firmware)
    for name in names:
        found = cutter.cut(name)
        erases = [operation.memory for operation in found.operations if operation.erases]
        note = f"erases: {erases.count('nvm')} of nvm, {erases.count('drive')} of the drive"
        table.row(name, "the save, ms", found.save_ms)
        table.row(name, "power cuts", found.cuts, note=note)
        most_lost = 0 if found.is_guarded else None
        table.row(name, "that lost the save", len(found.lost), most_lost, "".join(found.lost[:1]))
        table.row(name, "that harmed the drive", len(found.damaged), 0, "".join(found.damaged[:1]))
    if table.misses > missed:
        raise BoardError("a power cut did harm: see the MISS rows")


def runaway_games(table: Table, firmware: Firmware, names: Sequence[str]) -> None:
    missed = table.misses
    for name in names:
        found = runaways.run(firmware, name)
        table.row(name, "until the message, s", found.seconds, note=found.message)
        table.row(name, "it names the game", int(found.names_the_game), 1, at_least=True)
        table.row(name, "the saves are whole", int(found.saves_are_whole), 1, at_least=True)
    if table.misses > missed:
        raise BoardError("a game that ran away was not ended well: see the MISS rows")


def linked_match(table: Table, firmwares: tuple[Firmware, Firmware], seed: int) -> None:
    heading(firmwares[1])
    match = cable.play(firmwares, seed)
    agree = match.endings[0] == match.endings[1]
    table.row("linked match", "a pulled cable noticed, ms", match.noticed_ms)
    table.row("linked match", "back in play, ms", match.recovered_ms)
    table.row("linked match", "other stops to wait", match.stalls, 0)
    note = "ticks, checksum and winner: " + " and ".join(match.endings)
    table.row("linked match", "both end alike", int(agree), 1, note, at_least=True)
    if not agree:
        raise BoardError("the two boards did not play the same match")


def drive_jobs(table: Table, firmware: Firmware) -> None:
    missed = table.misses
    for job in real_drive.RealDrive(firmware).jobs():
        table.row(job.name, "stops checked", job.stops)
        table.row(job.name, "boots", job.boots)
        table.row(job.name, "faults", len(job.faults), 0, "; ".join(job.faults[:3]))
    if table.misses > missed:
        raise BoardError("a drive was left wrong: see the MISS rows")


def sittings(
    table: Table, sitter: Sittings, names: list[str], seconds: int, pictures: Path | None
) -> None:
    """Raises BoardError, after them all, if any ended in a fault."""
    if pictures is not None:
        pictures.mkdir(parents=True, exist_ok=True)
    seen: list[Scene] = []
    failed = []
    for name in names:
        outcome = sitter.sit(name, seconds)
        seen += outcome.scenes
        table.row(name, "heap free at start, KB", outcome.free_at_start / _KB)
        table.row(name, "changes of scene", len(outcome.scenes))
        if outcome.scenes:
            tightest = min(outcome.scenes, key=lambda scene: scene.free)
            table.row(name, "least heap free, KB", tightest.free / _KB, note=tightest.name)
        table.row(name, "faults", int(bool(outcome.fault)), 0, outcome.fault)
        if outcome.fault:
            failed.append(name)
        if pictures is not None:
            sitter.save_pictures(pictures)
    print("Screens reached:", "; ".join(sorted({scene.name for scene in seen})) or "none")
    print("Not reached:", "; ".join(screens.not_reached(seen)) or "none")
    if failed:
        raise BoardError(f"the board did not outlast these sittings: {'; '.join(failed)}")
