"""Three, two, one, over the field, before play starts or goes on."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import PAINTING, belongs_to
from bytecade.text import Pen

belongs_to("show", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.session import Session

COUNTS = 3
TICKS_A_COUNT = 24
_ZERO = 48


class Countdown:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ticks = COUNTS * TICKS_A_COUNT
        screen = session.arcade.screen
        theme = session.arcade.theme
        self._grids = screen.focus
        # For each field that it is shown on: a pen, where the digit goes, and the rim round it.
        self._badges: list[tuple[Pen, int, int, int]] = []
        for grid in self._grids:
            width = grid.columns * grid.tiles.width
            height = grid.rows * grid.tiles.height
            size = min(3 * screen.scale, width // 12, height // 12)
            pen = Pen(screen, max(1, min(size, 4)), theme.well, theme.accent, size > 0)
            x = grid.x + (width - pen.advance) // 2
            rim = min(size, 4)
            self._badges.append((pen, x + rim // 2, grid.y + (height - pen.height) // 2, rim))
        for pen, x, y, rim in self._badges:
            width, height = pen.advance + 3 * rim, pen.height + 4 * rim
            screen.fill(x - 2 * rim, y - 2 * rim, width, height, theme.accent)
        self._show(COUNTS)

    def tick(self) -> None:
        self._ticks -= 1
        if self._ticks % TICKS_A_COUNT:
            return
        if self._ticks:
            self._show(self._ticks // TICKS_A_COUNT)
            return
        for at in range(len(self._badges)):
            pen, x, y, rim = self._badges[at]
            width = pen.advance + 3 * rim
            self._grids[at].redraw_box(x - 2 * rim, y - 2 * rim, width, pen.height + 4 * rim)
        arcade = self._session.arcade
        arcade.sound.play(sound.GO)
        if arcade.settings["music"]:
            arcade.sound.resume()
        self._session.countdown = None

    def _show(self, count: int) -> None:
        self._session.arcade.sound.play(sound.COUNT)
        for pen, x, y, _ in self._badges:
            pen.glyph(x, y, _ZERO + count)
