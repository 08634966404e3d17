"""Times and real memory, from CircuitPython on an emulated board."""

import re
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any

from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools import boards, build
from bytecade_tools.bench import workloads
from bytecade_tools.bench.chips import switch_on
from bytecade_tools.bench.emulator import BoardError, Emulator
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.full_save import full_save
from bytecade_tools.bench.player import GLANCE_MS, LAUNCHER, PAGES, SESSION, Conditions, Player
from bytecade_tools.bench.workloads import Workload

_LIMIT_MS = 60_000
_MOVES = 11
# Pit's picture follows the heap that is free. These give each size that a large display may get.
_PIT_HEAPS = (-1, *range(100_000, 40_000, -4000))
# So long with nothing sent ends a move's drawing. It is over two frames, so that whatever is put
# off to a later one is counted.
_MOVE_QUIET_MS = 36
_LAUNCHER_ROWS = 6
_TAP_MS = 20
_ANSWER_QUIET_MS = 120
# Through the first game's scores, options and modes, and into a pause. `!` changes the scene.
_WALKS = (
    "down down a! a! right b! b! down a! down a! right down down down down right b!",
    "right left a! up down down down down down right up up up up a! menu! down",
)


def _simulated_picture(board_id: str, workload: Workload, free: int) -> bytes:
    pictures: list[bytes] = []

    def start(arcade: Any) -> None:
        arcade.screen.free_bytes = lambda: free
        bench = machine.importer.load("bytecade_firmware.bench").Bench(arcade, int)
        compiled = workload.compiled(boards.profile(board_id))
        bench.open(compiled)
        bench.play(compiled[3])
        pictures.append(bytes(machine.panel.pixels))

    with Machine(MODELS[board_id], start, games=workloads.paths_of([workload])) as machine:
        machine.frame()
        if machine.hardware.errors:
            raise machine.hardware.errors[0]
    return pictures[0]


def frames(firmware: Firmware, workload: Workload) -> dict[str, int]:
    """Its figures as the board prints them, and whether the picture is the `same`.

    Each workload has a boot of its own, since the others' presses would take heap and slow it.
    """
    board_id = firmware.board_id
    start = workloads.start_module([workload], boards.profile(board_id))
    emulator = switch_on(
        firmware, build.drive(board_id, start, True) | workloads.games_of([workload])
    )
    said = partial(_said, emulator, f"BENCH {workload.name}: ")
    if not emulator.run_until(said, _LIMIT_MS):
        raise BoardError(f"the emulated board never finished '{workload.name}'")
    figures = {name: int(n) for name, n in re.findall(r"(\w+)=(-?\d+)", said())}
    heaps = _PIT_HEAPS if workload.game == "pit" else _PIT_HEAPS[:1]
    pictures = (_simulated_picture(board_id, workload, free) for free in heaps)
    return figures | {"same": bytes(emulator.display.panel().pixels) in pictures}


def _said(emulator: Emulator, start: str) -> str:
    return next((line.text for line in emulator.lines if line.text.startswith(start)), "")


@dataclass(frozen=True)
class Visit:
    """To one game, from switching on. Times are in milliseconds, and run to the last pixel."""

    launcher: float
    opening: float
    pausing: float
    resuming: float
    pausing_again: float
    resuming_again: float
    moves: list[float]
    held: int
    free: int
    stack: tuple[int, int]
    """The most bytes used, and how many there are."""

    @property
    def median_move(self) -> float:
        return median(self.moves)


def visit(firmware: Firmware, card: int, game: str, with_moves: bool) -> Visit:
    player = Player(firmware, Conditions(measuring=True))
    launcher = player.first_scene()
    player.emulator.watch_stack()
    opening = player.start_game(card, game)
    scene = player.scenes[-1]
    moves = [_move(player.emulator, number) for number in range(_MOVES if with_moves else 0)]
    pausing, resuming = _pause_and_resume(player)
    again = _pause_and_resume(player)
    stack = player.emulator.stack_use()
    return Visit(launcher, opening, pausing, resuming, *again, moves, scene.held, scene.free, stack)


def _pause_and_resume(player: Player) -> tuple[float, float]:
    pausing = player.change_scene("menu")
    player.wait(GLANCE_MS)
    return pausing, player.reach(SESSION, "b")


def page_stack(firmware: Firmware) -> tuple[int, int]:
    """The stack's use on the first page of prose that a row of the launcher leads to."""
    player = Player(firmware, Conditions())
    player.first_scene()
    player.emulator.watch_stack()
    for _ in range(_LAUNCHER_ROWS):
        player.tap("up")
        player.change_scene("a")
        if player.scenes[-1].kind == PAGES:
            return player.emulator.stack_use()
        player.reach(LAUNCHER, "b")
    raise BoardError("no row of the launcher leads straight to a page")


def slowest_answer(firmware: Firmware) -> tuple[float, str]:
    """The longest from a press to its first pixel with a full save, and which press that was."""
    answers = []
    for walk in _WALKS:
        player = Player(firmware, Conditions(nvm=full_save(firmware.board_id), measuring=True))
        player.first_scene()
        for word in walk.split():
            name, place = player.scenes[-1].name, word.rstrip("!")
            answers.append((_answer(player, place, word != place), f"{place} in {name}"))
    return max(answers)


def _answer(player: Player, place: str, changes_scene: bool) -> float:
    emulator = player.emulator
    pressed = emulator.ms
    emulator.press(place, 0, _TAP_MS)
    if not emulator.run_until(lambda: emulator.display.drawn_ms > pressed, _LIMIT_MS):
        raise BoardError(f"the board never answered {place}")
    took = emulator.ms - pressed
    if changes_scene and not player.wait(_LIMIT_MS):
        raise BoardError(f"pressing {place} never led away from {player.scenes[-1].name}")
    _drawn(emulator, pressed, _ANSWER_QUIET_MS)
    return took


def _move(emulator: Emulator, number: int) -> float:
    """Each comes at another moment of the frame."""
    wait = 11 + number * 1.7
    pressed = emulator.ms + wait
    emulator.press("right" if number % 2 else "left", wait, 20)
    return _drawn(emulator, pressed, _MOVE_QUIET_MS) - pressed


def _drawn(emulator: Emulator, since_ms: float, quiet_ms: float) -> float:
    """When the first drawing after that moment ends."""
    display = emulator.display
    if not emulator.run_until(
        lambda: since_ms < display.drawn_ms < emulator.ms - quiet_ms, _LIMIT_MS
    ):
        raise BoardError("the board never finished drawing")
    return display.drawn_ms
