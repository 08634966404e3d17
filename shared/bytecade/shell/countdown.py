"""Three, two, one, over the field, before play starts or goes on."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import cold
from bytecade.grid import Grid
from bytecade.text import Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.screen import Screen
    from bytecade.shell.session import Session

    Box = tuple[int, int, int, int]

COUNTS = 3
TICKS_A_COUNT = 24
_ZERO = 48


def _badge(grid: Grid) -> tuple[int, Box]:
    """The rim round its digit, and its whole box."""
    width = grid.columns * grid.tiles.width
    height = grid.rows * grid.tiles.height
    if grid.layer:
        width, height = grid.layer.canvas.width, grid.layer.canvas.height
    rim = min(3 * grid.screen.scale, width // 12, height // 12, 4)
    across, down = (6 * rim, 7 * rim) if rim else (4, 5)
    x = grid.x + (width - across) // 2 + rim // 2 - 2 * rim
    return rim, (x, grid.y + (height - down) // 2 - 2 * rim, across + 3 * rim, down + 4 * rim)


@cold("covering")
def watch(screen: Screen, covered: list[Grid]) -> None:
    """From now on, each grid on which something is drawn where a countdown goes is added."""

    def note(x: int, y: int, width: int, height: int) -> None:
        for part in screen.parts:
            if isinstance(part, Grid) and part not in covered:
                left, top, across, down = _badge(part)[1]
                # The cells that are sent again after it reach further than its own box.
                if -width < x - left + part.tiles.width < across + 2 * part.tiles.width:
                    if -height < y - top + part.tiles.height < down + 2 * part.tiles.height:
                        covered.append(part)

    screen.watcher = note


@cold("curtain")
class Countdown:
    def __init__(self, session: Session, covers_more: bool) -> None:
        """If it `covers_more` than cells, the game's whole picture is made again after it."""
        self._session = session
        self._covers_more = covers_more
        self._ticks = COUNTS * TICKS_A_COUNT
        screen = session.arcade.screen
        theme = session.arcade.theme
        # For each field that it is shown on: a pen, the rim round the digit, and the whole box.
        self._badges: list[tuple[Grid, Pen, int, Box]] = []
        for grid in screen.focus:
            rim, box = _badge(grid)
            pen = Pen(screen, max(1, rim), theme.well, theme.accent, rim > 0)
            self._badges.append((grid, pen, rim, box))
            screen.fill(box[0], box[1], box[2], box[3], theme.accent)
        self._show(COUNTS)

    def tick(self) -> None:
        self._ticks -= 1
        if self._ticks % TICKS_A_COUNT:
            return
        if self._ticks:
            self._show(self._ticks // TICKS_A_COUNT)
            return
        arcade = self._session.arcade
        if self._covers_more:
            self._session.game.due_effect = sound.GO
            self._session.leave()
            arcade.go(arcade.scenes.show, self._session, False)
            return
        for grid, _, _, box in self._badges:
            grid.redraw_box(box[0], box[1], box[2], box[3])
        arcade.sound.play(sound.GO)
        if arcade.settings["music"]:
            arcade.sound.resume()
        self._session.countdown = None

    def _show(self, count: int) -> None:
        self._session.arcade.sound.play(sound.COUNT)
        for _, pen, rim, box in self._badges:
            pen.glyph(box[0] + 2 * rim, box[1] + 2 * rim, _ZERO + count)
