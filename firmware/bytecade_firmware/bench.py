"""Plays fixed workloads through the real frame loop, and prints what they cost.

`bytecade bench` and `bytecade build --bench` supply the workloads. Frames follow one another with
no sleep, on a clock that says one tick has passed.
"""

from __future__ import annotations

import time
from array import array

from bytecade import TICKS_PER_SECOND, __version__
from bytecade.storage.saves import SUSPENDED
from bytecade_firmware.loop import WRAP, Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from bytecade.shell.arcade import Arcade

    Workload = tuple[str, str, bytes, bytes]
    """A name, a game, its suspended record, and two bytes of buttons for each frame."""

_FRAME_US = 16667
_FIRST_TICK_MS = 17
# A frame's time is kept in 16 bits.
_UNIT_US = 10
_LONGEST = 0xFFFF
# Each reading of the clock is a long integer, and too many would set the collector off.
_BATCH = 150


class Bench:
    def __init__(self, arcade: Arcade, now_ns: Callable[[], int]) -> None:
        self._arcade = arcade
        device: Any = arcade.device
        self._device = device
        self._now_ns = now_ns
        self._ms = self.opened_us = 0
        # The owner's own settings would change what the buttons do.
        arcade.unsaved["options device"] = []
        self.loop = Loop(device, arcade, self._clock)

    def _clock(self) -> int:
        return self._ms

    def open(self, workload: Workload) -> None:
        """Switch to the workload's game."""
        for loop in self.opening(workload):
            loop.frame()

    def opening(self, workload: Workload) -> Iterator[Loop]:
        """The caller runs a frame for each item, so that a scene opens on no deeper a stack."""
        arcade = self._arcade
        if not arcade.settings:
            yield self.loop
        arcade.touched = True
        start = self._now_ns()
        arcade.waits_for_people = False
        arcade.unsaved[SUSPENDED] = [workload[2]]
        arcade.go(arcade.scenes.resume, SUSPENDED)
        arcade.session = None
        yield self.loop
        self.opened_us = (self._now_ns() - start) // 1000
        self._ms = self._ms + _FIRST_TICK_MS & WRAP

    def play(self, buttons: bytes, after_frame: Callable[[], None] | None = None) -> dict[str, int]:
        """Times are in microseconds. `drawn` is the longest from a change to its last pixel."""
        count = len(buttons) // 2
        # Not a list, which would need a larger block than a match of four leaves.
        times = array("H", bytes(2 * count))
        undrawn = bytearray(count)
        allocated = 0
        for first in range(0, count, _BATCH):
            stamps = [0] * (min(_BATCH, count - first) + 1)
            # Reading the clock takes time and memory of its own, which a dry run measures.
            allocated -= self._run(b"", first, stamps, undrawn, None)
            own_ns = (stamps[-1] - stamps[0]) // (len(stamps) - 1)
            allocated += self._run(buttons, first, stamps, undrawn, after_frame)
            for n in range(1, len(stamps)):
                took = (stamps[n] - stamps[n - 1] - own_ns) // (1000 * _UNIT_US)
                times[first + n - 1] = max(0, min(took, _LONGEST))
        self._device.pads[0] = 0
        drawn = waited = 0
        for n in range(count):
            took = times[n] * _UNIT_US
            drawn = max(drawn, waited + took)
            waited = waited + max(took, _FRAME_US) if undrawn[n] else 0
        return {
            "median": _ranked(times, count // 2) * _UNIT_US,
            "p99": _ranked(times, count * 99 // 100) * _UNIT_US,
            "worst": max(times) * _UNIT_US,
            "drawn": drawn,
            "rate": TICKS_PER_SECOND * (count - sum(undrawn)) // count,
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
                self._ms = self.loop.frame() + self._ms & WRAP
            if after_frame is not None:
                after_frame()
            undrawn[n] = session.undrawn != 0
            stamps[n + 1 - first] = self._now_ns()
        return int(self._device.memory(False) - before)


def _ranked(times: array[int], rank: int) -> int:
    """As `sorted(times)[rank]`, but with no copy."""
    low, high = 0, max(times)
    while low < high:
        middle = (low + high) // 2
        if sum(each <= middle for each in times) > rank:
            high = middle
        else:
            low = middle + 1
    return low


def run(arcade: Arcade, workloads: tuple[Workload, ...]) -> None:
    for loop in _report(arcade, workloads):
        loop.frame()


def _report(arcade: Arcade, workloads: tuple[Workload, ...]) -> Iterator[Loop]:
    device = arcade.device
    bench = Bench(arcade, time.monotonic_ns)
    print(f"BENCH board {device.name}, Bytecade {__version__}")
    for workload in workloads:
        yield from bench.opening(workload)
        device.collect()
        free = device.memory(True)
        figures = bench.play(workload[3])
        figures.update({"open": bench.opened_us, "free": free})
        print(f"BENCH {workload[0]}:", " ".join([f"{n}={figures[n]}" for n in sorted(figures)]))
        # Long enough for the line to reach the computer while the picture is still up.
        time.sleep(0.05)
    arcade.unsaved.clear()
    arcade.start()
    print("BENCH done. Times are in microseconds, and memory in bytes.")
