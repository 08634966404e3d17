"""Snake's tiles, and the figures above its field. The field is a grid, which draws itself."""

from __future__ import annotations

from bytecade import art
from bytecade._marks import belongs_to, cold
from bytecade.buttons import DOWN, LEFT, RIGHT, UP
from bytecade.games.snake.field import CRASH_TICKS, HEADINGS, READY_TICKS, REVERSED, VERTICAL, WAYS
from bytecade.games.snake.options import HEADER_UNITS, largest_cell
from bytecade.grid import Tiles
from bytecade.screen import CORNER_HEIGHT, pixel
from bytecade.text import Label, Pen
from bytecade.themes import mix

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_MOUSE_CELLS_A_FRAME = 6
_MARGIN = 3
# Each faces right, and the largest that fits is stretched to the cell. `o` is fur and `p` pink;
# `s` is skin, `e` an eye. They are bytes, since a board searches all its names for each letter
# taken from a string.
_MICE = (
    (b"....p...", b"..oopp..", b".ooooeo.", b"pooooooo",
     b"pooooooo", b".ooooeo.", b"..oopp..", b"....p..."),
    (b"...p..", b".oope.", b"pooooo", b"pooooo", b".oope.", b"...p.."),
    (b"..p.", b"oooo", b"oooo", b"..p."),
    (b".p.", b"ooo", b".p."),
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


class View:
    @cold("scenery")
    def __init__(self, game: Snake, screen: Screen, theme: Theme) -> None:
        self._game = game
        self._wreck_frames = 0
        options = game.options
        unit = screen.scale
        cell = options["cell"]
        if cell == "auto":
            cell = largest_cell(options, game.specs)
        gap = min((cell + 2) // 8 if options["gap"] == "auto" else options["gap"], (cell - 1) // 2)
        header = HEADER_UNITS * unit
        y = header + (screen.height - header - CORNER_HEIGHT - game.height * cell) // 2
        x = (screen.width - game.width * cell) // 2
        if theme not in game.art:
            game.art = {theme: Tiles(cell, cell, _tiles(theme, cell, gap))}
        game.field.show(screen, game.art[theme], x, y)

        y -= 9 * unit
        left = max(_MARGIN * unit, min(x, screen.width // 2 - 58 * unit) + unit)
        right = screen.width - left
        caption = Pen(screen, unit, theme.dim, theme.paper, False)
        figures = Pen(screen, unit, theme.ink, theme.paper, True)
        first, second = (b"SCORE", b"MICE") if game.is_pocket else (b"MICE", b"BEST")
        digits = 3 if game.is_pocket else 4
        other = right - digits * figures.advance
        caption.write(left, y + 2 * unit, first)
        caption.write(other - 18 * unit, y + 2 * unit, second)
        call = Pen(screen, unit, theme.accent, theme.paper, False)
        self._score = Label(figures, left + len(first) * caption.advance + 2 * unit, y, 4)
        self._other = Label(figures, other, y, digits)
        x = screen.width // 2 - (7 if game.is_pocket else 10) * unit
        self._call = Label(call, x, y + 2 * unit, 5)

    def draw(self) -> bool:
        game = self._game
        # Mice and words can wait, so that a step's frame has only the snake's step.
        if game.field.stale and not (game.pause_ticks > READY_TICKS or game.over):
            return True
        if game.unshown:
            game.show_mice(_MOUSE_CELLS_A_FRAME)
            return True
        self._score.number(game.score)
        self._other.number(game.score // game.pay if game.is_pocket else game.best)
        if game.length == game.room:
            self._call.text(b"WON!")
        elif game.over or game.pause_ticks > READY_TICKS:
            self._call.text(b"CRASH")
            # The rules have stopped, so the view carries the wreck on.
            if game.over and self._wreck_frames < CRASH_TICKS and not game.options["calm"]:
                self._wreck_frames += 1
                game.show_wreck(self._wreck_frames)
                return True
        else:
            self._call.text(b"READY" if game.pause_ticks else b"")
        return False


def _tiles(theme: Theme, cell: int, gap: int) -> list[bytes | bytearray]:
    """In the order of the cell values in `field`."""
    skin = theme.pieces[4]
    colours = {".": theme.well, "o": theme.ink, "p": theme.pieces[0], "s": skin}
    colours["x"] = theme.danger
    colours["d"] = mix(skin, theme.well, 35)
    colours["e"] = theme.well if cell > 5 else mix(skin, theme.well, 60)
    inks = {ord(mark): pixel(colour) for mark, colour in colours.items()}
    # Most rows come many times in a picture and its turns.
    made: dict[bytes, bytes] = {}

    def tile(rows: list[bytes]) -> bytearray:
        for row in rows:
            if row not in made:
                made[row] = b"".join([inks[mark] for mark in row])
        # Bytes have a zero after them, which would often take one more block of the heap.
        return bytearray(b"".join([made[row] for row in rows]))

    def turns(picture: list[bytes]) -> list[bytearray]:
        made.clear()
        return [tile(_turned(picture, heading)) for heading in range(WAYS)]

    tiles: list[bytes | bytearray] = [art.plain(theme.well, cell)]
    tiles.append(art.block(theme, theme.frame, 0, cell, 0))
    tiles += turns(_stretched(_MICE, cell)) + turns(_stretched(_HEADS, cell))
    tiles += [tile(_wreck(cell))] * WAYS + turns(_tail(cell, gap))
    # A snake never turns straight back, so those four cell values need no tile of their own.
    bodies = dict.fromkeys(HEADINGS, tiles[0])
    for came in range(WAYS):
        for goes in HEADINGS:
            sides = HEADINGS[came ^ REVERSED] | goes
            if sides not in bodies:
                bodies[sides] = tile(_body(cell, gap, sides))
            tiles.append(bodies[sides])
    return tiles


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
