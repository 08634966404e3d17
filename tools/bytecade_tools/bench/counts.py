"""Exact counts from 32-bit MicroPython: bytes allocated, heap held, tiles and bytes sent."""

from bytecade_tools import boards, build
from bytecade_tools.bench import workloads
from bytecade_tools.bench.workloads import Workload
from bytecade_tools.wasm import runner
from bytecade_tools.wasm.runner import COLLECT

_BOOT = """
from bytecade_firmware.main import Arcade, Loop, open_device, ticks_ms
arcade = Arcade(open_device())
arcade.may_keep_code = False
loop = Loop(arcade.device, arcade, ticks_ms)
loop.frame()
def resume(record):
    arcade.waits_for_people = False
    arcade.unsaved["suspended"] = [record]
    arcade.go(arcade.scenes.resume, "suspended")
    arcade.session = None
    loop.frame()
"""
_WATCH = """
from bytecade_firmware.bench import Bench
bench = Bench(arcade, int)
most = [0, 0]
def after_frame():
    most[0] = max(most[0], fakes.bus.tiles)
    most[1] = max(most[1], fakes.bus.bytes)
    fakes.bus.tiles = fakes.bus.bytes = 0
def play(workload):
    bench.open(workload)
    fakes.bus.tiles = fakes.bus.bytes = most[0] = most[1] = 0
    allocated = bench.play(workload[3], after_frame)["allocated"]
    print(json.dumps({"allocated": allocated, "tiles": most[0], "bytes": most[1]}))
"""
_HELD = [*COLLECT, 'print(json.dumps({"held": gc.mem_alloc() - empty}))']
_LAUNCHER = "arcade.start(); loop.frame()"
_SHIFT = "padding = bytes(1 << 20)"

AT_START = "launcher, at start-up"
AT_END = "launcher, after every game"


def measure(chosen: list[Workload], board_id: str) -> dict[str, dict[str, int]]:
    """Tiles and bytes are the most in any one frame."""
    start = workloads.start_module(chosen, boards.profile(board_id))
    drive = build.drive(board_id, start, True) | workloads.games_of(chosen)
    steps = ["from bytecade_start import WORKLOADS", *COLLECT, "empty = gc.mem_alloc()"]
    # The heap is measured first, so that the benchmark's own code is not on it.
    steps += [_BOOT, *_HELD]
    for n in range(len(chosen)):
        steps += [f"resume(WORKLOADS[{n}][2])", *_HELD]
    steps += [_LAUNCHER, *_HELD]
    # The collector keeps garbage that some bytes of data happen to point at. That only ever adds,
    # and depends on addresses, so the lesser of two runs at different addresses is taken.
    shifted = runner.run(drive, board_id, [_SHIFT, *steps])
    steps += [_WATCH] + [f"play(WORKLOADS[{n}])" for n in range(len(chosen))]
    results = runner.run(drive, board_id, steps)
    names = [workload.name for workload in chosen]
    figures = {
        name: {"held": min(one["held"], other["held"])}
        for name, one, other in zip([AT_START, *names, AT_END], results, shifted)
    }
    for name, traffic in zip(names, results[len(figures) :]):
        figures[name] |= traffic
    return figures
