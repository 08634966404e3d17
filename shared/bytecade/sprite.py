"""Pictures that move by the pixel over a grid.

Nothing is ever rubbed out and drawn again, so nothing flickers. When a sprite changes, the cells
under its old and new places are each put together in memory, tile first, and sent whole.
"""

from __future__ import annotations

from struct import pack_into, unpack

from bytecade.screen import PIXELS_A_UNIT, SEND_COST, pixel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid, Tiles
    from bytecade.screen import Picture, Pixels

# Each has a bit in a number, and a larger number would be allocated.
MOST_SPRITES = 30
HIDDEN = -1

# What a moved sprite, and each cell that it is stamped on, take out of the frame's budget.
_MOVE_COST = 4
_STAMP_COST = 2
# No further sprite is moved once this little would be left, so that labels get their turn.
_RESERVE = 25


class Sprite:
    """`x` and `y` are its top left, in art pixels from its grid's. It is cut off at the edges."""

    ALWAYS_SAVED = "x y width height picture"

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

    def touches(self, other: Sprite) -> bool:
        return (
            -self.width < self.x - other.x < other.width
            and -self.height < self.y - other.y < other.height
            and self.picture != HIDDEN != other.picture
        )

    def show(self, grid: Grid, tiles: Tiles) -> None:
        """Put it over a grid that is on the screen, and in front of the sprites already there."""
        if not grid.tiles.pixels:
            raise ValueError("show the grid before the sprites that go over it")
        if grid.layer is None:
            grid.layer = Layer(grid)
        grid.layer.add(self, tiles)


class _Sheet:
    """A set of tiles as pictures that can be stamped. Their rows must be of even length."""

    def __init__(self, grid: Grid, tiles: Tiles) -> None:
        self.width = tiles.width
        self.height = tiles.height
        self.pixels: Pixels = grid.screen.pixels(tiles.width + tiles.width % 2, tiles.height)
        self.clear: int = unpack("H", pixel(tiles.clear))[0]
        # Stamping takes twice as long as sending, and about a quarter of it lands on each cell.
        self.cost = _STAMP_COST + tiles.width * tiles.height // (2 * PIXELS_A_UNIT)
        # To move one, and send the cells that it usually lies across.
        cell = grid.tiles
        cells = ((tiles.width - 1) // cell.width + 2) * ((tiles.height - 1) // cell.height + 2)
        sending = SEND_COST + cell.width * cell.height // PIXELS_A_UNIT
        self.whole_cost = _MOVE_COST + cells * (self.cost + sending)
        self.pictures = [self.pixels.picture() for _ in tiles.pixels]
        padding = pixel(tiles.clear) * (tiles.width % 2)
        step = 2 * tiles.width
        for picture, data in zip(self.pictures, tiles.pixels):
            data = b"".join([data[at : at + step] + padding for at in range(0, len(data), step)])
            pack_into(f"{len(data)}s", picture, 0, data)


class _Shown:
    """A sprite as the display has it."""

    def __init__(self, sprite: Sprite, sheet: _Sheet, bit: int) -> None:
        self.sprite = sprite
        self.sheet = sheet
        self.bit = bit
        self.x = self.y = 0
        self.picture = HIDDEN


class Layer:
    """The sprites over one grid."""

    def __init__(self, grid: Grid) -> None:
        tiles = grid.tiles
        if tiles.width % 2 or grid.upward:
            raise ValueError("a grid under sprites needs tiles of even width, and y running down")
        self._grid = grid
        self.shown: list[_Shown] = []
        self._next = 0
        self._sheets: dict[Tiles, _Sheet] = {}
        # For each cell, a bit for each sprite that is over it.
        self._over = [0] * len(grid.cells)
        self._scratch = grid.screen.pixels(tiles.width, tiles.height).picture()
        self._format = f"{2 * tiles.width * tiles.height}s"
        grid.painter = self._paint
        grid.screen.watchers.append(self._watch)

    def add(self, sprite: Sprite, tiles: Tiles) -> None:
        if len(self.shown) == MOST_SPRITES:
            raise ValueError(f"a grid can have {MOST_SPRITES} sprites; make the rest tiles")
        if tiles not in self._sheets:
            self._sheets[tiles] = _Sheet(self._grid, tiles)
        self.shown.append(_Shown(sprite, self._sheets[tiles], 1 << len(self.shown)))

    def _watch(self) -> None:
        """More sprites than a frame can send take turns, each moving whole."""
        screen = self._grid.screen
        scale = screen.scale
        left = screen.budget
        count = len(self.shown)
        for turn in range(self._next, self._next + count):
            shown = self.shown[turn % count]
            sprite = shown.sprite
            x = int(sprite.x * scale // 1)
            y = int(sprite.y * scale // 1)
            if sprite.picture != shown.picture or x != shown.x or y != shown.y:
                if left < _RESERVE:
                    self._next = turn % count
                    return
                left -= shown.sheet.whole_cost
                if not HIDDEN <= sprite.picture < len(shown.sheet.pictures):
                    raise IndexError(f"a sprite has no picture {sprite.picture}")
                self._flip_cells(shown)
                shown.x = x
                shown.y = y
                shown.picture = sprite.picture
                self._flip_cells(shown)
                screen.budget -= _MOVE_COST

    def _flip_cells(self, shown: _Shown) -> None:
        """Take a sprite off the cells under it, or put it on them."""
        if shown.picture == HIDDEN:
            return
        grid = self._grid
        tiles = grid.tiles
        left = max(0, shown.x // tiles.width)
        right = min(grid.columns, (shown.x + shown.sheet.width - 1) // tiles.width + 1)
        bottom = min(grid.rows, (shown.y + shown.sheet.height - 1) // tiles.height + 1)
        for row in range(max(0, shown.y // tiles.height), bottom):
            for index in range(row * grid.columns + left, row * grid.columns + right):
                self._over[index] ^= shown.bit
                grid.redraw(index)

    def _paint(self, index: int) -> Picture:
        grid = self._grid
        tiles = grid.tiles
        over = self._over[index]
        if not over:
            return tiles.pixels[grid.cells[index]]
        scratch = self._scratch
        pack_into(self._format, scratch, 0, tiles.pixels[grid.cells[index]])
        left = index % grid.columns * tiles.width
        top = index // grid.columns * tiles.height
        for shown in self.shown:
            if over & shown.bit:
                sheet = shown.sheet
                picture = sheet.pictures[shown.picture]
                x = shown.x - left
                sheet.pixels.stamp(picture, scratch, tiles.width, x, shown.y - top, sheet.clear)
                grid.screen.budget -= sheet.cost
        return scratch
