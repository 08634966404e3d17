"""A game of sound alone, with the notes that are easiest to lose. It goes in `games/` on a drive.

No two voices have a pitch in common, so that none can be heard in another's place. The lowest
notes are not octaves of others, whose edges would hide the few that they have in a buffer.
"""

from __future__ import annotations

import time

from bytecade import sound
from bytecade.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options

# How long each frame takes to draw. The benchmark changes this.
DRAWING_SECONDS = 0.0

_EFFECT_TICKS = 31
# Notes of one tick: in a run, and after rests of every length up to five.
_EFFECTS = (
    "c6 e6 g6 c7 g6 e6 c6",
    "d6 . f6 . . a6 . . . d7 . . . . f6 . . . . . a6",
    "e6 . e6 . . e6 . . . e6 . . . . e6",
)


class Drill(Game):
    TITLE = "DRILL"
    TUNE = (
        7,
        "c5 c5 c5 d5 - . e5 e5 . . g5 a5 - - b4 b4",
        "c3 - c3 g2 g2 . e3 - - . bb2 bb2 bb2 f3 . d3",
    )

    def start(self, options: Options) -> None:
        self.effects = [sound.notes(1, steps) for steps in _EFFECTS]

    def tick(self, pads: list[int]) -> None:
        if not self.ticks % _EFFECT_TICKS:
            self.play(self.effects[self.ticks // _EFFECT_TICKS % len(_EFFECTS)])

    def draw(self) -> None:
        if DRAWING_SECONDS:
            time.sleep(DRAWING_SECONDS)
