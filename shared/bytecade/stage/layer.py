"""The sprites over one grid: finds what has changed, and has the canvas paint that.

Nothing is ever rubbed out and drawn again, so nothing flickers.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import belongs_to
from bytecade.screen import COLUMNS, ROWS, WRITE
from bytecade.stage.canvas import NOTHING, Canvas, Stamp
from bytecade.stage.pace import Pace
from bytecade.stage.sheet import ACROSS, DOWN, flat_colour, sheet_of

belongs_to("stage")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid, Tiles
    from bytecade.sprite import Sprite
    from bytecade.stage.sheet import Sheet

MARK = b"\1"
# In microseconds: for each sprite, each that has changed, each that is sent ready-made, each cell.
_LOOK_COST = 15
_CHANGE_COST = 65
_READY_MADE_COST = 90
_CELL_COST = 30

# Seven ways, so that a picture on every second, third or fourth tick still meets them all.
_SHAKE_X = (1, -1, 0, 1, -1, 1, -1)
_SHAKE_Y = (0, 1, -1, 1, 0, -1, -1)
# A shake dies away by an art pixel in this many ticks.
_SHAKE_FADE = 6
_WIDEST_SHAKE = 3
_CALM_SHAKE = 1


class Shown(Stamp):
    def __init__(self, sprite: Sprite, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.sprite = sprite
        self.old_x = self.old_y = 0
        self.old_look = NOTHING


class Layer:
    def __init__(self, grid: Grid, width: int, height: int) -> None:
        tiles = grid.tiles
        screen = grid.screen
        if tiles.width % 2 or grid.upward:
            raise ValueError(
                "a grid with sprites or a window needs tiles of even width, and y running down"
            )
        self.grid = grid
        self.marks = grid._marks
        # As they were shown. What is known of them holds no longer if the grid is given others.
        self.tiles = tiles
        self._ground = flat_colour(tiles.pixels)
        self.canvas = Canvas(grid, width, height, screen.scale if self._ground else 0)
        self.shown: list[Shown] = []
        self.cost = 0
        """Of the last picture, in microseconds."""
        self._shake_ticks = self.shake_x = self.shake_y = 0
        self.is_ready = self.has_marks = False
        self.is_crowded = False
        """Whether so much has changed that it is quicker to paint everything."""
        # The first `changes` of these have changed since the last picture.
        self.changed: list[Shown] = []
        self.changes = 0
        self._whole_cost = self.canvas.cost_of(width, height)
        self._sheets: dict[Tiles, Sheet] = {}
        both = memoryview(bytearray(8))
        self._spans = both, both[:4], both[4:]
        screen.pace = screen.pace or Pace(screen)
        screen.pace.layers.append(self)

    def add(self, sprite: Sprite, tiles: Tiles) -> None:
        canvas = self.canvas
        if tiles not in self._sheets:
            sheet = sheet_of(self.grid.screen, tiles, self.grid.tiles.width, self._ground)
            # With a margin, most are sent ready-made.
            sheet.cost = canvas.cost_of(tiles.width, tiles.height) // (2 if sheet.margin else 1)
            self._sheets[tiles] = sheet
        shown = Shown(sprite, self._sheets[tiles])
        shown.sheet.add_spare()
        canvas.stamps.insert(len(self.shown), shown)
        self.shown.append(shown)
        self.changed.append(shown)
        self.is_ready = False

    def get_ready(self) -> None:
        """Before the first picture. It may allocate."""
        self.is_ready = True
        self._sheets.clear()
        self.canvas.make_room()
        self.canvas.sort()

    def camera_x(self) -> float:
        """With no window, it means nothing."""
        return self.grid.asked_x

    def camera_y(self) -> float:
        return self.grid.asked_y

    def follow(self, sprite: Sprite, slack_x: int, slack_y: int) -> None:
        pass

    def shake(self, ticks: int) -> None:
        self._shake_ticks = max(self._shake_ticks, int(ticks))

    def redraw_box(self, x: int, y: int, width: int, height: int) -> None:
        x += self.canvas.left - self.grid.x
        y += self.canvas.top - self.grid.y
        self.canvas.mark(x, y, x + width, y + height)

    def pass_time(self, ticks: int) -> None:
        """In every frame. Changed cells wait for the next picture, as the sprites do."""
        if self.grid.stale:
            self.grid.stale = False
            self.has_marks = True
        if self._shake_ticks:
            self._shake_ticks = left = max(0, self._shake_ticks - ticks)
            screen = self.grid.screen
            reach = (left + _SHAKE_FADE - 1) // _SHAKE_FADE
            reach = screen.scale * min(reach, _CALM_SHAKE if screen.calm else _WIDEST_SHAKE)
            self.shake_x = reach * _SHAKE_X[left % len(_SHAKE_X)]
            self.shake_y = reach * _SHAKE_Y[left % len(_SHAKE_Y)]
        else:
            self.shake_x = self.shake_y = 0

    def draw(self) -> None:
        if not self.is_ready:
            self.get_ready()
        self.look_at_sprites(self.shake_x, self.shake_y)
        if self.changes:
            self.canvas.sort()
        if self.is_crowded:
            self.canvas.paint_all()
        else:
            self.paint_sprites()
        self.finish(self.is_crowded)

    def look_at_sprites(self, across: int, down: int) -> None:
        """Begins a picture, in which they are all that far out of place."""
        canvas = self.canvas
        canvas.cost = 0
        least = canvas.left
        most = least + canvas.width
        highest = canvas.top
        lowest = highest + canvas.height
        scale = self.grid.screen.scale
        changed = self.changed
        count = cost = zero = 0
        for shown in self.shown:
            sprite = shown.sprite
            look = sprite.picture
            if look == NOTHING:
                if shown.look == NOTHING:
                    continue
                x = shown.x
                y = shown.y
            else:
                x = sprite.x * scale + across
                y = sprite.y * scale + down
                # Whether either is a float. Asking its type takes a board five times as long.
                if (x + y) * 0 is not zero:
                    x = int(x // 1)
                    y = int(y // 1)
                if sprite.flip_x and not callable(sprite.flip_x):
                    look += ACROSS
                if sprite.flip_y and not callable(sprite.flip_y):
                    look += DOWN
                if look != shown.look:
                    pictures = shown.sheet.pictures
                    if not 0 <= sprite.picture < len(pictures):
                        raise IndexError(f"a sprite has no picture {sprite.picture}")
                    shown.picture = pictures[look] if look < ACROSS else None
                elif x == shown.x and y == shown.y:
                    continue
            sheet = shown.sheet
            shown.old_x = shown.x
            shown.old_y = shown.y
            shown.old_look = shown.look
            shown.x = x
            shown.y = y
            shown.right = x + sheet.width
            shown.bottom = y + sheet.height
            shown.look = look
            changed[count] = shown
            count += 1
            if least <= x < most and highest <= y < lowest:
                cost += sheet.cost
        self.changes = count
        self.is_crowded = cost > self._whole_cost

    def paint_sprites(self) -> None:
        """Each that has changed, with the place that it has left."""
        canvas = self.canvas
        changed = self.changed
        send = self.grid.screen.send
        both, columns, rows = self._spans
        least, highest, most, lowest, across, down = canvas.areas[0]
        is_flat = self.grid.tiles is self.tiles
        pixels = count = 0
        for at in range(self.changes):
            shown = changed[at]
            x = shown.x
            y = shown.y
            left = shown.old_x
            top = shown.old_y
            if shown.old_look == NOTHING:
                left = x
                top = y
            sheet = shown.sheet
            if shown.is_alone and is_flat and shown.look != NOTHING:
                # Its picture's margin is the ground's colour, and covers the place that it left.
                margin = sheet.margin
                if margin and -margin <= x - left <= margin and -margin <= y - top <= margin:
                    x1 = x - margin
                    y1 = y - margin
                    x2 = x1 + sheet.wide
                    y2 = y1 + sheet.high
                    if least <= x1 and highest <= y1 and x2 <= most and y2 <= lowest:
                        picture = shown.picture
                        pack_into(
                            ">4H", both, 0, x1 + across, x2 + across - 1, y1 + down, y2 + down - 1
                        )
                        send(COLUMNS, columns)
                        send(ROWS, rows)
                        send(WRITE, sheet.mirrored(shown.look) if picture is None else picture)
                        pixels += sheet.wide * sheet.high
                        count += 1
                        continue
            width = sheet.width
            height = sheet.height
            if -width <= x - left <= width and -height <= y - top <= height:
                if left > x:
                    left, x = x, left
                if top > y:
                    top, y = y, top
            else:
                canvas.paint(left, top, left + width, top + height)
                left = x
                top = y
            canvas.paint(left, top, x + width, y + height)
        canvas.cost += count * _READY_MADE_COST + (pixels * canvas.wire_cost >> 4)

    def finish(self, is_painted: bool) -> None:
        """Ends a picture with the marked cells, unless all of it `is_painted` already."""
        grid = self.grid
        canvas = self.canvas
        if self.has_marks or grid.stale:
            self.has_marks = grid.stale = False
            marks = self.marks
            columns = grid.columns
            width = grid.tiles.width
            height = grid.tiles.height
            index = marks.find(MARK)
            while index >= 0:
                x = index % columns * width
                top = bottom = index // columns * height
                # Those one above another go together.
                below = index
                while marks[below]:
                    marks[below] = 0
                    below += columns
                    bottom += height
                canvas.cost += _CELL_COST
                if not is_painted:
                    canvas.paint(x, top, x + width, bottom)
                index = marks.find(MARK, index)
        self.cost = canvas.cost
        if self.cost:
            self.cost += len(self.shown) * _LOOK_COST + self.changes * _CHANGE_COST
            grid.screen.aimed_rows = 0
