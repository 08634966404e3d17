"""A sprite that solid tiles stop."""

from __future__ import annotations

from bytecade.sprite import Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from bytecade.grid import Grid, Tiles

# Speeds are in these parts of a pixel, because whole numbers replay exactly and floats do not.
PIXEL = 64
_PIXEL_BITS = 6

LEFT_WALL = 1
RIGHT_WALL = 2
CEILING = 4
FLOOR = 8
WALL = LEFT_WALL | RIGHT_WALL

# As `Grid.get` says.
OUTSIDE = -1


class Body(Sprite):
    ALWAYS_SAVED = Sprite.ALWAYS_SAVED + " fine_x fine_y hit_cell"

    def __init__(
        self, x: int = 0, y: int = 0, width: int = 8, height: int = 8, picture: int = 0
    ) -> None:
        super().__init__(x, y, width, height, picture)
        # Its place in parts of a pixel, for as long as `x` and `y` agree with that.
        self.fine_x = self.fine_y = 0
        self.hit_cell = OUTSIDE

    def show(self, grid: Grid, tiles: Tiles) -> None:
        Sprite.show(self, grid, tiles)
        wide = grid.tiles.width // grid.screen.scale
        high = grid.tiles.height // grid.screen.scale
        if not wide == high == grid.cell_size:
            raise ValueError(
                f"a Body needs square tiles of its grid's cell_size, which is {grid.cell_size}; "
                + f"these are {wide}x{high}"
            )

    def move(
        self, grid: Grid, dx: int, dy: int, solid: Container[int], ledges: Container[int] = ()
    ) -> int:
        """Across and then down, through every cell on the way. Returns the sides that were hit.

        `ledges` are tiles that stop only a fall.
        """
        if not (isinstance(dx, int) and isinstance(dy, int)):
            raise TypeError("move takes whole numbers, in 64ths of a pixel: PIXEL // 2 is a half")
        x = self.fine_x
        y = self.fine_y
        if x >> _PIXEL_BITS != self.x or y >> _PIXEL_BITS != self.y:
            x = int(self.x // 1) * PIXEL
            y = int(self.y // 1) * PIXEL
        size = grid.cell_size * PIXEL
        width = self.width * PIXEL
        height = self.height * PIXEL
        sides = 0
        self.hit_cell = OUTSIDE
        if dx:
            step = 1 if dx > 0 else -1
            front = x + width - 1 if dx > 0 else x
            column = front // size
            x += dx
            for _ in range(abs((front + dx) // size - column)):
                column += step
                for row in range(y // size, (y + height - 1) // size + 1):
                    if grid.get(column, row) in solid:
                        sides = RIGHT_WALL if dx > 0 else LEFT_WALL
                        self._note_hit(grid, column, row, row == (y + height // 2) // size)
                if sides:
                    x = column * size - width if dx > 0 else (column + 1) * size
                    break
        if dy:
            step = 1 if dy > 0 else -1
            front = y + height - 1 if dy > 0 else y
            row = front // size
            y += dy
            for _ in range(abs((front + dy) // size - row)):
                row += step
                for column in range(x // size, (x + width - 1) // size + 1):
                    tile = grid.get(column, row)
                    if tile in solid or (dy > 0 and tile in ledges):
                        is_first = not sides & (FLOOR | CEILING)
                        sides |= FLOOR if dy > 0 else CEILING
                        is_middle = column == (x + width // 2) // size
                        self._note_hit(grid, column, row, is_first or is_middle)
                if sides & (FLOOR | CEILING):
                    y = row * size - height if dy > 0 else (row + 1) * size
                    break
        self.fine_x = x
        self.fine_y = y
        self.x = x >> _PIXEL_BITS
        self.y = y >> _PIXEL_BITS
        return sides

    def _note_hit(self, grid: Grid, column: int, row: int, is_better: bool) -> None:
        if (is_better or self.hit_cell == OUTSIDE) and grid.get(column, row) != OUTSIDE:
            self.hit_cell = row * grid.columns + column

    def find(self, grid: Grid, tiles: Container[int]) -> int:
        """The place in `cells` of one of those tiles that its box lies on, or -1."""
        size = grid.cell_size
        x = int(self.x // 1)
        y = int(self.y // 1)
        right = min(grid.columns, (x + self.width - 1) // size + 1)
        for row in range(max(0, y // size), min(grid.rows, (y + self.height - 1) // size + 1)):
            start = row * grid.columns
            for index in range(start + max(0, x // size), start + right):
                if grid.cells[index] in tiles:
                    return index
        return -1
