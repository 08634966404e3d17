"""Draws Snake's tiles and builds its view. It is freed before play begins."""

from __future__ import annotations

from bytecade import art
from bytecade.buttons import DOWN, LEFT, RIGHT, UP
from bytecade.games.snake.constants import HEADINGS, REVERSED, VERTICAL, WAYS
from bytecade.games.snake.options import HEADER_UNITS, largest_cell
from bytecade.games.snake.view import View
from bytecade.grid import Tiles
from bytecade.screen import CORNER_HEIGHT, pixel
from bytecade.text import Label, Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_MARGIN = 3
# Each faces right, and the largest that fits is stretched to the cell. `o` is fur and `p` pink;
# `s` is skin, `e` an eye.
_MICE = (
    ("....p...", "..oopp..", ".ooooeo.", "pooooooo",
     "pooooooo", ".ooooeo.", "..oopp..", "....p..."),
    ("...p..", ".oope.", "pooooo", "pooooo", ".oope.", "...p.."),
    ("..p.", "oooo", "oooo", "..p."),
    (".p.", "ooo", ".p."),
    ("oo", "oo"),
)  # fmt: skip
_HEADS = (
    (".sssss..", "ssseess.", "ssseesss", "ssssssss",
     "ssssssss", "ssseesss", "ssseess.", ".sssss.."),
    ("sssss.", "sssess", "ssssss", "ssssss", "sssess", "sssss."),
    ("sse.", "ssss", "ssss", "sse."),
    ("se.", "sss", "se."),
    ("se", "se"),
)  # fmt: skip


def _turned(rows: list[str], heading: int) -> list[str]:
    """A picture that faces right, made to face `heading`."""
    if heading & VERTICAL:
        rows = ["".join([row[x] for row in rows]) for x in range(len(rows))]
        return rows if HEADINGS[heading] == DOWN else list(reversed(rows))
    return rows if not heading else ["".join(reversed(list(row))) for row in rows]


def _stretched(pictures: tuple[tuple[str, ...], ...], cell: int) -> list[str]:
    picture = next(picture for picture in pictures if len(picture) <= cell)
    places = [(2 * n + 1) * len(picture) // (2 * cell) for n in range(cell)]
    return ["".join([picture[y][x] for x in places]) for y in places]


def _body(cell: int, gap: int, sides: int) -> list[str]:
    """A square with an arm to each side in `sides`, which are named as the arrows are."""
    core = cell - 2 * gap
    left, right, up, down = ("s" if sides & side else "." for side in (LEFT, RIGHT, UP, DOWN))
    middle = left * gap + "s" * core + right * gap
    arms = ["." * gap + mark * core + "." * gap for mark in (up, down)]
    rows = [arms[0]] * gap + [middle] * core + [arms[1]] * gap
    if core > 1:
        spot = 2 - cell % 2 if core > 2 else 0
        edge = (cell - spot) // 2
        for y in range(edge, edge + spot):
            rows[y] = rows[y][:edge] + "d" * spot + rows[y][edge + spot :]
    return rows


def _tail(cell: int, gap: int) -> list[str]:
    cuts = [cell if not gap <= y < cell - gap else abs(2 * y + 1 - cell) for y in range(cell)]
    return ["." * min(cut, cell) + "s" * (cell - cut) for cut in cuts]


def _tiles(theme: Theme, cell: int, gap: int) -> list[bytes]:
    """In the order of the cell values in `constants`."""
    skin = theme.pieces[4]
    colours = {".": theme.well, "o": theme.ink, "p": theme.pieces[0], "s": skin}
    colours["d"] = mix(skin, theme.well, 35)
    colours["e"] = theme.well if cell > 5 else mix(skin, theme.well, 60)
    inks = {mark: pixel(colour) for mark, colour in colours.items()}
    made: dict[str, bytes] = {}

    def tile(rows: list[str]) -> bytes:
        marks = "".join(rows)
        if marks not in made:
            made[marks] = b"".join([inks[mark] for mark in marks])
        return made[marks]

    head = _stretched(_HEADS, cell)
    inks["x"] = pixel(theme.danger)
    crashed = [row.replace("s", "x") for row in head]
    tiles = [art.plain(theme.well, cell), art.block(theme, theme.frame, 0, cell, 0)]
    for picture in (_stretched(_MICE, cell), head, crashed, _tail(cell, gap)):
        tiles += [tile(_turned(picture, heading)) for heading in range(WAYS)]
    for came in range(WAYS):
        tiles += [tile(_body(cell, gap, HEADINGS[came ^ REVERSED] | goes)) for goes in HEADINGS]
    return tiles


def make_view(game: Snake, screen: Screen, theme: Theme) -> View:
    options = game.options
    unit = screen.scale
    cell = options["cell"]
    if cell == "auto":
        cell = largest_cell(options, game.specs)
    gap = min((cell + 2) // 8 if options["gap"] == "auto" else options["gap"], (cell - 1) // 2)
    header = HEADER_UNITS * unit
    y = header + (screen.height - header - CORNER_HEIGHT - game.height * cell) // 2
    x = (screen.width - game.width * cell) // 2
    game.field.show(screen, Tiles(cell, cell, _tiles(theme, cell, gap)), x, y)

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
    return View(
        game,
        Label(figures, left + len(first) * caption.advance + 2 * unit, y, 4),
        Label(figures, other, y, digits),
        Label(call, screen.width // 2 - (7 if game.is_pocket else 10) * unit, y + 2 * unit, 5),
    )
