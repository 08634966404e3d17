"""Puts any part of a grid together in memory, tiles first and then sprites, and sends it.

Tiles laid end to end are a column of the picture, so the ground costs one copy a tile. Only what
is stamped on it goes a pixel at a time, which is twice as slow as sending.

Places are in real pixels from the grid's top left. Costs are in microseconds on a 120 MHz board.
A call costs as much as five statements there, which is why `paint` is one long method.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.buffers import ALL, roomy
from bytecade.screen import COLUMNS, ROWS, WRITE

belongs_to("stage")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid
    from bytecade.screen import Picture
    from bytecade.stage.sheet import Sheet
    from bytecade.stage.slivers import Slivers

NOTHING = -1
"""The look of a stamp that is not shown."""
LARGEST_BLOCK = 3072

_BOX_COST = 130
_COLUMN_COST = 110
_TILE_COST = 15
_STAMP_COST = 55
# For each pixel, in sixteenths.
_STAMP_PIXEL_COST = 22
_SORT_COST = 45
_COMPARE_COST = 45


class Stamp:
    """A picture over the grid, as the display has it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.x = self.y = self.right = self.bottom = 0
        self.look = NOTHING
        # None while it is mirrored.
        self.picture: Picture = None
        # Whether no other is within the canvas's `margin` of it.
        self.is_alone = False


class Canvas:
    slivers: Slivers
    """Only a window cuts a column short, and it supplies this."""

    def __init__(self, grid: Grid, width: int, height: int, margin: int) -> None:
        """It shows that much of the grid. With no `margin`, no stamp counts as alone."""
        tiles = grid.tiles
        screen = grid.screen
        self.grid = grid
        self.width = width
        self.height = height
        self.margin = margin
        self.left = self.top = 0
        # Of all that has been done since this was last set to 0.
        self.cost = 0
        # What a pixel takes on the bus, in sixteenths.
        self.wire_cost = 256 // (screen.bus_mhz or 256)
        # Each part that has addresses of its own: its edges, and how far off those addresses are.
        self.areas = [[0, 0, width, height, grid.x, grid.y]]
        # From the back to the front.
        self.stamps: list[Stamp] = []
        # For each column of tiles in sight, the numbers of the stamps that are over it.
        self._over = [bytearray() for _ in range((width - 2) // tiles.width + 2)]
        size = 2 * tiles.width * tiles.height
        stacked = max(1, min((height - 2) // tiles.height + 2, LARGEST_BLOCK // size - 1))
        # What is sent starts one tile down, so that the first tile can be laid above that.
        self.pixels = screen.pixels(tiles.width, (stacked + 1) * tiles.height)
        column = self.pixels.picture()
        words = memoryview(column)[size // 2 :]
        # `send` takes no length, and a frame can neither slice nor format.
        tops = [words[: rows * tiles.width] for rows in range(stacked * tiles.height + 1)]
        forms = [f"{count * size}s" for count in range(stacked + 1)]
        self.strip = screen.strip
        self.strip_bytes = stacked * size
        # Unpacked at once, which is much faster than reading each as an attribute.
        self._tools = (
            screen.send, bytearray(4), column, tops, forms, self._over, self.stamps, grid.columns,
            tiles.width, tiles.height, stacked * tiles.height,
        )  # fmt: skip

    def cost_of(self, width: int, height: int) -> int:
        """To paint a box that lies anywhere, with nothing on it."""
        tiles = self.grid.tiles
        column = _COLUMN_COST + _TILE_COST * (height + tiles.height) // tiles.height
        column += tiles.width * height * self.wire_cost >> 4
        return _BOX_COST + column * (width + tiles.width) // tiles.width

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
        for at in range(len(self._over)):
            self._over[at] = roomy(len(self.stamps))

    def sort(self) -> None:
        """After any stamp has changed, and before painting."""
        over = self._over
        for numbers in over:
            numbers[ALL] = b""
        stamps = self.stamps
        margin = self.margin
        wide = self.grid.tiles.width
        least = self.left - self.left % wide
        most = least + len(over) * wide
        highest = self.top
        lowest = highest + self.height
        number = count = 0
        for stamp in stamps:
            if stamp.look >= 0 and stamp.x < most and stamp.y < lowest and stamp.bottom > highest:
                count += 1
                x = stamp.x if stamp.x > least else least
                # With the margin, so that any two that are so near share a column.
                right = stamp.right + margin if stamp.right + margin < most else most
                at = (x - least) // wide
                x = least + at * wide
                top = stamp.y - margin
                bottom = stamp.bottom + margin
                stamp.is_alone = margin > 0
                while x < right:
                    numbers = over[at]
                    if margin:
                        for earlier in numbers:
                            other = stamps[earlier]
                            if other.y < bottom and other.bottom > top:
                                if other.x < right and other.right + margin > stamp.x:
                                    stamp.is_alone = other.is_alone = False
                    numbers.append(number)
                    at += 1
                    x += wide
            number += 1
        self.cost += count * (_SORT_COST + _COMPARE_COST if margin else _SORT_COST)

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
            if left >= right or top >= bottom:
                continue
            send, span, column, tops, forms, over, stamps, columns, wide, high, tall = self._tools
            strip = self.strip
            cells = self.grid.cells
            tiles = self.grid.tiles.pixels
            first_cell = self.left // wide
            cost = 0
            while top < bottom:
                hidden = top % high
                end = top - hidden + tall
                if end > bottom:
                    end = bottom
                is_aimed = False
                count = (hidden + end - top - 1) // high + 1
                form = forms[count]
                start = top // high * columns
                stop = start + count * columns
                pixels = tops[end - top]
                each = (
                    _COLUMN_COST + _TILE_COST * count + ((end - top) * wide * self.wire_cost >> 4)
                )
                cost += _BOX_COST
                cell = left // wide
                x = cell * wide
                while x < right:
                    strip[ALL] = tiles[cells[start + cell]]
                    at = start + cell + columns
                    while at < stop:
                        strip += tiles[cells[at]]
                        at += columns
                    pack_into(form, column, 2 * wide * (high - hidden), strip)
                    for at in over[cell - first_cell]:
                        stamp = stamps[at]
                        y = stamp.y
                        if y < end and stamp.bottom > top and stamp.right > x:
                            blit, x1, x2, y2, clear = stamp.sheet.tools
                            y1 = x1
                            if stamp.bottom > end:
                                y2 -= stamp.bottom - end
                            if y < top:
                                y1 += top - y
                                y = top
                            at = stamp.x - x
                            if at < 0:
                                x1 -= at
                                at = 0
                            picture = stamp.picture
                            if picture is None:
                                picture = stamp.sheet.mirrored(stamp.look)
                            y += high - top
                            blit(column, picture, at, y, x1, y1, x2, y2, skip_source_index=clear)
                            at = x2 - x1 if x2 - x1 < wide - at else wide - at
                            cost += _STAMP_COST + (at * (y2 - y1) * _STAMP_PIXEL_COST >> 4)
                    if least <= x <= most - wide:
                        if not is_aimed:
                            is_aimed = True
                            pack_into(">HH", span, 0, top + down, end + down - 1)
                            send(ROWS, span)
                        pack_into(">HH", span, 0, x + across, x + across + wide - 1)
                        send(COLUMNS, span)
                        send(WRITE, pixels)
                        cost += each
                    else:
                        at = left if left > x else x
                        cost += _COLUMN_COST + _TILE_COST * count + self.slivers.send(
                            None, column, at - x, high, at + across, top + down,
                            min(right, x + wide) - at, end - top,
                        )  # fmt: skip
                    x += wide
                    cell += 1
                top = end
            self.cost += cost
