"""What is shown around a field: its walls, the coming pieces, the figures and the call-outs."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade._marks import cold
from bytecade.buffers import ALL, roomy
from bytecade.games.blocks import layout
from bytecade.games.blocks.constants import (
    BOX_HEIGHT,
    BOX_WIDTH,
    CALLED,
    CELLS,
    COLOUR_SHIFT,
    FACE_MASK,
    HOLED_LINES,
    LINES,
    NUMBERS,
    PIECE_MASK,
    PIECE_SHIFT,
    QUEUE,
    SECONDS,
)
from bytecade.games.blocks.look import LARGE_LETTER, SMALL_LETTER
from bytecade.screen import CORNER_HEIGHT, CORNER_WIDTH, pixel
from bytecade.text import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.look import Look
    from bytecade.games.blocks.player import Player
    from bytecade.grid import Grid
    from bytecade.text import Pen

# What a label can show.
_SCORE = 0
_LEVEL = 1
_LINES_MADE = 2
_TO_GO = 3
_TIME = 4
_CAPTIONS = (b"SCORE", b"LEVEL", b"LINES", b"TO GO", b"TIME")

# A slot shows the held piece, or else this place in the queue.
_HELD = -1
# A slot's entries.
_X = 0
_Y = 1
_PLACE = 2
_SHOWN = 3

# In units of the screen's scale: the height of what is beside a field.
_SIDE_HEIGHT = 112
_FIGURE_LENGTH = 6
_HEADER_LETTERS = 9
_LONGEST_NAME = 3
_COLUMN_PREVIEWS = 4
_HEADER_PREVIEWS = 2
_CALL_LETTERS = 7
_CALL_LINES = 4
# Large letters are worth it only if there is room for this many lines of them.
_LARGE_CALL_LINES = 3


@cold("view")
class Panel:
    @cold("scenery")
    def __init__(self, look: Look, player: Player, grid: Grid, style: int) -> None:
        """With only its walls, until it is laid out."""
        self.screen = look.screen
        self.theme = look.theme
        self.player = player
        self.wall_colour = -1
        self.walls = self._find_walls(grid, style)
        self.slots: list[list[int]] = []
        self.labels: list[tuple[int, Label]] = []
        self.call_lines: list[Label] = []
        # What goes before the figure on a header's first line, which call-outs borrow.
        self.name = b""

    def draw(self) -> None:
        """The walls, the figures, or one preview: each takes a good part of a frame."""
        player = self.player
        if player.changed & NUMBERS:
            colour = self.theme.danger if player.is_in_danger() else self.theme.frame
            if colour != self.wall_colour:
                self.paint_walls(colour)
            else:
                self._draw_figures()
            return
        for slot in self.slots:
            place = slot[_PLACE]
            card = player.held_card if place == _HELD else player.queue[place]
            card = 0 if player.blind_seconds and place != _HELD else card & FACE_MASK
            if card != slot[_SHOWN]:
                slot[_SHOWN] = card
                self._draw_card(slot[_X], slot[_Y], card)
                return
        player.changed &= ~QUEUE

    def paint_walls(self, colour: int) -> None:
        self.wall_colour = colour
        for x, y, width, height in self.walls:
            self.screen.fill(x, y, width, height, colour)

    def _draw_figures(self) -> None:
        player = self.player
        game = player.game
        player.changed &= ~NUMBERS
        for kind, label in self.labels:
            if kind == _TIME:
                seconds = game.ticks // TICKS_PER_SECOND
                label.clock(game.goal - seconds if game.counts == SECONDS else seconds)
                continue
            if kind == _SCORE:
                value = player.score
            elif kind == _LEVEL:
                value = player.level
            else:
                value = game.to_go(player) if kind == _TO_GO else player.lines
            if not self.name:
                label.number(value)
            elif not player.changed & CALLED:
                label.text(self.name, value)

    def _draw_card(self, x: int, y: int, card: int) -> None:
        field = self.player.field
        shape = (card & PIECE_MASK) << PIECE_SHIFT
        colour = card >> COLOUR_SHIFT
        wide = field.box[shape + BOX_WIDTH]
        high = field.box[shape + BOX_HEIGHT] if card else 0
        blank = self.blank
        # Half a cell of two-byte pixels.
        cell = len(self.half)
        line = self.line
        strip = self.screen.strip
        strip[ALL] = b""
        for _ in range((2 - high) * cell // 2):
            strip += blank
        for row in range(high):
            mask = field.masks[shape + high - 1 - row]
            line[ALL] = b""
            for _ in range(CELLS - wide):
                line += self.half
            for column in range(wide):
                line += self.runs[colour if mask >> column & 1 else 0]
            for _ in range(CELLS - wide):
                line += self.half
            for n in range(cell):
                strip += line if n < self.solid else blank
        for _ in range((2 - high) * cell // 2):
            strip += blank
        self.screen.put(x, y, CELLS * cell, 2 * cell, strip)

    def _find_walls(self, grid: Grid, style: int) -> list[tuple[int, int, int, int]]:
        """Boxes, as `Screen.fill` takes them."""
        unit = self.screen.scale
        cell = grid.tiles.height
        height = self.player.field.height * cell
        floor = grid.y + grid.rows * cell
        top = floor - height
        left = grid.x - unit - (0 if style == layout.PANELS else unit + 1)
        right = grid.x + grid.columns * cell
        gap = 6 * unit if style == layout.NUMBERED else 0
        return [
            (left, top + gap, unit, height - gap),
            (right, top, unit, height),
            (left, floor, right + unit - left, unit),
        ]

    @cold("scenery")
    def lay_out_sides(self, look: Look, grid: Grid) -> None:
        """Hold and the figures on the left, and the queue and call-outs on the right."""
        unit = look.screen.scale
        caption = look.pen(look.theme.dim)
        room = grid.x // unit - 1
        is_roomy = room >= 7 * LARGE_LETTER + 6
        figures = look.pen(look.theme.ink, is_roomy)
        length = 7 if room >= 7 * SMALL_LETTER + 8 else 6
        x = grid.x - 4 * unit - length * figures.advance
        top = y = (look.screen.height - _SIDE_HEIGHT * unit) // 2
        cell = 6 if is_roomy else 4
        self._add_previews(look, cell * unit)
        if self.player.has_hold:
            caption.write(x, y, b"HOLD")
            self.slots.append([x, y + 8 * unit, _HELD, 0])
            y += 26 * unit
        lines = _TO_GO if look.game.counts in (LINES, HOLED_LINES) else _LINES_MADE
        for kind in (_SCORE, _LEVEL, lines, _TIME):
            caption.write(x, y, _CAPTIONS[kind])
            self.labels.append((kind, Label(figures, x, y + 7 * unit, length)))
            y += 22 * unit
        x = grid.x + grid.columns * grid.tiles.width + 7 * unit
        previews = look.game.options["previews"]
        if previews:
            caption.write(x, top, b"NEXT")
        for place in range(previews):
            self.slots.append([x, top + (8 + (2 * cell + 3) * place) * unit, place, 0])
        y = top + (8 + (2 * cell + 3) * previews) * unit
        below = look.screen.height - CORNER_HEIGHT - y
        is_large = is_roomy and below >= (9 * _LARGE_CALL_LINES - 2) * unit
        pen = look.pen(look.theme.accent, is_large)
        x = min(x, look.screen.width - _CALL_LETTERS * pen.advance)
        self._add_call_lines(pen, x, y, _CALL_LETTERS)

    @cold("match_scenery")
    def lay_out_column(self, look: Look, grid: Grid, name: str) -> None:
        theme = look.theme
        unit = look.screen.scale
        caption = look.pen(theme.dim)
        x = grid.x + grid.columns * grid.tiles.width + 3 * unit
        y = (look.screen.height - _SIDE_HEIGHT * unit) // 2
        look.pen(theme.accent, len(name) < 5).write(x, y - 2 * unit, name.encode())
        self._add_previews(look, 4 * unit)
        if self.player.has_hold:
            caption.write(x, y + 9 * unit, b"HOLD")
            self.slots.append([x, y + 16 * unit, _HELD, 0])
        previews = min(_COLUMN_PREVIEWS, look.game.options["previews"])
        if previews:
            caption.write(x, y + 29 * unit, b"NEXT")
        for place in range(previews):
            self.slots.append([x, y + (36 + 10 * place) * unit, place, 0])
        figures = look.pen(theme.ink)
        kind = _match_figure(look)
        caption.write(x, y + 78 * unit, _CAPTIONS[kind])
        self.labels.append((kind, Label(figures, x, y + 85 * unit, _FIGURE_LENGTH)))
        y += 93 * unit
        if look.game.counts == SECONDS:
            self.labels.append((_TIME, Label(figures, x, y, _FIGURE_LENGTH)))
            y += 8 * unit
        self._add_call_lines(look.pen(theme.accent), x, y, _FIGURE_LENGTH)

    @cold("match_scenery")
    def lay_out_header(self, look: Look, grid: Grid, seat: int) -> None:
        """A name and a figure, then hold on the left and next on the right."""
        game = look.game
        theme = look.theme
        unit = look.screen.scale
        caption = look.pen(theme.dim)
        figures = look.pen(theme.ink)
        x = grid.x + (grid.columns * grid.tiles.width - (layout.HEADER_WIDTH + 1) * unit - 1) // 2
        x = max(0, x)
        y = grid.y - layout.HEADER_HEIGHT * unit
        name = game.names[seat]
        if len(name) > _LONGEST_NAME:
            name = name[0] + str(seat + 1)
        self.name = name.encode() + b" "
        line = Label(look.pen(theme.accent), x, y + unit, _HEADER_LETTERS)
        self.labels.append((_match_figure(look), line))
        self.call_lines.append(line)
        self._add_previews(look, 2 * unit)
        is_timed = game.counts == SECONDS
        if self.player.has_hold:
            caption.write(x, y + 7 * unit, b"H" if is_timed else b"HOLD")
            self.slots.append([x, y + 13 * unit, _HELD, 0])
        previews = min(_HEADER_PREVIEWS, game.options["previews"])
        if is_timed:
            self.labels.append((_TIME, Label(figures, x + 12 * unit, y + 7 * unit, _FIGURE_LENGTH)))
        elif previews:
            caption.write(x + 20 * unit, y + 7 * unit, b"NEXT")
        for place in range(previews):
            self.slots.append([x + (19 + 9 * place) * unit, y + 13 * unit, place, 0])

    def _add_call_lines(self, pen: Pen, x: int, y: int, letters: int) -> None:
        """As many as fit from there down."""
        screen = self.screen
        floor = screen.height
        if x + letters * pen.advance > screen.width - CORNER_WIDTH:
            floor -= CORNER_HEIGHT
        while y + pen.height <= floor and len(self.call_lines) < _CALL_LINES:
            self.call_lines.append(Label(pen, x, y, letters))
            y += pen.height + 2 * screen.scale

    def _add_previews(self, look: Look, cell: int) -> None:
        """Makes what `_draw_card` joins into a box of four cells by two. `cell` must be even."""
        # Of a cell's rows, these are not its gap.
        self.solid = cell - (cell > 3)
        self.runs = look.runs(cell, self.solid)
        # Paper for half a cell, and for the box's width; and room to join a row in.
        self.half = pixel(self.theme.paper) * (cell // 2)
        self.blank = pixel(self.theme.paper) * (cell * CELLS)
        self.line = roomy(len(self.blank))


def _match_figure(look: Look) -> int:
    return _TO_GO if look.game.counts in (LINES, HOLED_LINES) else _SCORE
