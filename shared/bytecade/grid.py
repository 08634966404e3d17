"""A grid of square tiles that remembers what the display shows."""

from __future__ import annotations

from bytecade.screen import COLUMNS, ROWS, WRITE, span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen

UNKNOWN = 255


class Grid:
    """Cells are numbered as the games number them: along each row, from the bottom left.

    It starts by believing that the display shows tile 0 everywhere: see `art.flooded_grid`.
    """

    def __init__(
        self, screen: Screen, x: int, y: int, columns: int, rows: int, cell: int, tiles: list[bytes]
    ) -> None:
        self.tiles = tiles
        self.shown = bytearray(columns * rows)
        # What one tile takes out of the frame's budget.
        self.cost = 3 + cell * cell // 120
        self._send = screen.send
        self._width = columns
        self._columns = [span(x + column * cell, cell) for column in range(columns)]
        self._rows = [span(y + (rows - 1 - row) * cell, cell) for row in range(rows)]

    def put(self, index: int, tile: int) -> None:
        """Send one tile. Callers compare with `shown` first, which is cheaper than a call."""
        self.shown[index] = tile
        send = self._send
        width = self._width
        send(COLUMNS, self._columns[index % width])
        send(ROWS, self._rows[index // width])
        send(WRITE, self.tiles[tile])
