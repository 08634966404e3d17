"""Pictures that move by the pixel over a grid."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.grid import Grid, Tiles

# The rest of a canvas's stamps are for labels over a window.
MOST_SPRITES = 128
HIDDEN = -1


class Sprite:
    """`x` and `y` are its top left, in art pixels from its grid's. It is cut off at the edges."""

    ALWAYS_SAVED = "x y width height picture flip_x flip_y animated_ticks"
    # For a subclass that has a constructor of its own.
    flip_x = flip_y = False
    animated_ticks = 0

    def __init__(
        self, x: int = 0, y: int = 0, width: int = 8, height: int = 8, picture: int = 0
    ) -> None:
        """`width` and `height` are for `touches`, and need not be the picture's."""
        self.x = x
        self.y = y
        self.width = width
        self.height = height
        # Which of its tiles it shows, or HIDDEN.
        self.picture = picture
        # Now, because adding an attribute in play may allocate.
        self.flip_x = self.flip_x
        self.flip_y = self.flip_y
        self.animated_ticks = 0

    def touches(self, other: Sprite) -> bool:
        return (
            -self.width < self.x - other.x < other.width
            and -self.height < self.y - other.y < other.height
            and self.picture != HIDDEN != other.picture
        )

    def animate(self, pictures: Sequence[int], ticks: int) -> bool:
        """On every tick: show each picture for that many, round and round. True as a round ends.

        It starts from the first if the sprite has a picture that is not due.
        """
        if ticks < 1 or not pictures:
            raise ValueError("animate needs at least one picture, and one tick for each")
        whole = len(pictures) * ticks
        done = self.animated_ticks
        if not done or done > whole or self.picture != pictures[(done - 1) // ticks]:
            done = 0
        self.picture = pictures[done % whole // ticks]
        self.animated_ticks = done = done % whole + 1
        return done == whole

    def show(self, grid: Grid, tiles: Tiles) -> None:
        """Put it over a grid that is on the screen, and in front of the sprites already there."""
        if not grid.tiles.pixels:
            raise ValueError("show the grid before the sprites that go over it")
        if grid.tiles.width % 2 or grid.upward:
            raise ValueError("a grid with sprites needs tiles of even width, and y running down")
        if len(grid.unstaged) + (len(grid.layer.sprites) if grid.layer else 0) == MOST_SPRITES:
            raise ValueError(f"a grid can have {MOST_SPRITES} sprites; make the rest tiles")
        grid.unstaged.append((self, tiles))
        grid.stale = grid.screen.stale = True
