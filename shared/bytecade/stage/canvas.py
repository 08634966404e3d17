"""Puts any part of a grid together in memory, tiles first and then stamps, and sends it.

Tiles laid end to end are a column of the picture, so the ground costs one copy a tile. Only what
is stamped on it goes a pixel at a time, which is twice as slow as sending. Changes are marked in
each column, so that a crowd of stamps is painted once, however they overlap.

Places are in real pixels from the grid's top left, and a box leaves out its right and bottom edges.
Costs are in microseconds on a 120 MHz board. There a call costs as much as five statements, and a
built-in such as `min` nearly as much, which is why `paint` is one long method with neither.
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
    from bytecade.stage.sheet import Sheet
    from bytecade.stage.slivers import Slivers

NOTHING = -1
"""The look of a stamp that is not shown."""
MOST_STAMPS = 256
LARGEST_BLOCK = 3072
SPAN = 0x10001
"""Times a first address, plus how many follow it, this packs as the first and the last."""

# Rows that are painted at once, where more would seldom repay the memory; and where there is none.
_SHORT = 56
_SHORTEST = 24
# A column has a bit for each stripe of rows. With more, working on them would allocate.
_MOST_STRIPES = 27
# Each of 30 bits leaves another remainder by this. For each remainder, which bit that is.
PRIME = 37
BITS = bytes((
    0, 0, 1, 26, 2, 23, 27, 0, 3, 16, 24, 0, 28, 11, 0, 13, 4, 7, 17,
    0, 25, 22, 0, 15, 29, 10, 12, 6, 0, 21, 14, 9, 5, 20, 8, 19, 18,
))  # fmt: skip

_FILE_COST = 60
_MARK_COST = 70
_BOX_COST = 190
_COLUMN_COST = 85
_TILE_COST = 20
_STAMP_COST = 65
# For each pixel, in sixteenths.
_STAMP_PIXEL_COST = 22


class Canvas:
    slivers: Slivers
    """Only a window cuts a column short, and it supplies this."""

    def __init__(self, grid: Grid, width: int, height: int, is_tall: bool) -> None:
        """It shows that much of the grid. If it `is_tall`, it will often paint whole columns."""
        wide = grid.tiles.width
        high = grid.tiles.height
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
        # A stamp is a picture over the grid, as the display has it. They are numbered from the
        # back, and each has a sheet; and an x, a y, a width, a height and a look.
        self.sheets: list[Sheet] = []
        self.stamps: tuple[list[int], ...] = ([], [], [], [], [])
        # For each column in sight: the numbers of the stamps over it, and the stripes to paint.
        self.over: list[bytearray] = []
        self.is_filed = False
        # The last is never in sight, and so ends the last box.
        self.marks = [0] * ((width - 2) // wide + 3)
        self.has_marks = False
        # Stripes start from the grid's top, so that they seldom cut a tile.
        self.stripe = (height - 2) // (_MOST_STRIPES - 1) + 1
        self._marking = (self.marks, (0,) * len(self.marks), wide, self.stripe, width, height)
        size = 2 * wide * high
        stacked = min((height - 2) // high + 2, LARGEST_BLOCK // size - 1)
        if screen.is_cramped or not is_tall:
            stacked = min(stacked, (_SHORTEST if screen.is_cramped else _SHORT) // high)
        stacked = max(1, stacked)
        # What is sent starts one tile down, so that the first tile can be laid above that.
        self.pixels = screen.pixels(wide, (stacked + 1) * high)
        column = self.pixels.picture()
        words = memoryview(column)[size // 2 :]
        # `send` takes no length, and a frame cannot slice.
        starts = [words[: rows * wide] for rows in range(stacked * high + 1)]
        # Unpacked at once, which is much faster than reading each as an attribute.
        self._tools = (
            screen.send, bytearray(4), column, starts, wide, high, stacked * high, size,
            f"{size}s", f"{size}s{size}s",
        )  # fmt: skip

    def cost_of_stamping(self, sheet: Sheet) -> int:
        """On one of the columns that it lies across."""
        wide = self.grid.tiles.width
        pixels = sheet.height * sheet.width * wide // (sheet.width + wide - 1)
        return _STAMP_COST + (pixels * _STAMP_PIXEL_COST >> 4)

    def add(self, number: int, sheets: list[Sheet]) -> None:
        """Stamps from that number, not yet shown. Call `make_room` before the next picture."""
        self.sheets[number:number] = sheets
        xs, ys, widths, heights, looks = self.stamps
        xs[number:number] = ys[number:number] = [0] * len(sheets)
        widths[number:number] = [sheet.width for sheet in sheets]
        heights[number:number] = [sheet.height for sheet in sheets]
        looks[number:number] = [NOTHING] * len(sheets)

    def make_room(self) -> None:
        """For as many stamps as there now are. This allocates."""
        self.over = [roomy(len(self.sheets)) for _ in self.marks[1:]]
        self.is_filed = False

    def frame(self, area: list[int]) -> None:
        """Make that area all that is in sight, at the screen's own addresses."""
        area[0] = self.left
        area[1] = self.top
        area[2] = self.left + self.width
        area[3] = self.top + self.height
        area[4] = self.grid.x - self.left
        area[5] = self.grid.y - self.top

    def file(self) -> None:
        """Bring `over` up to date. Clear `is_filed` after changing a stamp, or the camera."""
        over = self.over
        for numbers in over:
            if numbers:
                numbers[ALL] = b""
        xs, ys, widths, heights, looks = self.stamps
        _, _, wide, _, width, height = self._marking
        first = self.left // wide
        most = (self.left + width - 1) // wide - first
        top = self.top
        bottom = top + height
        number = count = 0
        for look in looks:
            if look != NOTHING and ys[number] < bottom and ys[number] + heights[number] > top:
                x = xs[number]
                column = x // wide - first
                last = (x + widths[number] - 1) // wide - first
                if column < 0:
                    column = 0
                if last > most:
                    last = most
                while column <= last:
                    over[column].append(number)
                    column += 1
                count += 1
            number += 1
        self.cost += count * _FILE_COST
        self.is_filed = True

    def mark(self, left: int, top: int, right: int, bottom: int) -> None:
        """For `paint_marks`, which must come before the camera moves."""
        marks, _, wide, stripe, width, height = self._marking
        least = self.left
        if right > least + width:
            right = least + width
        highest = self.top
        if bottom > highest + height:
            bottom = highest + height
        if top < highest:
            top = highest
        if top < bottom and left < right and right > least:
            first = highest // stripe
            stripes = (2 << (bottom - 1) // stripe - first) - (1 << top // stripe - first)
            first = least // wide
            column = left // wide - first if left > least else 0
            last = (right - 1) // wide - first
            while column <= last:
                marks[column] |= stripes
                column += 1
            self.has_marks = True
            self.cost += _MARK_COST

    def paint_all(self) -> None:
        self.marks[ALL] = self._marking[1]
        self.paint(self.left, self.top, self.left + self.width, self.top + self.height)

    def paint_marks(self) -> None:
        """A run of stripes goes together with those just like it in the columns beside it."""
        if not self.has_marks:
            return
        self.has_marks = False
        marks, none, wide, stripe, _, _ = self._marking
        column = 0
        for stripes in marks:
            if stripes:
                # A gap of two stripes takes longer to skip than to send.
                stripes |= stripes << 1 | stripes << 2
                marks[column] = stripes & stripes >> 1 & stripes >> 2
            column += 1
        left = self.left - self.left % wide
        top = self.top - self.top % stripe
        column = 0
        for stripes in marks:
            while stripes:
                first = stripes & -stripes
                end = stripes + first & ~stripes
                run = end - first
                stripes ^= run
                count = 1
                while marks[column + count] & (run << 1 | run | run >> 1) == run:
                    marks[column + count] ^= run
                    count += 1
                first = top + stripe * BITS[first % PRIME]
                self.paint(left, first, left + count * wide, top + stripe * BITS[end % PRIME])
            column += 1
            left += wide
        marks[ALL] = none

    def paint(self, box_left: int, box_top: int, box_right: int, box_bottom: int) -> None:
        if not self.is_filed:
            self.file()
        send, span, column, starts, wide, high, tall, size, one, two = self._tools
        xs, ys, _, heights, looks = self.stamps
        cells = self.grid.cells
        columns = self.grid.columns
        tiles = self.grid.tiles.pixels
        over = self.over
        first = self.left // wide
        cost = _BOX_COST
        for least, top, most, bottom, across, down in self.areas:
            left = box_left if box_left > least else least
            right = box_right if box_right < most else most
            if box_top > top:
                top = box_top
            if box_bottom < bottom:
                bottom = box_bottom
            while top < bottom and left < right:
                hidden = top % high
                rows = bottom - top if bottom - top < tall - hidden else tall - hidden
                end = top + rows
                stacked = (hidden + rows - 1) // high + 1
                start = top // high * columns
                stop = start + (stacked - 1) * columns
                plain = _COLUMN_COST + _TILE_COST * stacked
                pixels = None
                cell = left // wide
                x = cell * wide
                while x < right:
                    at = start + cell
                    y = size - 2 * wide * hidden
                    while at < stop:
                        pack_into(two, column, y, tiles[cells[at]], tiles[cells[at + columns]])
                        at += 2 * columns
                        y += 2 * size
                    if stacked & 1:
                        pack_into(one, column, y, tiles[cells[at]])
                    for number in over[cell - first]:
                        y = ys[number]
                        if y >= end or y + heights[number] <= top:
                            continue
                        sheet = self.sheets[number]
                        blit, x1, x2, y2, clear, each = sheet.tools
                        y1 = x1
                        at = xs[number] - x
                        if at < 0:
                            x1 -= at
                            at = 0
                        if y2 - y1 > end - y:
                            y2 = y1 + end - y
                        if y < top:
                            y1 += top - y
                            y = top
                        look = looks[number]
                        picture = sheet.picture if sheet.look == look else sheet.load(look)
                        y += high - top
                        blit(column, picture, at, y, x1, y1, x2, y2, skip_source_index=clear)
                        cost += each
                    if least <= x <= most - wide:
                        if pixels is None:
                            pixels = starts[rows]
                            pack_into(">I", span, 0, (top + down) * SPAN + rows - 1)
                            send(ROWS, span)
                            whole = plain + (rows * wide * self.wire_cost >> 4)
                        pack_into(">I", span, 0, (x + across) * SPAN + wide - 1)
                        send(COLUMNS, span)
                        send(WRITE, pixels)
                        cost += whole
                    else:
                        at = left if left > x else x
                        cost += plain + self.slivers.send(
                            None, column, at - x, high, at + across, top + down,
                            (right if right < x + wide else x + wide) - at, rows,
                        )  # fmt: skip
                    x += wide
                    cell += 1
                top = end
        self.cost += cost
