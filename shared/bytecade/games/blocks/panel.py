"""What is shown around a field: coming pieces, numbers, and the gauge of incoming lines."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.buffers import ALL, roomy
from bytecade.games.blocks.constants import (
    BOX_HEIGHT,
    BOX_WIDTH,
    CALLS,
    COLOUR_MASK,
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
from bytecade.screen import pixel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.player import Player
    from bytecade.screen import Screen
    from bytecade.text import Label


class Previews:
    """Draws a piece small, centred in a box four cells by two, with one send."""

    def __init__(self, screen: Screen, cell: int, colours: list[int], paper: int) -> None:
        """`cell` must be even."""
        gap = 1 if cell > 3 else 0
        self._screen = screen
        self._cell = cell
        self._solid = cell - gap
        self._half = pixel(paper) * (cell // 2)
        self._blank = self._half * 8
        self._runs = [pixel(c) * (cell - gap) + pixel(paper) * gap for c in [paper] + colours]
        self._line = roomy(len(self._blank))

    def draw(self, x: int, y: int, field: Field, card: int) -> None:
        shape = (card & PIECE_MASK) << PIECE_SHIFT
        wide = field.box[shape + BOX_WIDTH]
        high = field.box[shape + BOX_HEIGHT] if card else 0
        cell = self._cell
        strip = self._screen.strip
        line = self._line
        strip[ALL] = b""
        for _ in range((2 - high) * cell // 2):
            strip += self._blank
        for row in range(high):
            mask = field.masks[shape + high - 1 - row]
            line[ALL] = b""
            for _ in range(4 - wide):
                line += self._half
            for column in range(wide):
                line += self._runs[card >> COLOUR_SHIFT & COLOUR_MASK if mask >> column & 1 else 0]
            for _ in range(4 - wide):
                line += self._half
            for n in range(cell):
                strip += line if n < self._solid else self._blank
        for _ in range((2 - high) * cell // 2):
            strip += self._blank
        self._screen.put(x, y, 4 * cell, 2 * cell, strip)


class Panel:
    """`scenery` adds the parts that a seat has room for."""

    def __init__(self, screen: Screen, game: Blocks, player: Player) -> None:
        self._screen = screen
        self._game = game
        self._player = player
        self.previews: Previews | None = None
        # x, y, place in the queue (-1 for the held piece), and the card shown.
        self.slots: list[list[int]] = []
        # What each label shows, and the label.
        self.labels: list[tuple[str, Label]] = []
        # x, y, width, pixels a row, and the colours for lit and unlit.
        self.gauge: tuple[int, int, int, int, int, int] | None = None
        self.banner_box = (0, 0, 0, 0)
        self._gauge_rows = self._call = -1

    def draw(self) -> None:
        """The numbers, or else one preview: each takes a good part of a frame."""
        if self._player.changed & NUMBERS:
            self._draw_numbers()
        else:
            self._draw_queue()

    def _draw_queue(self) -> None:
        player = self._player
        for slot in self.slots:
            card = player.held_card if slot[2] < 0 else player.queue[slot[2]]
            card = 0 if player.blind_seconds and slot[2] >= 0 else card & FACE_MASK
            if card != slot[3] and self.previews is not None:
                slot[3] = card
                self.previews.draw(slot[0], slot[1], player.field, card)
                return
        player.changed &= ~QUEUE

    def _draw_numbers(self) -> None:
        player = self._player
        rows = player.field.height if player.out else min(player.incoming, player.field.height)
        if self.gauge is not None and rows != self._gauge_rows:
            self._gauge_rows = rows
            x, y, width, cell, lit, unlit = self.gauge
            dark = (player.field.height - rows) * cell
            self._screen.fill(x, y, width, dark, unlit)
            self._screen.fill(x, y + dark, width, rows * cell, lit)
        for kind, label in self.labels:
            self._update(kind, label)
        player.changed &= ~NUMBERS

    def _update(self, kind: str, label: Label) -> None:
        player = self._player
        game = self._game
        if kind == "score":
            label.number(player.score)
        elif kind == "level":
            label.number(player.level)
        elif kind == "lines":
            counts_down = game.counts == LINES or game.counts == HOLED_LINES
            label.number(game.to_go(player) if counts_down else player.lines)
        elif kind == "time":
            seconds = game.ticks // TICKS_PER_SECOND
            label.clock(game.goal - seconds if game.counts == SECONDS else seconds)
        elif kind == "call or time" and not player.call:
            self._call = 0
            self._update("time", label)
        elif player.call != self._call:
            self._call = player.call
            label.text(CALLS[player.call])
