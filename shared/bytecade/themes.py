"""Colour themes, as 0xRRGGBB."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, cold

belongs_to("kit", kept=IN_PLAY)

NAMES = ("dusk", "paper", "pattern", "contrast", "arcade")

# paper, well, frame, ink, dim, accent, danger; then seven piece colours; then the block style.
_PALETTES = {
    "dusk": (
        (0x161A2B, 0x0A0C16, 0x444E78, 0xF0ECE2, 0x8892B8, 0xFFC15E, 0xF25F5C),
        (0xF2848C, 0x5FC9C0, 0xF5B84F, 0x7C9CF5, 0xA9D46A, 0xE08A54, 0xC08BE0),
        "shaded",
    ),
    "paper": (
        (0xEDE4D0, 0xFBF7EC, 0x9C8B6E, 0x33291F, 0x7A6A52, 0xB4462A, 0xD02020),
        (0xCE4F5E, 0x2A9A94, 0xDB9A1F, 0x4668C4, 0x6A9E32, 0xB8622C, 0x8E56B0),
        "shaded",
    ),
    "pattern": (
        (0x1C2A1E, 0x0C140E, 0x5C7A58, 0xD8F0C0, 0x8CAA80, 0xF4FFD8, 0xFFFFFF),
        (0xD8F0C0, 0x86A878, 0xC0DCA8, 0x74966A, 0xACCA98, 0x628458, 0x98B888),
        "patterned",
    ),
    "contrast": (
        (0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0xC8C8C8, 0xFFFF00, 0xFF3030),
        (0xFFFFFF, 0x00FFFF, 0xFFFF00, 0x50A0FF, 0x00FF60, 0xFF9000, 0xFF60FF),
        "flat",
    ),
    # Each piece has the colour that it has in most falling-block games.
    "arcade": (
        (0x12141C, 0x04050A, 0x58607C, 0xF4F6FF, 0x949CB8, 0xFFD43B, 0xFF4050),
        (0x22CCEE, 0xF5D327, 0xAE4FE0, 0x4CCB46, 0xEE3B42, 0x3A66F0, 0xF58B22),
        "shaded",
    ),
}


def mix(colour: int, other: int, percent: int) -> int:
    """`colour`, moved that far towards `other`."""
    mixed = 0
    for shift in (16, 8, 0):
        start = colour >> shift & 255
        mixed |= start + ((other >> shift & 255) - start) * percent // 100 << shift
    return mixed


class Theme:
    @cold("device")
    def __init__(self, name: str) -> None:
        colours, self.pieces, self.style = _PALETTES[name]
        self.paper, self.well, self.frame, self.ink, self.dim, self.accent, self.danger = colours
