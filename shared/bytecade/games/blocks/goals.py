"""The values of the `mode` option. Play keeps only what its goal counts, so this is then freed."""

from __future__ import annotations

from bytecade.games.blocks.constants import HOLED_LINES, LINES, NOTHING, POINTS, SECONDS


class Goal:
    def __init__(self, counts: int, usual: int = 1, step: int = 1, unit: str = "") -> None:
        """With a `unit`, the `goal` option says how many. `step` is for the options screen."""
        self.counts = counts
        self.usual = usual
        self.step = step
        self.unit = unit
        self.is_a_race = counts not in (NOTHING, SECONDS)


GOAL_NAMES = ("endless", "lines", "points", "timed", "dig")
GOALS = {
    "endless": Goal(NOTHING),
    "lines": Goal(LINES, 40, 10, "lines"),
    "points": Goal(POINTS, 10000, 1000, "points"),
    "timed": Goal(SECONDS, 120, 30, "seconds"),
    "dig": Goal(HOLED_LINES),
}
