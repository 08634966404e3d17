"""The ways to play Pit that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.pit.options import SIZES
from bytecade.options import Mode

belongs_to("options")


def _mode(title: str, size: str, line: str) -> Mode:
    width, height, depth = SIZES[size]
    return Mode(title, line, "set", width=width, height=height, depth=depth)


MODES = (
    _mode("NORMAL", "", "A pit 5 by 5. Left and right choose the pieces."),
    _mode("SMALL", "small", "A pit 3 by 3. Layers fill fast, and so does the pit."),
    _mode("LARGE", "large", "A deep pit 7 by 7, for a long game."),
)
