"""A layer that shows part of a larger grid, from where its camera is."""

from __future__ import annotations

from bytecade._marks import PAINTING, cold
from bytecade.stage.band import Band
from bytecade.stage.layer import Layer
from bytecade.stage.overlay import Overlay
from bytecade.stage.sheet import flat_colour
from bytecade.stage.sky import MOST_ROWS, Sky
from bytecade.stage.slivers import Slivers, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.grid import Grid
    from bytecade.screen import Screen
    from bytecade.sprite import Sprite


@cold("window")
def side_of(window: object, axis: int, screen: Screen, start: int | None) -> int:
    """In real pixels, for a window that has its near edge there, if it is placed."""
    sides = window if isinstance(window, (tuple, list)) else ()
    if [isinstance(side, int) and side >= 0 for side in sides] != [True, True]:
        raise ValueError(f"window is {window}, and must be (width, height) or WHOLE_DISPLAY")
    side: int = sides[axis]
    return side * screen.scale or (screen.height if axis else screen.width) - (start or 0)


@cold("window", kept=PAINTING)
class Window(Layer):
    """It stands in for its grid's bytearray of marks, which a world is too large to have."""

    def __init__(self, grid: Grid, width: int, height: int) -> None:
        if grid.painter is not None:
            raise ValueError("a grid can have a window or a painter, but not both")
        tiles = grid.tiles
        if tiles.width % 2 or grid.upward:
            raise ValueError("a grid with a window needs tiles of even width, and y running down")
        has_sky = (height - 2) // tiles.height + 2 <= MOST_ROWS and not grid.screen.is_cramped
        has_sky = has_sky and bool(flat_colour(tiles.pixels[:1]))
        Layer.__init__(self, grid, width, height, not has_sky or grid.screen.scale > 1)
        # Now, because adding an attribute in play may allocate.
        grid.asked_x = grid.asked_x
        grid.asked_y = grid.asked_y
        screen = grid.screen
        canvas = self.canvas
        canvas.slivers = Slivers(screen, Source(canvas.pixels, tiles.width))
        # How far the camera can go, in art pixels.
        self._room_x = (grid.columns * tiles.width - width) // screen.scale
        self._room_y = (grid.rows * tiles.height - height) // screen.scale
        self._sky = Sky(canvas) if has_sky else None
        band = None
        # The panel would carry off anything drawn earlier, which no overlay has kept.
        if screen.open_scroller and not (screen.aimed_rows or screen.overlays):
            screen.scroller = screen.scroller or screen.open_scroller()
            if screen.scroller and (self._room_x if screen.scroller.is_across else self._room_y):
                band = Band(canvas, screen.scroller)
        self._overlay = Overlay(canvas, band)
        self._is_first = True

    def __setitem__(self, index: int, mark: int) -> None:
        grid = self.grid
        if self._sky and grid.cells[index]:
            self._sky.note(index)
        x = index % grid.columns * grid.tiles.width
        y = index // grid.columns * grid.tiles.height
        self.canvas.mark(x, y, x + grid.tiles.width, y + grid.tiles.height)

    def get_ready(self) -> None:
        self._overlay.get_ready()
        Layer.get_ready(self)

    def camera_x(self) -> float:
        return max(0, min(self.grid.asked_x, self._room_x))

    def camera_y(self) -> float:
        return max(0, min(self.grid.asked_y, self._room_y))

    def follow(self, sprite: Sprite, slack_x: int, slack_y: int) -> None:
        grid = self.grid
        scale = grid.screen.scale
        centred = sprite.x + (sprite.width - self.canvas.width // scale) // 2
        grid.asked_x = max(centred - slack_x, min(grid.asked_x, centred + slack_x))
        centred = sprite.y + (sprite.height - self.canvas.height // scale) // 2
        grid.asked_y = max(centred - slack_y, min(grid.asked_y, centred + slack_y))

    def redraw_box(self, x: int, y: int, width: int, height: int) -> None:
        self._overlay.is_covered = True
        if self._overlay.patches:
            self._overlay.patches.forget(x, y, width, height)
        Layer.redraw_box(self, x, y, width, height)

    def draw(self) -> None:
        if not self.is_ready:
            self.get_ready()
        grid = self.grid
        canvas = self.canvas
        canvas.cost = 0
        overlay = self._overlay
        band = overlay.band
        sky = self._sky if grid.tiles is self.tiles else None
        across = self._place(grid.asked_x, self.shake_x, self._room_x) - canvas.left
        down = self._place(grid.asked_y, self.shake_y, self._room_y) - canvas.top
        is_whole = is_shifted = False
        if self._is_first or (overlay.is_covered and (across or down)):
            self._is_first = overlay.is_covered = False
            is_whole = True
            self._move(across, down)
        elif band and (across or down) and band.is_quicker(across, down):
            canvas.paint_marks()
            self._move(across, down)
            is_shifted = True
        elif across or down:
            self._move(across, down)
            if sky and sky.can_follow(across, down):
                sky.mark(across, down)
                self._leave_stamps(across, down)
            else:
                is_whole = True
        if self._room_x or self._room_y:
            self.move_sprites(0, 0, not is_whole)
        else:
            self.move_sprites(self.shake_x, self.shake_y, not is_whole)
        if band and is_shifted:
            overlay.shift(band, across + down)
        if is_whole:
            canvas.paint_all()
        else:
            self.send_ready_made()
            canvas.paint_marks()
        self.finish()

    def _place(self, asked: float, shake: int, room: int) -> int:
        """In real pixels, and rounded as a sprite's is, so that one which is followed is still."""
        scale = self.grid.screen.scale
        room *= scale
        place = 0 if asked < 0 else min(room, int(asked * scale // 1))
        if shake:
            place += shake if 0 <= place + shake <= room else -shake
            place = max(0, min(place, room))
        return place

    def _move(self, across: int, down: int) -> None:
        canvas = self.canvas
        canvas.left += across
        canvas.top += down
        canvas.is_filed = False
        if self._overlay.band:
            self._overlay.band.divide()
        else:
            canvas.frame(canvas.areas[0])
        if self._overlay.patches:
            self._overlay.patches.keep_up()

    def _leave_stamps(self, across: int, down: int) -> None:
        """The screen still has the sprites where it did, which is now elsewhere in the grid."""
        xs, ys, _, _, _ = self.canvas.stamps
        for number in range(len(self.sprites)):
            xs[number] += across
            ys[number] += down
