"""The ways to play Snake that the launcher offers."""

from bytecade._marks import belongs_to
from bytecade.options import Mode

belongs_to("options")

MODES = (
    Mode("POCKET", "One life. The number is the speed: faster pays more.", "speed", mode="pocket"),
    Mode("WRAP", "No walls. Leave by one side, and come in by the other.", "speed", mode="pocket",
         wrap=True),
    Mode("BARS", "A maze of two long walls.", "speed", mode="pocket", maze="bars"),
    Mode("CORNERS", "A maze with four bends.", "speed", mode="pocket", maze="corners"),
    Mode("PILLARS", "A maze of narrow lanes.", "speed", mode="pocket", maze="pillars"),
    Mode("ROOMS", "The hardest maze. Find the doors.", "speed", mode="pocket", maze="rooms"),
    Mode("CLASSIC", "A big field, running mice, and endless lives."),
)  # fmt: skip
