"""What the window can lay over the display: bus traffic, a tint on redrawn parts, and notes."""

from collections import deque

from bytecade import TICKS_PER_SECOND
from bytecade_sim.body import text
from bytecade_sim.models import Model
from bytecade_sim.panel import Panel
from bytecade_sim.sdl import pygame

_TINT_FRAMES = 12
_TINT = (255, 40, 200)
_SMALLEST_TEXT = 16


class Traffic:
    def __init__(self, model: Model) -> None:
        self._mhz = model.bus_mhz
        self._frames: deque[tuple[int, int]] = deque([(0, 0)], TICKS_PER_SECOND)
        self._boxes: deque[list[tuple[int, int, int, int]]] = deque(maxlen=_TINT_FRAMES)

    def add(self, panel: Panel) -> None:
        self._frames.append((panel.bytes_sent, len(panel.boxes)))
        self._boxes.append(panel.boxes)

    def lines(self) -> list[str]:
        frames = (("This frame", self._frames[-1]), ("Worst in a second", max(self._frames)))
        return [
            f"{name}: {tiles} tiles, {sent} bytes, {sent * 8 / self._mhz / 1000:.2f} ms "
            f"at {self._mhz:g} MHz"
            for name, (sent, tiles) in frames
        ]

    def tint(self, picture: pygame.Surface) -> None:
        layer = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
        for age, boxes in enumerate(self._boxes, 1):
            for box in boxes:
                layer.fill((*_TINT, 150 * age // len(self._boxes)), box)
        picture.blit(layer, (0, 0))


def draw_lines(window: pygame.Surface, lines: list[str], bottom: bool = False) -> None:
    """In a dark box at the left. A tab starts a second column."""
    size = max(_SMALLEST_TEXT, window.get_height() // 22)
    rows = [[text(part, size) for part in line.split("\t")] for line in lines]
    if not rows:
        return
    tab = max((row[0].get_width() + 16 for row in rows if len(row) > 1), default=0)
    width = max(tab * (len(row) - 1) + row[-1].get_width() for row in rows)
    pitch = size * 17 // 20
    box = pygame.Surface((width + 16, pitch * len(rows) + 12), pygame.SRCALPHA)
    box.fill((0, 0, 0, 225))
    for number, row in enumerate(rows):
        for column, part in enumerate(row):
            box.blit(part, (8 + column * tab, 7 + number * pitch))
    window.blit(box, (0, window.get_height() - box.get_height() if bottom else 0))
