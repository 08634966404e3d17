"""Plays fixed workloads through the real frame loop, and prints what they cost.

`bytecade bench` and `bytecade build --bench` supply the workloads. Frames follow one another with
no sleep, on a clock that says one tick has passed.
"""

from __future__ import annotations

import time

from bytecade import __version__
from bytecade.shell import scenes
from bytecade.shell.scenes import Route
from bytecade.storage.saves import SUSPENDED
from bytecade_firmware.loop import WRAP, Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.shell.arcade import Arcade

    Workload = tuple[str, str, bytes, bytes]
    """A name, a game, its suspended record, and two bytes of buttons for each frame."""

_FRAME_US = 16667
# Each reading of the clock is a long integer, and too many would set the collector off.
_BATCH = 150


class Bench:
    def __init__(self, arcade: Arcade, now_ns: Callable[[], int]) -> None:
        self._arcade = arcade
        device: Any = arcade.device
        self._device = device
        self._now_ns = now_ns
        self._ms = 0
        # The owner's own settings would change what the buttons do.
        arcade.unsaved["options device"] = b""
        self._loop = Loop(device, arcade, self._clock)
        self._frame()

    def _clock(self) -> int:
        return self._ms

    def _frame(self) -> None:
        self._ms = self._loop.frame() + self._ms & WRAP

    def open(self, workload: Workload) -> int:
        """Switch to the workload's game. Returns the microseconds that took."""
        arcade = self._arcade
        arcade.touched = True
        start = self._now_ns()
        arcade.waits_for_people = False
        arcade.unsaved[SUSPENDED] = workload[2]
        arcade.open(Route(scenes.resume, SUSPENDED))
        arcade.session = None
        self._frame()
        return (self._now_ns() - start) // 1000

    def play(self, buttons: bytes, after_frame: Callable[[], None] | None = None) -> dict[str, int]:
        """Times are in microseconds. `drawn` is the longest from a change to its last pixel."""
        count = len(buttons) // 2
        times: list[int] = []
        undrawn = bytearray(count)
        allocated = 0
        for first in range(0, count, _BATCH):
            stamps = [0] * (min(_BATCH, count - first) + 1)
            # Reading the clock takes time and memory of its own, which a dry run measures.
            allocated -= self._run(b"", first, stamps, undrawn, None)
            own_ns = (stamps[-1] - stamps[0]) // (len(stamps) - 1)
            allocated += self._run(buttons, first, stamps, undrawn, after_frame)
            times += [(stamps[n] - stamps[n - 1] - own_ns) // 1000 for n in range(1, len(stamps))]
        self._device.pads[0] = 0
        drawn = waited = 0
        for n in range(count):
            drawn = max(drawn, waited + times[n])
            waited = waited + max(times[n], _FRAME_US) if undrawn[n] else 0
        times.sort()
        return {
            "median": times[count // 2],
            "p99": times[count * 99 // 100],
            "worst": times[-1],
            "drawn": drawn,
            "allocated": allocated,
        }

    def _run(self, buttons: bytes, first: int, stamps: Any, undrawn: Any, after_frame: Any) -> int:
        session: Any = self._arcade.scene
        pads = self._device.pads
        self._device.collect()
        before = self._device.memory(False)
        stamps[0] = self._now_ns()
        for n in range(first, first + len(stamps) - 1):
            if buttons:
                pads[0] = buttons[2 * n] | buttons[2 * n + 1] << 8
                self._ms = self._loop.frame() + self._ms & WRAP
            if after_frame is not None:
                after_frame()
            undrawn[n] = session.undrawn != 0
            stamps[n + 1 - first] = self._now_ns()
        return int(self._device.memory(False) - before)


def run(arcade: Arcade, workloads: tuple[Workload, ...]) -> None:
    device = arcade.device
    bench = Bench(arcade, time.monotonic_ns)
    print(f"BENCH board {device.name}, Bytecade {__version__}")
    for workload in workloads:
        opened = bench.open(workload)
        device.collect()
        free = device.memory(True)
        figures = bench.play(workload[3])
        figures.update({"open": opened, "free": free})
        print(f"BENCH {workload[0]}:", " ".join([f"{n}={figures[n]}" for n in sorted(figures)]))
        # Long enough for the line to reach the computer while the picture is still up.
        time.sleep(0.05)
    arcade.unsaved.clear()
    arcade.start()
    print("BENCH done. Times are in microseconds, and memory in bytes.")
