"""A set of tiles as pictures that can be stamped, mirrored or not."""

from __future__ import annotations

from struct import pack_into, unpack

from bytecade._marks import belongs_to
from bytecade.screen import pixel
from bytecade.stage.canvas import NOTHING

belongs_to("stage")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.grid import Tiles
    from bytecade.screen import Bytes, Picture
    from bytecade.stage.canvas import Canvas

# A look is a picture's number, and these for the ways in which it is mirrored.
ACROSS = 1 << 20
DOWN = 1 << 21
# No pixel has this value, so a stamp that skips it skips nothing.
OPAQUE = -1

# Mirrored pictures are made as they are needed, and each sheet keeps the last few.
_MOST_SPARES = 3


def ink_of(dot: Bytes) -> int:
    """A pixel's two bytes, as a picture in memory has them."""
    ink: int = unpack("H", dot)[0]
    return ink


def flat_colour(pictures: Sequence[Bytes]) -> bytes:
    """The one pixel that they are all made of, for good; or else nothing."""
    dot = bytes(pictures[0][:2])
    flat = dot * (len(pictures[0]) // 2)
    return dot if all(isinstance(data, bytes) and data == flat for data in pictures) else b""


class Sheet:
    def __init__(self, canvas: Canvas, width: int, height: int, margin: int, clear: int) -> None:
        """It has no pictures yet."""
        # A picture's rows must be of even length. A ready-made one covers all of that.
        self.width = width + width % 2 if margin else width
        self._given_width = width
        self.height = height
        self.wide = width + width % 2 + 2 * margin
        high = height + 2 * margin
        self.pixels = canvas.grid.screen.pixels(self.wide, high)
        # What stamping needs: the means, a picture's near and far edges, its clear ink, the cost.
        self.tools = (
            self.pixels.blitter(canvas.grid.tiles.width), margin, margin + self.width,
            margin + height, clear, canvas.cost_of_stamping(self),
        )  # fmt: skip
        # As bytes, which are often its tiles' own. Only the one in use is put in a `Picture`.
        self.pictures: list[Bytes] = []
        self.ready_made = (margin, self.wide, high, self.pictures)
        self.form = f"{2 * self.wide * high}s"
        self.look = NOTHING
        self.picture = self._plain = self.pixels.picture()
        self._copy = self.pixels.blitter(self.wide)
        self._spares: list[Picture] = []
        self._looks: list[int] = []
        self._oldest = 0

    def add_spare(self, is_cramped: bool) -> None:
        """One more sprite may want a mirrored picture, and no frame can make room for it."""
        if len(self._spares) < (1 if is_cramped else _MOST_SPARES):
            self._spares.append(self.pixels.picture())
            self._looks.append(0)

    def load(self, look: int) -> Picture:
        """Make that the `look` that is in `picture`, and return it."""
        self.look = look
        if look >= ACROSS and look in self._looks:
            self.picture = self._spares[self._looks.index(look)]
            return self.picture
        self.picture = source = self._plain
        pack_into(self.form, source, 0, self.pictures[look % ACROSS])
        if look < ACROSS:
            return source
        self._oldest = (self._oldest + 1) % len(self._spares)
        self._looks[self._oldest] = look
        self.picture = spare = self._spares[self._oldest]
        margin, _, high, _ = self.ready_made
        right = self._given_width + 2 * margin
        copy = self._copy
        # All of it, for the sake of the column that makes a width even.
        pack_into(self.form, spare, 0, self.pictures[look % ACROSS])
        if not look & DOWN:
            for x in range(right):
                copy(spare, source, right - 1 - x, 0, x, 0, x + 1, high, skip_source_index=OPAQUE)
        elif not look & ACROSS:
            for y in range(high):
                copy(spare, source, 0, high - 1 - y, 0, y, right, y + 1, skip_source_index=OPAQUE)
        else:
            last = (high - 1) * self.wide + right - 1
            for at in range(last + 1):
                spare[at] = source[last - at]
        return spare


def sheet_of(canvas: Canvas, tiles: Tiles, ground: bytes) -> Sheet:
    """If a grid is all one `ground`, pictures lie on that with a margin, ready to be sent."""
    clear = pixel(tiles.clear)
    # The ground becomes the colour that shows through, so no visible pixel may have it.
    if ground and ground != clear and any(_has(data, ground) for data in tiles.pixels):
        ground = b""
    margin = canvas.grid.screen.scale if ground else 0
    sheet = Sheet(canvas, tiles.width, tiles.height, margin, ink_of(ground or clear))
    if sheet.wide == tiles.width:
        sheet.pictures.extend(tiles.pixels)
        return sheet
    # A pixel at a time, since the garbage from joining rows would leave the heap in crumbs.
    source, onto = sheet.picture, sheet.pixels.picture()
    skipped = ink_of(clear)
    for data in tiles.pixels:
        pack_into(sheet.form, source, 0, data)
        sheet.pixels.wipe(onto, ink_of(ground or clear))
        for row in range(tiles.height):
            start = row * tiles.width
            shift = (row + margin) * sheet.wide + margin - start
            for at in range(start, start + tiles.width):
                if source[at] != skipped:
                    onto[at + shift] = source[at]
        sheet.pictures.append(bytes(onto))
    return sheet


def _has(data: Bytes, dot: bytes) -> bool:
    data = bytes(data)
    at = data.find(dot)
    # At an odd place it is halves of two pixels.
    while at > 0 and at % 2:
        at = data.find(dot, at + 1)
    return at >= 0
