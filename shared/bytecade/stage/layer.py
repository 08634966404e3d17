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

_MARK = b"\1"
# In microseconds: for each sprite, each that has changed, each send of one ready-made, each cell.
_LOOK_COST = 20
_CHANGE_COST = 75
_READY_MADE_COST = 250
_CELL_COST = 30
# Once the sprites have taken longer than the whole picture would, this many are painted whole.
_CROWDED_PICTURES = 60
# For each send of a ready-made picture, whether it is half way to its new place.
_ONE_STEP = (False,)
_TWO_STEPS = (True, False)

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


class Layer:
    def __init__(self, grid: Grid, width: int, height: int, is_tall: bool = False) -> None:
        tiles = grid.tiles
        screen = grid.screen
        if tiles.width % 2 or grid.upward:
            raise ValueError(
                "a grid with sprites or a window needs tiles of even width, and y running down"
            )
        self.grid = grid
        # As they were shown. What is known of them holds no longer if the grid is given others.
        self.tiles = tiles
        self._ground = flat_colour(tiles.pixels)
        self.canvas = Canvas(grid, width, height, is_tall)
        self.shown: list[Shown] = []
        self.cost = 0
        """Of the last picture, in microseconds."""
        self._shake_ticks = self.shake_x = self.shake_y = 0
        self.is_ready = self.has_marks = False
        # While above 0, it is quicker to paint everything than each sprite that has changed.
        self.crowded = 0
        self._changes = self._crowd = 0
        self._whole_cost = self.canvas.cost_of(width, height)
        # Tells the sheets that were made for this layer, and keeps none of it alive.
        self._token = object()
        both = memoryview(bytearray(8))
        canvas = self.canvas
        # For `_send`, which unpacks them at once.
        self._tools = (
            screen.send, both, both[:4], both[4:], canvas.areas[0], canvas.over, len(canvas.over),
            tiles.width, screen.scale,
        )  # fmt: skip
        screen.pace = screen.pace or Pace(screen)
        screen.pace.layers.append(self)

    def add(self, sprite: Sprite, tiles: Tiles) -> None:
        canvas = self.canvas
        # On the tiles, and not in a dict here, so that those which have been copied can be freed.
        token, sheet = getattr(tiles, "__sheet__", (None, None))
        if sheet is None or token is not self._token:
            sheet = sheet_of(canvas, tiles, self._ground)
            sheet.cost = _READY_MADE_COST + (sheet.wide * sheet.high * canvas.wire_cost >> 4)
            setattr(tiles, "__sheet__", (self._token, sheet))  # noqa: B010
        shown = Shown(sprite, sheet)
        shown.sheet.add_spare()
        canvas.stamps.insert(len(self.shown), shown)
        self.shown.append(shown)
        self.is_ready = False

    def get_ready(self) -> None:
        """Before the first picture. It may allocate."""
        self.is_ready = True
        self.canvas.make_room()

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
        self.canvas.cost = 0
        is_whole = self.crowded > 0
        self.move_sprites(self.shake_x, self.shake_y, not is_whole)
        if is_whole:
            self.canvas.paint_all()
        self.finish(is_whole)

    def move_sprites(self, across: int, down: int, paints: bool) -> None:
        """Each that has changed, to that far from its place. If it `paints`, each is sent at once.

        One that is painted has the later ones about it as they were, and their turn mends that.
        """
        canvas = self.canvas
        scale = self.grid.screen.scale
        wide = self.tiles.width
        is_flat = self.grid.tiles is self.tiles
        before = canvas.cost
        count = zero = 0
        for shown in self.shown:
            sprite = shown.sprite
            look = sprite.picture
            if look == NOTHING:
                if shown.look != NOTHING:
                    self._hide(shown, paints)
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
            left = shown.x
            top = shown.y
            if look != shown.look:
                if not 0 <= sprite.picture < len(shown.sheet.pictures):
                    raise IndexError(f"a sprite has no picture {sprite.picture}")
                if shown.look == NOTHING:
                    shown.x = left = x
                    top = y
                    shown.right = x + shown.sheet.width
                    canvas.refile(shown, 0, 0)
                shown.look = look
            elif x == left and y == top:
                continue
            count += 1
            sheet = shown.sheet
            width = sheet.width
            height = sheet.height
            shown.y = y
            shown.bottom = y + height
            if x != left:
                shown.x = x
                shown.right = x + width
                if (
                    x // wide != left // wide
                    or (x + width - 1) // wide != (left + width - 1) // wide
                ):
                    canvas.refile(shown, left, left + width)
            if not paints or (sheet.margin and is_flat and self._send(shown, x - left, y - top)):
                continue
            if -width <= x - left <= width and -height <= y - top <= height:
                if left > x:
                    left, x = x, left
                if top > y:
                    top, y = y, top
                canvas.paint(left, top, x + width, y + height)
            else:
                canvas.paint(left, top, left + width, top + height)
                canvas.paint(x, y, x + width, y + height)
        self._changes = count
        if paints and canvas.cost - before > self._whole_cost + count * _READY_MADE_COST:
            self.crowded = _CROWDED_PICTURES
            self._crowd = count
        elif self.crowded:
            self.crowded = self.crowded - 1 if 4 * count > 3 * self._crowd else 0

    def _hide(self, shown: Shown, paints: bool) -> None:
        right = shown.right
        shown.look = NOTHING
        shown.right = shown.x
        self.canvas.refile(shown, shown.x, right)
        if paints:
            self.canvas.paint(shown.x, shown.y, right, shown.bottom)

    def _send(self, shown: Shown, dx: int, dy: int) -> bool:
        """Ready-made, if it has moved no further than it can, and nothing else is in the way.

        Its picture has a margin of the ground's colour, which covers the place that it has left.
        A second send doubles that reach, or a game that had dropped to 30 Hz could never recover.
        """
        send, both, columns, rows, area, over, count, wide, margin = self._tools
        steps: tuple[bool, ...] = _ONE_STEP
        reach = margin
        if not (-reach <= dx <= reach and -reach <= dy <= reach):
            steps = _TWO_STEPS
            reach += margin
            if not (-reach <= dx <= reach and -reach <= dy <= reach):
                return False
        left = shown.x - reach
        top = shown.y - reach
        right = shown.right + reach
        bottom = shown.bottom + reach
        least, highest, most, lowest, across, down = area
        if left < least or top < highest or right > most or bottom > lowest:
            return False
        cell = left // wide
        while cell * wide < right:
            for other in over[cell % count]:
                if other.y < bottom and other.bottom > top and other is not shown:
                    if other.x < right and other.right > left:
                        return False
            cell += 1
        sheet = shown.sheet
        look = shown.look
        for is_half_way in steps:
            x = shown.x - margin + across
            y = shown.y - margin + down
            if is_half_way:
                x -= dx >> 1
                y -= dy >> 1
            pack_into(">4H", both, 0, x, x + sheet.wide - 1, y, y + sheet.high - 1)
            send(COLUMNS, columns)
            send(ROWS, rows)
            send(WRITE, sheet.pictures[look] if look < ACROSS else sheet.load(look))
            self.canvas.cost += sheet.cost
        return True

    def finish(self, is_painted: bool) -> None:
        """Ends a picture with the marked cells, unless all of it `is_painted` already."""
        grid = self.grid
        canvas = self.canvas
        if self.has_marks or grid.stale:
            self.has_marks = grid.stale = False
            self.paint_cells(is_painted)
        self.cost = canvas.cost
        if self.cost:
            self.cost += len(self.shown) * _LOOK_COST + self._changes * _CHANGE_COST
            grid.screen.aimed_rows = 0

    def paint_cells(self, are_painted: bool) -> None:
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
            if not are_painted:
                self.canvas.paint(x, top, x + grid.tiles.width, bottom)
            index = marks.find(_MARK, index)
