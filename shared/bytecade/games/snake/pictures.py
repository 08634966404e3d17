"""Snake's tiles, drawn for a cell of any size."""

from __future__ import annotations

from bytecade import art
from bytecade._marks import belongs_to
from bytecade.buttons import DOWN, LEFT, RIGHT, UP
from bytecade.games.snake.field import HEADINGS, REVERSED, VERTICAL, WAYS
from bytecade.grid import Tiles
from bytecade.screen import pixel
from bytecade.themes import mix

belongs_to("scenery")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.themes import Theme

# Which of the theme's piece colours the first snake has. The second has the one before.
FIRST_SKIN = 4
# Mice, their tails, the cheese and the wreck; and a snake's heads, tails and six bodies.
_SHARED_PICTURES = 2 * WAYS + 2
_OWN_PICTURES = 2 * WAYS + 6
# Each faces right, and the largest that fits is stretched to the cell. `o` is fur and `p` pink;
# `s` is skin, `e` an eye, `c` cheese. They are bytes, since a board searches all its names for each
# letter taken from a string.
_MICE = (
    (b"....p...", b"..oopp..", b".ooooeo.", b"oooooooo",
     b"oooooooo", b".ooooeo.", b"..oopp..", b"....p..."),
    (b"...pp.", b"oooop.", b"oooooo", b"oooooo", b"oooop.", b"...pp."),
    (b"oop.", b"oooo", b"oooo", b"oop."),
    (b"op.", b"ooo", b"op."),
    (b"oo", b"oo"),
)  # fmt: skip
_HEADS = (
    (b".sssss..", b"ssseess.", b"ssseesss", b"ssssssss",
     b"ssssssss", b"ssseesss", b"ssseess.", b".sssss.."),
    (b"sssss.", b"sssess", b"ssssss", b"ssssss", b"sssess", b"sssss."),
    (b"sse.", b"ssss", b"ssss", b"sse."),
    (b"se.", b"sss", b"se."),
    (b"se", b"se"),
)  # fmt: skip
_MOUSE_TAILS = (
    (
        b"........",
        b"........",
        b"..p.....",
        b"..p...pp",
        b"...ppppp",
        b"........",
        b"........",
        b"........",
    ),
    (b"......", b"......", b"p...po", b".ppp.o", b"......", b"......"),
    (b"....", b"p..o", b".ppo", b"...."),
    (b"...", b"ppp", b"..."),
    (b"..", b"pp"),
)
_CHEESES = (
    (b".....cc.", b"...ccccc", b".cccccec", b"cccccccc",
     b"ceccccec", b"cccecccc", b"cccccecc", b"cccccccc"),
    (b"..cc", b"cccc", b"cecc", b"cccc"),
    (b".c", b"cc"),
)  # fmt: skip


def make_tiles(theme: Theme, cell: int, gap: int, snakes: int) -> Tiles:
    """In the order of the cell values in `field`; and then the mice's tails, last heading first."""
    # All at once. Made one by one among the garbage of drawing them, they would be strewn over the
    # whole heap, and leave no gap in which to open a file.
    blanks = [bytearray(2 * cell * cell) for _ in range(_SHARED_PICTURES + snakes * _OWN_PICTURES)]
    colours = {".": theme.well, "o": theme.ink, "p": theme.pieces[0], "c": theme.accent}
    colours["x"] = theme.danger
    colours["e"] = theme.well
    inks = {ord(mark): pixel(colour) for mark, colour in colours.items()}
    # Most rows come many times in a picture and its turns.
    made: dict[bytes, bytes] = {}

    def tile(rows: list[bytes]) -> bytearray:
        for row in rows:
            if row not in made:
                made[row] = b"".join([inks[mark] for mark in row])
        pixels = blanks.pop()
        pixels[:] = b"".join([made[row] for row in rows])
        return pixels

    def turns(picture: list[bytes]) -> list[bytearray]:
        made.clear()
        return [tile(_turned(picture, heading)) for heading in range(WAYS)]

    tiles: list[bytes | bytearray] = [art.plain(theme.well, cell)]
    tiles.append(art.block(theme, theme.frame, 0, cell, 0))
    tiles += turns(_stretched(_MICE, cell)) + [tile(_stretched(_CHEESES, cell))]
    wreck = tile(_wreck(cell))
    for seat in range(snakes):
        skin = theme.pieces[FIRST_SKIN - seat]
        inks[ord("s")] = pixel(skin)
        # The second has pale spots, which tell it from the first without colour.
        inks[ord("d")] = pixel(theme.ink if seat else mix(skin, theme.well, 35))
        inks[ord("e")] = pixel(theme.well if cell > 5 else mix(skin, theme.well, 60))
        tiles += turns(_stretched(_HEADS, cell)) + [wreck] * WAYS + turns(_tail(cell, gap))
        # A snake never turns straight back, so those four cell values need no tile of their own.
        bodies = dict.fromkeys(HEADINGS, tiles[0])
        for came in range(WAYS):
            for goes in HEADINGS:
                sides = HEADINGS[came ^ REVERSED] | goes
                if sides not in bodies:
                    bodies[sides] = tile(_body(cell, gap, sides))
                tiles.append(bodies[sides])
    tiles += reversed(turns(_stretched(_MOUSE_TAILS, cell)))
    return Tiles(cell, cell, tiles)


def _turned(rows: list[bytes], heading: int) -> list[bytes]:
    """A picture that faces right, made to face `heading`."""
    if heading & VERTICAL:
        rows = [bytes(column) for column in zip(*rows)]
        return rows if HEADINGS[heading] == DOWN else list(reversed(rows))
    return rows if not heading else [bytes(reversed(list(row))) for row in rows]


def _stretched(pictures: tuple[tuple[bytes, ...], ...], cell: int) -> list[bytes]:
    picture = next(picture for picture in pictures if len(picture) <= cell)
    places = [(2 * n + 1) * len(picture) // (2 * cell) for n in range(cell)]
    return [bytes([picture[y][x] for x in places]) for y in places]


def _body(cell: int, gap: int, sides: int) -> list[bytes]:
    """A square with an arm to each side in `sides`, which are named as the arrows are."""
    core = cell - 2 * gap
    left, right, up, down = (b"s" if sides & side else b"." for side in (LEFT, RIGHT, UP, DOWN))
    middle = left * gap + b"s" * core + right * gap
    arms = [b"." * gap + mark * core + b"." * gap for mark in (up, down)]
    rows = [arms[0]] * gap + [middle] * core + [arms[1]] * gap
    if core > 1:
        spot = 2 - cell % 2 if core > 2 else 0
        edge = (cell - spot) // 2
        for y in range(edge, edge + spot):
            rows[y] = rows[y][:edge] + b"d" * spot + rows[y][edge + spot :]
    return rows


def _tail(cell: int, gap: int) -> list[bytes]:
    cuts = [cell if not gap <= y < cell - gap else abs(2 * y + 1 - cell) for y in range(cell)]
    return [b"." * min(cut, cell) + b"s" * (cell - cut) for cut in cuts]


def _wreck(cell: int) -> list[bytes]:
    """A crashed head is crossed out, and so is the same whichever way it faces."""
    rows = [bytearray(b"x" * cell) for _ in range(cell)]
    for at in range(1, cell - 1 if cell > 4 else 0):
        rows[at][at] = rows[at][cell - 1 - at] = ord("e")
    return [bytes(row) for row in rows]
