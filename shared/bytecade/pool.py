"""Sprites that come and go in play, where none can be made: shots, foes and particles."""

from __future__ import annotations

from bytecade.sprite import HIDDEN, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Generic, TypeVar

    from bytecade.grid import Grid, Tiles

    Member = TypeVar("Member", bound=Sprite)

if not TYPE_CHECKING:
    # A board has no `typing`.
    Member = None
    Generic = {Member: object}


class Pool(Generic[Member]):
    """A sprite is in use until its `picture` is set to HIDDEN."""

    ALWAYS_SAVED = "sprites"

    def __init__(self, sprites: Iterable[Member]) -> None:
        if isinstance(sprites, int):
            raise TypeError("a Pool takes its sprites, such as [Sprite() for _ in range(8)]")
        self.sprites = list(sprites)
        for sprite in self.sprites:
            sprite.picture = HIDDEN

    def show(self, grid: Grid, tiles: Tiles) -> None:
        for sprite in self.sprites:
            sprite.show(grid, tiles)

    def spawn(self, x: int, y: int, picture: int = 0) -> Member | None:
        """One that was not in use, or None if all are."""
        for sprite in self.sprites:
            if sprite.picture == HIDDEN:
                sprite.x = x
                sprite.y = y
                sprite.picture = picture
                sprite.animated_ticks = 0
                return sprite
        return None

    def touching(self, other: Sprite) -> Member | None:
        """The first in use, other than that sprite itself, whose box overlaps its box."""
        if other.picture != HIDDEN:
            left = other.x
            top = other.y
            right = left + other.width
            bottom = top + other.height
            for sprite in self.sprites:
                if (
                    sprite.picture != HIDDEN
                    and sprite.x < right
                    and sprite.x + sprite.width > left
                    and sprite.y < bottom
                    and sprite.y + sprite.height > top
                    and sprite is not other
                ):
                    return sprite
        return None
