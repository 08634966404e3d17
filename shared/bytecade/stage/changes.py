"""A window's changed cells. A world is too large to have a mark for each, as other grids do."""

from __future__ import annotations

from bytecade._marks import belongs_to

belongs_to("window")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.stage.canvas import Canvas
    from bytecade.stage.sky import Sky

# Beyond so many, it is quicker to paint the whole window.
_MOST = 40


class Changes:
    """It stands in for the grid's bytearray of marks."""

    def __init__(self, canvas: Canvas, sky: Sky | None) -> None:
        self._canvas = canvas
        self._sky = sky
        self._cells = [0] * _MOST
        self._count = 0

    def __setitem__(self, index: int, mark: int) -> None:
        canvas = self._canvas
        grid = canvas.grid
        if self._sky and grid.cells[index]:
            self._sky.note(index)
        # One that is out of sight is painted as it comes into it.
        x = index % grid.columns * grid.tiles.width - canvas.left
        y = index // grid.columns * grid.tiles.height - canvas.top
        if mark == 1 and -grid.tiles.width < x < canvas.width:
            if -grid.tiles.height < y < canvas.height:
                if self._count < _MOST:
                    self._cells[self._count] = index
                self._count += 1

    def paint(self, are_painted: bool) -> None:
        """And forget them. If they `are_painted` already, only that."""
        canvas = self._canvas
        grid = canvas.grid
        count = 0 if are_painted else self._count
        self._count = 0
        if count > _MOST:
            canvas.paint_all()
            return
        for at in range(count):
            x = self._cells[at] % grid.columns * grid.tiles.width
            y = self._cells[at] // grid.columns * grid.tiles.height
            canvas.paint(x, y, x + grid.tiles.width, y + grid.tiles.height)
