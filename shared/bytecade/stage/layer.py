"""The sprites over one grid: finds what has changed, and has the canvas paint that.

Nothing is ever rubbed out and drawn again, so nothing flickers.
"""

from __future__ import annotations

from struct import pack_into

from bytecade._marks import PAINTING, cold
from bytecade.buffers import ALL, roomy
from bytecade.screen import COLUMNS, ROWS, WRITE
from bytecade.stage.canvas import NOTHING, SPAN, Canvas
from bytecade.stage.pace import Pace
from bytecade.stage.sheet import ACROSS, DOWN, flat_colour, sheet_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid, Tiles
    from bytecade.sprite import Sprite

_MARK = b"\1"
# In microseconds: for each sprite, each that has changed, each send of one ready-made, each cell.
_LOOK_COST = 20
_CHANGE_COST = 45
_READY_MADE_COST = 240
_CELL_COST = 30

# Seven ways, so that a picture on every second, third or fourth tick still meets them all.
_SHAKE_X = (1, -1, 0, 1, -1, 1, -1)
_SHAKE_Y = (0, 1, -1, 1, 0, -1, -1)
# A shake dies away by an art pixel in this many ticks.
_SHAKE_FADE = 6
_WIDEST_SHAKE = 3
_CALM_SHAKE = 1


@cold("stage", kept=PAINTING)
class Layer:
    def __init__(self, grid: Grid, width: int, height: int, is_tall: bool = False) -> None:
        tiles = grid.tiles
        screen = grid.screen
        self.grid = grid
        # As they were shown. What is known of them holds no longer if the grid is given others.
        self.tiles = tiles
        self._ground = b"" if screen.is_cramped else flat_colour(tiles.pixels)
        self.canvas = Canvas(grid, width, height, is_tall)
        # In the order of their stamps, which are the canvas's first.
        self.sprites: list[Sprite] = []
        self.cost = 0
        """Of the last picture, in microseconds."""
        self._shake_ticks = self.shake_x = self.shake_y = 0
        self.is_ready = self._has_changed_cells = False
        # Tells the sheets that were made for this layer, and keeps none of it alive.
        self._token = object()
        # The sprites that may go ready-made; and for each sprite, how far it has moved.
        self._steps = (bytearray(), [0], [0])
        self._span = bytearray(4)
        screen.pace = screen.pace or Pace(screen)
        screen.pace.layers.append(self)

    def add(self, waiting: list[tuple[Sprite, Tiles]]) -> None:
        """It empties that list as it goes, so that tiles which have been copied can be freed."""
        screen = self.grid.screen
        first = len(self.sprites)
        self.sprites = self.sprites + [sprite for sprite, _ in waiting]
        sheets = []
        while waiting:
            tiles = waiting.pop(0)[1]
            # On the tiles, since a dict here would keep them.
            token, sheet = getattr(tiles, "__sheet__", (None, None))
            if sheet is None or token is not self._token:
                sheet = sheet_of(self.canvas, tiles, self._ground)
                setattr(tiles, "__sheet__", (self._token, sheet))  # noqa: B010
            sheet.add_spare(screen.is_cramped)
            sheets.append(sheet)
        self.canvas.add(first, sheets)
        self.is_ready = False

    def get_ready(self) -> None:
        """Before the first picture. It may allocate."""
        self.is_ready = True
        self.canvas.make_room()
        count = len(self.sprites) if self._ground else 0
        self._steps = (roomy(count), [0] * count, [0] * count)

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
        self.grid.stale = self.grid.screen.stale = True

    def pass_time(self, ticks: int) -> None:
        """In every frame. Changed cells wait for the next picture, as the sprites do."""
        if self.grid.stale:
            self.grid.stale = False
            self._has_changed_cells = True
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
        self.canvas.cost = 0
        if self._has_changed_cells or self.grid.stale:
            self._has_changed_cells = False
            self._mark_cells()
        self.move_sprites(self.shake_x, self.shake_y, True)
        self.send_ready_made()
        self.canvas.paint_marks()
        self.finish()

    def move_sprites(self, across: int, down: int, marks: bool) -> None:
        """Each that has changed, to that far from its place. Unless it `marks`, that is all."""
        canvas = self.canvas
        xs, ys, widths, heights, looks = canvas.stamps
        steppers, dxs, dys = self._steps
        scale = self.grid.screen.scale
        # A second send doubles a ready-made picture's reach, or a game that had dropped to 30 Hz
        # could never recover.
        reach = 2 * scale if self._ground and self.grid.tiles is self.tiles else -1
        count = zero = 0
        number = -1
        for sprite in self.sprites:
            number += 1
            look = sprite.picture
            old = looks[number]
            if look == NOTHING:
                if old != NOTHING:
                    count += 1
                    looks[number] = NOTHING
                    x = xs[number]
                    y = ys[number]
                    canvas.mark(x, y, x + widths[number], y + heights[number])
                continue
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
            dx = x - xs[number]
            dy = y - ys[number]
            if look != old:
                if not 0 <= sprite.picture < len(canvas.sheets[number].pictures):
                    raise IndexError(f"a sprite has no picture {sprite.picture}")
                looks[number] = look
                if old == NOTHING:
                    dx = dy = 0
            elif not (dx or dy):
                continue
            count += 1
            xs[number] = x
            ys[number] = y
            if not marks:
                continue
            if dx <= reach and dy <= reach and -dx <= reach and -dy <= reach:
                steppers.append(number)
                dxs[number] = dx
                dys[number] = dy
                continue
            width = widths[number]
            height = heights[number]
            if -width <= dx <= width and -height <= dy <= height:
                if dx > 0:
                    x -= dx
                if dy > 0:
                    y -= dy
                width += dx if dx > 0 else -dx
                height += dy if dy > 0 else -dy
            else:
                canvas.mark(x - dx, y - dy, x - dx + width, y - dy + height)
            canvas.mark(x, y, x + width, y + height)
        if count:
            canvas.is_filed = False
            canvas.cost += count * _CHANGE_COST

    def finish(self) -> None:
        self.grid.stale = False
        self.cost = self.canvas.cost
        if self.cost:
            self.cost += len(self.sprites) * _LOOK_COST
            self.grid.screen.aimed_rows = 0

    def send_ready_made(self) -> None:
        """Each that has nothing else in the way. The rest are marked.

        Its picture has a margin of the ground's colour, which covers the place that it has left.
        """
        steppers, dxs, dys = self._steps
        if not steppers:
            return
        canvas = self.canvas
        canvas.file()
        xs, ys, widths, heights, looks = canvas.stamps
        least, highest, most, lowest, across, down = canvas.areas[0]
        sheets = canvas.sheets
        over = canvas.over
        send = self.grid.screen.send
        span = self._span
        wide = self.tiles.width
        first = canvas.left // wide
        aimed = count = pixels = 0
        for number in steppers:
            sheet = sheets[number]
            margin, width, height, pictures = sheet.ready_made
            dx = dxs[number]
            dy = dys[number]
            left = x = xs[number] - margin
            top = y = ys[number] - margin
            right = x + width
            bottom = y + height
            is_far = dx > margin or dy > margin or -dx > margin or -dy > margin
            if is_far:
                left -= dx if dx > 0 else 0
                right -= dx if dx < 0 else 0
                top -= dy if dy > 0 else 0
                bottom -= dy if dy < 0 else 0
            is_free = margin and least <= left and right <= most
            is_free = is_free and highest <= top and bottom <= lowest
            cell = left // wide - first
            last = (right - 1) // wide - first
            while is_free and cell <= last:
                for other in over[cell]:
                    if ys[other] < bottom and ys[other] + heights[other] > top and other != number:
                        if xs[other] < right and xs[other] + widths[other] > left:
                            is_free = False
                cell += 1
            if not is_free:
                canvas.mark(left, top, right, bottom)
                continue
            look = looks[number]
            picture = pictures[look] if look < ACROSS else sheet.load(look)
            # One that has come far is first sent half way.
            dx = dx >> 1 if is_far else 0
            dy = dy >> 1 if is_far else 0
            while True:
                rows = (y - dy + down) * SPAN + height - 1
                if rows != aimed:
                    aimed = rows
                    pack_into(">I", span, 0, rows)
                    send(ROWS, span)
                pack_into(">I", span, 0, (x - dx + across) * SPAN + width - 1)
                send(COLUMNS, span)
                send(WRITE, picture)
                count += 1
                pixels += width * height
                if not (dx or dy):
                    break
                dx = dy = 0
        steppers[ALL] = b""
        canvas.cost += count * _READY_MADE_COST + (pixels * canvas.wire_cost >> 4)

    def _mark_cells(self) -> None:
        """Those one above another go together."""
        grid = self.grid
        marks = grid._marks
        index = marks.find(_MARK)
        while index >= 0:
            x = index % grid.columns * grid.tiles.width
            top = bottom = index // grid.columns * grid.tiles.height
            below = index
            while marks[below]:
                marks[below] = 0
                below += grid.columns
                bottom += grid.tiles.height
            self.canvas.cost += _CELL_COST
            self.canvas.mark(x, top, x + grid.tiles.width, bottom)
            index = marks.find(_MARK, index)
