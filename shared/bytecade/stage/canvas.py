"""Puts any part of a grid together in memory, tiles first and then sprites, and sends it.

Tiles laid end to end are a column of the picture, so the ground costs one copy a tile. Only what
is stamped on it goes a pixel at a time, which is twice as slow as sending.

Places are in real pixels from the grid's top left. Costs are in microseconds on a 120 MHz board.
A call costs as much as five statements there, which is why `paint` is one long method.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.buffers import ALL, SLICE
from bytecade.screen import COLUMNS, ROWS, WRITE

belongs_to("stage")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid
    from bytecade.stage.sheet import Sheet
    from bytecade.stage.slivers import Slivers

NOTHING = -1
"""The look of a stamp that is not shown."""
LARGEST_BLOCK = 3072

# Rows that are painted at once, where more would seldom repay the memory.
_SHORT = 56
_LAST = SLICE[-1:]

_BOX_COST = 120
_COLUMN_COST = 115
_TILE_COST = 22
_STAMP_COST = 60
# For each pixel, in sixteenths.
_STAMP_PIXEL_COST = 22


class Stamp:
    """A picture over the grid, as the display has it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        # Its place among the canvas's stamps.
        self.number = 0
        # `right` is `x` while it is not shown.
        self.x = self.y = self.right = self.bottom = 0
        self.look = NOTHING


class Canvas:
    slivers: Slivers
    """Only a window cuts a column short, and it supplies this."""

    def __init__(self, grid: Grid, width: int, height: int, is_tall: bool) -> None:
        """It shows that much of the grid. If it `is_tall`, it will often paint whole columns."""
        tiles = grid.tiles
        screen = grid.screen
        self.grid = grid
        self.width = width
        self.height = height
        self.left = self.top = 0
        # Of all that has been done since this was last set to 0.
        self.cost = 0
        # What a pixel takes on the bus, in sixteenths.
        self.wire_cost = 256 // (screen.bus_mhz or 256)
        # Each part that has addresses of its own: its edges, and how far off those addresses are.
        self.areas = [[0, 0, width, height, grid.x, grid.y]]
        # From the back to the front.
        self.stamps: list[Stamp] = []
        # For each column of tiles, the stamps that are over it, from the back. Columns that
        # are too far apart to be seen together share an entry.
        self.over: list[list[Stamp]] = [[] for _ in range((width - 2) // tiles.width + 2)]
        size = 2 * tiles.width * tiles.height
        stacked = max(1, min((height - 2) // tiles.height + 2, LARGEST_BLOCK // size - 1))
        stacked = stacked if is_tall else min(stacked, max(1, _SHORT // tiles.height))
        # What is sent starts one tile down, so that the first tile can be laid above that.
        self.pixels = screen.pixels(tiles.width, (stacked + 1) * tiles.height)
        column = self.pixels.picture()
        words = memoryview(column)[size // 2 :]
        # `send` takes no length, and a frame cannot slice.
        tops = [words[: rows * tiles.width] for rows in range(stacked * tiles.height + 1)]
        # Unpacked at once, which is much faster than reading each as an attribute.
        self._tools = (
            screen.send, bytearray(4), column, tops, self.over, grid, tiles.width, tiles.height,
            stacked * tiles.height, size, f"{size}s", f"{size}s{size}s",
        )  # fmt: skip

    def cost_of(self, width: int, height: int) -> int:
        """To paint a box that lies anywhere, with nothing on it."""
        tiles = self.grid.tiles
        column = _COLUMN_COST + _TILE_COST * (height + tiles.height) // tiles.height
        column += tiles.width * height * self.wire_cost >> 4
        return _BOX_COST + column * (width + tiles.width) // tiles.width

    def cost_of_stamping(self, sheet: Sheet) -> int:
        """On one of the columns that it lies across."""
        wide = self.grid.tiles.width
        pixels = sheet.height * sheet.width * wide // (sheet.width + wide - 1)
        return _STAMP_COST + (pixels * _STAMP_PIXEL_COST >> 4)

    def frame(self, area: list[int]) -> None:
        """Make that area all that is in sight, at the screen's own addresses."""
        area[0] = self.left
        area[1] = self.top
        area[2] = self.left + self.width
        area[3] = self.top + self.height
        area[4] = self.grid.x - self.left
        area[5] = self.grid.y - self.top

    def make_room(self) -> None:
        """For as many stamps as there now are. This allocates."""
        for at in range(len(self.over)):
            # A list that is cut short keeps its room.
            self.over[at] = stamps = self.stamps[ALL]
            stamps[ALL] = ()
        for number, stamp in enumerate(self.stamps):
            stamp.number = number
            self.refile(stamp, 0, 0)

    def refile(self, stamp: Stamp, old_x: int, old_right: int) -> None:
        """Whenever it may have come over other columns than it was."""
        over = self.over
        count = len(over)
        wide = self.grid.tiles.width
        old_first = old_x // wide
        old_end = (old_right - 1) // wide + 1 if old_right > old_x else old_first
        first = stamp.x // wide
        end = (stamp.right - 1) // wide + 1 if stamp.right > stamp.x else first
        if old_end - old_first > count:
            old_end = old_first + count
        if end - first > count:
            end = first + count
        for cell in range(old_first, old_end):
            if not first <= cell < end:
                stamps = over[cell % count]
                for at in range(stamps.index(stamp), len(stamps) - 1):
                    stamps[at] = stamps[at + 1]
                stamps[_LAST] = ()
        for cell in range(first, end):
            if not old_first <= cell < old_end:
                stamps = over[cell % count]
                at = len(stamps)
                while at and stamps[at - 1].number > stamp.number:
                    at -= 1
                stamps.insert(at, stamp)

    def mark(self, left: int, top: int, right: int, bottom: int) -> None:
        """Have the cells under that box painted in the next picture."""
        grid = self.grid
        wide = grid.tiles.width
        high = grid.tiles.height
        for row in range(max(0, top // high), min(grid.rows, (bottom - 1) // high + 1)):
            for column in range(max(0, left // wide), min(grid.columns, (right - 1) // wide + 1)):
                grid.redraw(row * grid.columns + column)

    def paint_all(self) -> None:
        self.paint(self.left, self.top, self.left + self.width, self.top + self.height)

    def paint(self, box_left: int, box_top: int, box_right: int, box_bottom: int) -> None:
        """The right and bottom edges are not included."""
        for least, top, most, bottom, across, down in self.areas:
            left = box_left if box_left > least else least
            right = box_right if box_right < most else most
            if box_top > top:
                top = box_top
            if box_bottom < bottom:
                bottom = box_bottom
            while top < bottom and left < right:
                send, span, column, tops, over, grid, wide, high, tall, size, one, two = self._tools
                cells = grid.cells
                columns = grid.columns
                tiles = grid.tiles.pixels
                hidden = top % high
                end = top - hidden + tall
                if end > bottom:
                    end = bottom
                rows = (hidden + end - top - 1) // high + 1
                start = top // high * columns
                stop = start + (rows - 1) * columns
                count = len(over)
                pixels = None
                cost = _BOX_COST
                cell = left // wide
                x = cell * wide
                while x < right:
                    at = start + cell
                    y = size - 2 * wide * hidden
                    while at < stop:
                        pack_into(two, column, y, tiles[cells[at]], tiles[cells[at + columns]])
                        at += 2 * columns
                        y += 2 * size
                    if rows & 1:
                        pack_into(one, column, y, tiles[cells[at]])
                    for stamp in over[cell % count]:
                        y = stamp.y
                        if y >= end or stamp.bottom <= top:
                            continue
                        sheet = stamp.sheet
                        blit, x1, x2, y2, clear, each = sheet.tools
                        y1 = x1
                        at = stamp.x - x
                        if at < 0:
                            x1 -= at
                            at = 0
                        if at >= wide or x1 >= x2:
                            continue
                        if stamp.bottom > end:
                            y2 -= stamp.bottom - end
                        if y < top:
                            y1 += top - y
                            y = top
                        if sheet.look != stamp.look:
                            sheet.load(stamp.look)
                        y += high - top
                        blit(column, sheet.picture, at, y, x1, y1, x2, y2, skip_source_index=clear)
                        cost += each
                    if least <= x <= most - wide:
                        if pixels is None:
                            pixels = tops[end - top]
                            pack_into(">HH", span, 0, top + down, end + down - 1)
                            send(ROWS, span)
                            plain = (end - top) * wide * self.wire_cost >> 4
                            plain += _COLUMN_COST + _TILE_COST * rows
                        at = x + across
                        pack_into(">HH", span, 0, at, at + wide - 1)
                        send(COLUMNS, span)
                        send(WRITE, pixels)
                        cost += plain
                    else:
                        at = left if left > x else x
                        cost += _COLUMN_COST + _TILE_COST * rows + self.slivers.send(
                            None, column, at - x, high, at + across, top + down,
                            min(right, x + wide) - at, end - top,
                        )  # fmt: skip
                    x += wide
                    cell += 1
                self.cost += cost
                top = end
