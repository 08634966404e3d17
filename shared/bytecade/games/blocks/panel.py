"""What is shown around a field: its walls, the coming pieces and the figures."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.buffers import ALL
from bytecade.games.blocks.constants import (
    BOX_HEIGHT,
    BOX_WIDTH,
    CELLS,
    COLOUR_SHIFT,
    FACE_MASK,
    NUMBERS,
    PIECE_MASK,
    PIECE_SHIFT,
    QUEUE,
    SECONDS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.player import Player
    from bytecade.screen import Screen
    from bytecade.text import Label
    from bytecade.themes import Theme

# What a label can show.
SCORE = 0
LEVEL = 1
LINES_MADE = 2
TO_GO = 3
TIME = 4

# A slot shows the held piece, or else this place in the queue.
HELD = -1
# A slot's entries.
_X = 0
_Y = 1
_PLACE = 2
_SHOWN = 3


class Panel:
    """`scenery` gives it these, with the parts that a seat has room for."""

    screen: Screen
    theme: Theme
    player: Player
    wall_colour: int
    # Boxes, as `Screen.fill` takes them.
    walls: list[tuple[int, int, int, int]]
    slots: list[list[int]]
    labels: list[tuple[int, Label]]
    # To draw a piece small, in a box four cells by two, these are joined: each colour's row of one
    # cell, from paper up; and paper for half a cell, and for the box's width. `line` is room to
    # join them in, and of a cell's rows the first `solid` are not its gap.
    runs: list[bytes]
    half: bytes
    blank: bytes
    line: bytearray
    solid: int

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
            card = player.held_card if place == HELD else player.queue[place]
            card = 0 if player.blind_seconds and place != HELD else card & FACE_MASK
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
            if kind == SCORE:
                label.number(player.score)
            elif kind == LEVEL:
                label.number(player.level)
            elif kind == TIME:
                seconds = game.ticks // TICKS_PER_SECOND
                label.clock(game.goal - seconds if game.counts == SECONDS else seconds)
            else:
                label.number(game.to_go(player) if kind == TO_GO else player.lines)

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
