"""Colour themes, as 0xRRGGBB."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to

belongs_to("kit", kept=IN_PLAY)

NAMES = ("dusk", "paper", "pattern", "contrast", "arcade")


def mix(colour: int, other: int, percent: int) -> int:
    """`colour`, moved that far towards `other`."""
    mixed = 0
    for shift in (16, 8, 0):
        start = colour >> shift & 255
        mixed |= start + ((other >> shift & 255) - start) * percent // 100 << shift
    return mixed


class Theme:
    def __init__(self, name: str) -> None:
        from bytecade.shell.palettes import PALETTES

        colours, self.pieces, self.style = PALETTES[name]
        self.paper, self.well, self.frame, self.ink, self.dim, self.accent, self.danger = colours
