"""A grid of tiles: part of a game's state, which can also be put on the screen.

No frame has time to compare every cell with what the display shows. So `set` marks its cell in a
bytearray, where `find` comes to the next mark at C speed. That needs no queue, cannot overflow,
and meets the cells in order, so that neighbours can share the commands that aim the controller.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.buffers import ALL, BACK, FRONT
from bytecade.screen import (
    COLUMNS,
    CORNER_HEIGHT,
    PIXELS_A_UNIT,
    ROWS,
    SEND_COST,
    STRIP_BYTES,
    WRITE,
)
from bytecade.stage.layer import Layer
from bytecade.stage.window import Window, side_of

belongs_to("kit", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bytecade.screen import Bytes, Picture, Screen
    from bytecade.sprite import Sprite

# Left free above a centred grid for a line of figures, in art pixels.
HEADER = 10
# A window's side of 0 is as long as the display's.
WHOLE_DISPLAY = (0, 0)

_MARK = b"\1"
# No tile has this number, so a cell that is said to show it is always sent.
_UNKNOWN = 255


class Tiles:
    """Pictures of one size, as the display takes them. `art.tiles` makes them."""

    def __init__(self, width: int, height: int, pixels: Sequence[Bytes], clear: int = 0) -> None:
        """In a sprite, pixels of the colour `clear` let the grid show through."""
        self.width = width
        self.height = height
        self.pixels = pixels
        self.clear = clear


class Grid:
    """Cell (0, 0) is at the top left, or the bottom left if the grid runs `upward`."""

    ALWAYS_SAVED = "columns rows upward cells asked_x asked_y"
    screen: Screen
    # A cell's side in art pixels, for the rules.
    cell_size = 8
    # Where the camera was told to be. Only a grid with a window has its own.
    asked_x: float = 0
    asked_y: float = 0

    def __init__(self, columns: int, rows: int, upward: bool = False) -> None:
        self.columns = columns
        self.rows = rows
        # Each cell's tile, row after row. Read it freely, but change it through the methods.
        self.cells = bytearray(columns * rows)
        self.stale = False
        self.upward = upward
        # All the rest is the picture's.
        self.screen = None  # type: ignore[assignment]
        self.x = self.y = self._next = self._cost = self._most_stacked = 0
        self._span = bytearray(4)
        self.hide()

    @staticmethod
    @cold("map")
    def of(rows: str | Sequence[str], key: str) -> Grid:
        """From rows of characters. Each one's place in `key` is its tile; short rows end in 0."""
        if isinstance(rows, str):
            rows = rows.strip("\r\n").splitlines() if " " in key else rows.split()
        if not (rows and any(rows)):
            raise ValueError("a map needs at least one row, of at least one character")
        if len(set(key)) != len(key) or len(key) > _UNKNOWN:
            raise ValueError(f"a map's key must be up to {_UNKNOWN} different characters")
        tiles = {mark: tile for tile, mark in enumerate(key)}
        grid = Grid(max([len(row) for row in rows]), len(rows))
        cells = grid.cells
        for y, row in enumerate(rows):
            index = y * grid.columns
            for mark in row:
                if mark not in tiles:
                    raise ValueError(f"row {y} of the map has a '{mark}'; use one of '{key}'")
                cells[index] = tiles[mark]
                index += 1
        return grid

    @property
    def camera_x(self) -> float:
        return self.layer.camera_x() if self.layer else self.asked_x

    @camera_x.setter
    def camera_x(self, x: float) -> None:
        self.asked_x = x

    @property
    def camera_y(self) -> float:
        return self.layer.camera_y() if self.layer else self.asked_y

    @camera_y.setter
    def camera_y(self, y: float) -> None:
        self.asked_y = y

    def follow(self, sprite: Sprite, slack_x: int = 0, slack_y: int = 0) -> None:
        """Move the camera until the sprite is no further than that from the window's middle."""
        if self.layer:
            self.layer.follow(sprite, slack_x, slack_y)

    def shake(self, ticks: int) -> None:
        if self.unstaged:
            self.take_on_sprites()
        if self.layer:
            self.layer.shake(ticks)

    def get(self, x: int, y: int) -> int:
        """A cell's tile, or -1 outside the grid."""
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return self.cells[y * self.columns + x] if inside else -1

    def set(self, x: int, y: int, tile: int) -> None:
        if not (0 <= x < self.columns and 0 <= y < self.rows):
            raise IndexError(f"({x}, {y}) is off the grid, which is {self.columns}x{self.rows}")
        index = y * self.columns + x
        if self.cells[index] != tile:
            self.set_cell(index, tile)

    def set_cell(self, index: int, tile: int) -> None:
        """`set` for a hot path: by the place in `cells`, and unchecked."""
        self.cells[index] = tile
        if self._marks:
            self._marks[index] = 1
            if not self.stale:
                self.stale = self.screen.stale = True

    def fill(self, tile: int) -> None:
        cells = self.cells
        for index in range(len(cells)):
            if cells[index] != tile:
                self.set_cell(index, tile)

    @cold("show")
    def show(
        self,
        screen: Screen,
        tiles: Tiles,
        x: int | None = None,
        y: int | None = None,
        painter: Callable[[int], Picture] | None = None,
        window: tuple[int, int] | None = None,
    ) -> None:
        """Put it on the screen, centred unless told where.

        A `painter` is asked for a cell's picture just before it is sent, in place of its tile.
        A `window` shows only that many art pixels of it, from the camera's place.
        """
        width, height = self.columns * tiles.width, self.rows * tiles.height
        if window is not None:
            width = min(width, side_of(window, 0, screen, x))
            height = min(height, side_of(window, 1, screen, y))
        if x is None:
            x = (screen.width - width) // 2
        if y is None:
            spare = screen.height - height
            y = min(spare, max(0, (spare + HEADER * screen.scale - CORNER_HEIGHT) // 2))
        screen.check(x, y, width, height)
        self.x, self.y = x, y
        self.screen = screen
        self.tiles = tiles
        self.painter = painter
        self.layer: Layer | None = None
        self._next = 0
        self._cost = SEND_COST + tiles.width * tiles.height // PIXELS_A_UNIT
        self._most_stacked = max(1, STRIP_BYTES // (2 * tiles.width * tiles.height))
        if window is None:
            # A row more than there is, so that looking at the next row needs no test.
            self._marks = bytearray(len(self.cells) + self.columns)
            self._shown = bytearray(len(self.cells))
            if painter is None:
                _flood(self, min(self.rows, self._most_stacked))
            else:
                self.redraw_box(0, 0, screen.width, screen.height)
        else:
            self.layer = layer = Window(self, width, height)
            self._marks = self._shown = layer  # type: ignore[assignment]
        screen.parts.append(self)
        screen.focus = screen.focus or [self]

    def hide(self) -> None:
        self._marks = self._shown = bytearray()
        self.tiles = _NO_TILES
        self.painter = self.layer = None
        # Sprites that `build` has shown. They are taken on once its code has made room for theirs.
        self.unstaged: list[tuple[Sprite, Tiles]] = []
        self.stale = False

    def take_on_sprites(self) -> None:
        if self.layer is None:
            self.layer = Layer(self, self.columns * self.tiles.width, self.rows * self.tiles.height)
        self.layer.add(self.unstaged)

    def redraw(self, index: int) -> None:
        """Send a cell again, though its tile is the same."""
        self._shown[index] = _UNKNOWN
        self._marks[index] = 1
        self.stale = self.screen.stale = True

    def redraw_box(self, x: int, y: int, width: int, height: int) -> None:
        """Send again the cells under some pixels of the screen, which have been drawn over."""
        if self.layer:
            self.layer.redraw_box(x, y, width, height)
            return
        tiles = self.tiles
        left = max(0, (x - self.x) // tiles.width)
        right = min(self.columns, (x + width - 1 - self.x) // tiles.width + 1)
        bottom = min(self.rows, (y + height - 1 - self.y) // tiles.height + 1)
        for row in range(max(0, (y - self.y) // tiles.height), bottom):
            start = (self.rows - 1 - row if self.upward else row) * self.columns
            for index in range(start + left, start + right):
                self.redraw(index)

    def send_changes(self) -> None:
        """Cells one above another go as one rectangle, and those side by side share their rows."""
        if self.unstaged:
            self.take_on_sprites()
        if self.layer:
            self.layer.draw()
            return
        screen = self.screen
        send = screen.send
        cells = self.cells
        shown = self._shown
        marks = self._marks
        columns = self.columns
        painter = self.painter
        span = self._span
        tiles = self.tiles.pixels
        width = self.tiles.width
        height = self.tiles.height
        aimed_row = aimed_count = screen.aimed_rows = 0
        # It goes on from where the budget last ran out, so that no row is starved.
        index = marks.find(_MARK, self._next)
        while index >= 0:
            marks[index] = 0
            tile = cells[index]
            if tile != shown[index]:
                shown[index] = tile
                count = 1
                if painter is not None:
                    pixels = painter(index)
                elif marks[index + columns]:
                    count = self._stack(index)
                    pixels = screen.strip
                else:
                    pixels = tiles[tile]
                row = index // columns
                if row != aimed_row or count != aimed_count:
                    aimed_row = row
                    aimed_count = count
                    top = self.y + (self.rows - row - count if self.upward else row) * height
                    pack_into(">HH", span, 0, top, top + count * height - 1)
                    send(ROWS, span)
                left = self.x + index % columns * width
                pack_into(">HH", span, 0, left, left + width - 1)
                send(COLUMNS, span)
                send(WRITE, pixels)
                screen.budget = budget = screen.budget - count * self._cost
                if budget <= 0:
                    self._next = index
                    return
            index = marks.find(_MARK, index)
        if self._next:
            self._next = 0
            self.send_changes()
        else:
            self.stale = False

    def _stack(self, index: int) -> int:
        """Join a cell's tile in the strip with those marked in the rows after. Returns how many."""
        cells = self.cells
        marks = self._marks
        pixels = self.tiles.pixels
        strip = self.screen.strip
        end = FRONT if self.upward else BACK
        strip[ALL] = pixels[cells[index]]
        count = 1
        index += self.columns
        while marks[index] and count < self._most_stacked and cells[index] != self._shown[index]:
            marks[index] = 0
            self._shown[index] = tile = cells[index]
            strip[end] = pixels[tile]
            count += 1
            index += self.columns
        return count


def _flood(grid: Grid, count: int) -> None:
    """Show tile 0 everywhere, that many at a time, and mark the cells that hold another."""
    screen = grid.screen
    tiles = grid.tiles
    pixels = screen.strip
    pixels[ALL] = b""
    for _ in range(count):
        pixels += tiles.pixels[0]
    for x in range(grid.x, grid.x + grid.columns * tiles.width, tiles.width):
        for row in range(0, grid.rows, count):
            y = grid.y + min(row, grid.rows - count) * tiles.height
            screen.put(x, y, tiles.width, count * tiles.height, pixels)
    cells = grid.cells
    for index in range(len(cells) if any(cells) else 0):
        if cells[index]:
            grid.set_cell(index, cells[index])


_NO_TILES = Tiles(0, 0, [])
