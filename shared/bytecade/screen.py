"""The display: rectangles of pixels sent straight to its controller, and the frame's budget.

Sending is the slowest thing that a game does, so it is rationed. Grids and labels note what has
changed, and `flush` sends as much of that as the frame can afford. The rest waits for the next.
"""

from __future__ import annotations

from struct import pack, pack_into

from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.buffers import ALL, roomy

# Apart from `core`: as one they would have more globals than the collector's stack of 64 holds,
# which makes every collection take twice as long.
belongs_to("kit", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from bytecade.grid import Grid
    from bytecade.stage.overlay import Overlay
    from bytecade.stage.pace import Pace

    Bytes = bytes | bytearray
    Picture = Any
    """A `displayio.Bitmap` on a board, and an array on a computer."""

    class Part(Protocol):
        """Something on the screen that knows what of it has changed."""

        stale: bool

        def send_changes(self) -> None:
            """Send until the budget is spent, and clear `stale` if that was everything."""

        def hide(self) -> None:
            """Let go of whatever only the picture needs."""

    class Blit(Protocol):
        """Copies a box of one picture to `x` and `y` on another, which cuts it off on the right."""

        def __call__(
            self, onto: Picture, source: Picture, x: int, y: int, x1: int, y1: int, x2: int,
            y2: int, /, *, skip_source_index: int,
        ) -> None: ...  # fmt: skip

    class Scroller(Protocol):
        """A display controller that can shift a band of its picture along one axis."""

        is_across: bool

        def start(self, first: int, length: int) -> None: ...

        def shift(self, offset: int) -> None:
            """Show each place in the band what is stored that much further on, wrapping round."""

        def end(self) -> None: ...

    class Pixels(Protocol):
        """Small pictures of one size. Only `line` may reach outside one."""

        def wipe(self, picture: Picture, ink: int, /) -> None:
            """On a board it is seven times as fast as `fill`."""

        def fill(self, picture: Picture, x0: int, y0: int, x1: int, y1: int, ink: int, /) -> None:
            """The right and bottom edges are not included."""

        def line(
            self, picture: Picture, x0: int, y0: int, x1: int, y1: int, ink: int, /
        ) -> None: ...

        def picture(self) -> Picture:
            """A new picture, which `memoryview` and `send` both accept."""

        def blitter(self, wide: int) -> Blit:
            """For copying from these onto pictures that are so `wide`."""


# The MIPI commands that every supported controller shares.
COLUMNS = 0x2A
ROWS = 0x2B
WRITE = 0x2C

# The budget is in tenths of a millisecond on a 120 MHz board. The rest of a frame is the rules'.
US_A_UNIT = 100
FRAME_BUDGET = 100
HALF_BUDGET = FRAME_BUDGET // 2
# The most frames for which one busy part may keep the others waiting.
LATEST = 3
# What it takes to aim the controller at a rectangle, and how many pixels then go in one unit.
SEND_COST = 2
PIXELS_A_UNIT = 150

# The bottom right corner, in pixels, is left free for the meter and the battery warning.
CORNER_WIDTH = 28
CORNER_HEIGHT = 12

# The one large block in the engine. It is taken at boot, before the heap can break up.
STRIP_BYTES = 4096
_STRIP_PIXELS = STRIP_BYTES // 2
_HEIGHT_BITS = 10


def rgb565(colour: int) -> int:
    return colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F


def pixel(colour: int) -> bytes:
    """0xRRGGBB as the display takes it."""
    return pack(">H", rgb565(colour))


def scale_for(width: int, height: int) -> int:
    """Art is drawn for 128 pixels, and doubled where there is room."""
    return 2 if min(width, height) >= 240 else 1


class Screen:
    pixels: Callable[[int, int], Pixels]
    """Given an even width and a height, the means to draw in memory."""
    free_bytes: Callable[[], int]
    """Of the heap, once code that nothing refers to is let go; or -1 where there is no limit."""
    button_name: Callable[[int], str]
    """What is printed on one of the first player's buttons."""

    @cold("boot")
    def __init__(self, width: int, height: int, send: Callable[[int, Picture], None]) -> None:
        self.width = width
        self.height = height
        self.send = send
        self.scale = scale_for(width, height)
        # `send` takes no length, so whoever draws joins pixels here to the exact size. Between
        # scenes it is lent to whatever else needs a large block.
        self.strip = roomy(STRIP_BYTES)
        self.budget = 0
        # In the order in which they are sent, and whether any of them is stale.
        self.parts: list[Part] = []
        self.stale = False
        # Frames in a row that left some of them waiting; and the last that `catch_up` came to.
        self.late = self._turn = 0
        # Draws the sprites and windows, if there are any.
        self.pace: Pace | None = None
        # What `clear` last filled it with; and whether the player wants less shaking.
        self.paper = 0
        self.calm = False
        # Whether sprites and windows must do without what makes them faster, for lack of memory.
        self.is_cramped = False
        # 0 on a computer, which draws every tick.
        self.bus_mhz = 0
        # The first window opens the scroller, if the panel has one.
        self.open_scroller: Callable[[], Scroller | None] | None = None
        self.scroller: Scroller | None = None
        # Each window's, which must see whatever else is drawn.
        self.overlays: list[Overlay] = []
        # Told of each box that is put, while an owner's game draws its first picture.
        self.watcher: Callable[[int, int, int, int], None] | None = None
        # The grids on which the countdown is shown. The first grid puts itself here.
        self.focus: list[Grid] = []
        # The rows that `put` last aimed the controller at, which a line of text shares; or 0.
        self.aimed_rows = 0
        self._span = bytearray(4)
        self._pixel = bytearray(2)

    def flush(self, ticks: int = 0) -> bool:
        """Send what has changed, while the budget lasts. True if some of it has to wait."""
        waits = self.pace is not None and self.pace.draw(ticks)
        if self.stale:
            for part in self.parts:
                if part.stale:
                    if self.budget > 0:
                        part.send_changes()
                    if part.stale:
                        self.late += 1
                        return True
            self.stale = False
            self.late = 0
        return waits

    def catch_up(self) -> None:
        """At the start of a frame, give its budget to the parts that come last, each in turn."""
        self.late = 0
        for _ in self.parts:
            if self.budget < HALF_BUDGET:
                return
            self._turn = (self._turn - 1) % len(self.parts)
            if self.parts[self._turn].stale:
                self.parts[self._turn].send_changes()

    def hide_parts(self) -> None:
        for part in self.parts:
            part.hide()
        self.parts = []
        self.pace = self.watcher = None
        self.overlays = []
        self.focus = []

    def clear(self, paper: int) -> None:
        self.fill(0, 0, self.width, self.height, paper)
        # Only now, or the old picture would be seen to jump.
        if self.scroller:
            self.scroller.end()
        self.paper = paper
        # A window takes this to mean that nothing has been drawn since.
        self.aimed_rows = 0

    def check(self, x: int, y: int, width: int, height: int) -> None:
        """A display controller given a box outside its glass wraps round, or draws nothing."""
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            box = f"{width}x{height} pixels at ({x}, {y})"
            raise ValueError(f"{box} are off the screen, which is {self.width}x{self.height}")

    def put(self, x: int, y: int, width: int, height: int, pixels: Bytes) -> None:
        if self.watcher:
            self.watcher(x, y, width, height)
        for overlay in self.overlays:
            if overlay.put(x, y, width, height, pixels):
                return
        send = self.send
        edges = self._span
        pack_into(">HH", edges, 0, x, x + width - 1)
        send(COLUMNS, edges)
        rows = y << _HEIGHT_BITS | height
        if rows != self.aimed_rows:
            self.aimed_rows = rows
            pack_into(">HH", edges, 0, y, y + height - 1)
            send(ROWS, edges)
        send(WRITE, pixels)
        self.budget -= SEND_COST + width * height // PIXELS_A_UNIT

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width <= 0 or height <= 0:
            return
        self.check(x, y, width, height)
        rows = min(height, _STRIP_PIXELS // width)
        strip = self._run(colour, rows * width)
        last = y + height - rows
        while y < last:
            self.put(x, y, width, rows, strip)
            y += rows
        # The last band may overlap the one before, which saves making a shorter strip.
        self.put(x, last, width, rows, strip)

    def _run(self, colour: int, count: int) -> bytearray:
        """`count` pixels of one colour, made by doubling."""
        strip = self.strip
        one = self._pixel
        pack_into(">H", one, 0, rgb565(colour))
        strip[ALL] = one
        bit = _STRIP_PIXELS
        while bit > count:
            bit >>= 1
        while bit > 1:
            bit >>= 1
            strip.extend(strip)
            if count & bit:
                strip += one
        return strip
