"""Draws the handheld: its display, and a simple body with buttons that light up."""

from collections.abc import Callable
from functools import lru_cache

from bytecade_sim.models import Button, Model
from bytecade_sim.sdl import pygame

BACKGROUND = (14, 15, 20)
INK = (232, 230, 222)
_DIM = (170, 175, 190)
_BUTTON = (70, 76, 94)
_LIT = (255, 193, 94)

# The body is measured in hundredths of the display's height.
_WING = 58
_MARGIN = 9
# Centre and radius. x counts from the display's left edge if negative, else from its right.
_PLACES = {
    "left": (-46, 46, 8), "right": (-14, 46, 8), "up": (-30, 30, 8), "down": (-30, 62, 8),
    "a": (42, 42, 10), "b": (18, 54, 10), "c": (18, 14, 7), "menu": (42, 14, 7),
    "drop": (30, 86, 8),
}  # fmt: skip


@lru_cache(maxsize=256)
def text(words: str, size: int, colour: tuple[int, int, int] = INK) -> pygame.Surface:
    return pygame.font.Font(None, size).render(words, True, colour)


class Body:
    def __init__(self, model: Model, key_name: Callable[[int, str], str]) -> None:
        self.shown = True
        self.display = pygame.Rect(0, 0, *model.size)
        self._model = model
        self._key_name = key_name
        self._unit = 1.0

    def size(self, scale: int) -> tuple[int, int]:
        """Of a window that shows the display at this scale."""
        width, height = self._model.size
        wings, margins = (2 * _WING + 4, 2 * _MARGIN + 4) if self.shown else (0, 0)
        return (width + wings * height // 100) * scale, (height + margins * height // 100) * scale

    def fit(self, window: tuple[int, int]) -> None:
        """Whole-number scales only, so that pixels stay square and sharp."""
        scale = max(1, min(have // need for have, need in zip(window, self.size(1))))
        self.display.size = (self._model.size[0] * scale, self._model.size[1] * scale)
        self.display.center = (window[0] // 2, window[1] // 2)
        self._unit = self.display.height / 100

    def circles(self) -> dict[Button, tuple[pygame.Vector2, float]]:
        circles: dict[Button, tuple[pygame.Vector2, float]] = {}
        for button in self._model.buttons if self.shown else ():
            if not button.seat and button.place in _PLACES:
                x, y, radius = _PLACES[button.place]
                if any(other.place == button.place for other in circles):
                    # A second button for one job is the press of the stick.
                    x, y, radius = -30, 46, 7
                edge = self.display.left if x < 0 else self.display.right
                centre = pygame.Vector2(edge + x * self._unit, self.display.top + y * self._unit)
                circles[button] = (centre, radius * self._unit)
        return circles

    def button_at(self, point: tuple[int, int]) -> Button | None:
        hits = [
            b
            for b, (centre, radius) in self.circles().items()
            if centre.distance_to(point) <= radius
        ]
        return hits[0] if hits else None

    def draw(self, window: pygame.Surface, picture: pygame.Surface, pressed: set[Button]) -> None:
        unit = self._unit
        window.fill(BACKGROUND)
        if self.shown:
            shell = self.display.inflate(2 * _WING * unit, 2 * _MARGIN * unit)
            colour = pygame.Color(self._model.colour << 8 | 255)
            pygame.draw.rect(window, colour, shell, border_radius=round(14 * unit))
            bezel = self.display.inflate(5 * unit, 5 * unit)
            pygame.draw.rect(window, (0, 0, 0), bezel, border_radius=round(2 * unit))
            hint = text("F1: keys", round(6 * unit), _DIM)
            window.blit(
                hint, hint.get_rect(center=(shell.left + 28 * unit, shell.bottom - 12 * unit))
            )
        for button, (centre, radius) in self.circles().items():
            lit = button in pressed
            pygame.draw.circle(window, _LIT if lit else _BUTTON, centre, radius)
            key = text(self._key_name(0, button.place), round(6 * unit), BACKGROUND if lit else INK)
            window.blit(key, key.get_rect(center=centre))
            if button.label.lower() not in ("left", "right", "up", "down", "push"):
                label = text(button.label, round(5.5 * unit), _DIM)
                window.blit(label, label.get_rect(midtop=(centre.x, centre.y + radius + unit)))
        window.blit(pygame.transform.scale(picture, self.display.size), self.display)
