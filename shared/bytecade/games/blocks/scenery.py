"""Builds the view and paints what never changes. It is freed before play begins."""

from __future__ import annotations

from bytecade import art
from bytecade.games.blocks import layout
from bytecade.games.blocks.constants import HOLED_LINES, LINES, NAMES, SECONDS
from bytecade.games.blocks.panel import Panel, Previews
from bytecade.games.blocks.view import SeatView, View
from bytecade.grid import Grid, Tiles
from bytecade.text import Label, Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.player import Player
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_LABEL_LENGTH = 7


def colours(theme: Theme) -> list[int]:
    """For the eleven pieces, then for holed lines."""
    small = [mix(theme.pieces[n], theme.ink, 50) for n in (1, 3, 4, 6)]
    return list(theme.pieces) + small + [mix(theme.dim, theme.well, 25)]


def make_view(game: Blocks, screen: Screen, theme: Theme) -> View:
    scenery = _Scenery(game, screen, theme)
    places = layout.seats(game.options, game.specs, game.home)
    # The screen sends its parts in the order in which they are made, so people come first.
    people = [scenery.seat(n, *place) for n, place in enumerate(places) if place[3] != layout.BARE]
    rivals = [scenery.seat(n, *place) for n, place in enumerate(places) if place[3] == layout.BARE]
    return View(scenery.game, screen, people, rivals)


class _Scenery:
    def __init__(self, game: Blocks, screen: Screen, theme: Theme) -> None:
        self.game = game
        self._options = game.options
        self._screen = screen
        self._theme = theme
        self._unit = screen.scale
        self._tiles: dict[int, list[bytes]] = {}
        self._pens: dict[tuple[int, int, int, bool], Pen] = {}
        self._previews: Previews | None = None

    def seat(self, seat: int, x: int, y: int, cell: int, style: str) -> SeatView:
        player = self.game.players[seat]
        field = player.field
        screen = self._screen
        theme = self._theme
        unit = self._unit
        rows = field.height + (style != layout.BARE)
        width = field.width * cell
        height = field.height * cell
        top = y + (rows - field.height) * cell
        grid = Grid(field.width, rows, upward=True)
        grid.show(screen, Tiles(cell, cell, self._tiles_for(cell)), x, y)
        panel = Panel(screen, self.game, player)
        gauge = 0 if style == layout.PANELS else unit + 1
        if gauge:
            panel.gauge = (x - gauge, top, gauge, cell, theme.danger, theme.paper)
        screen.fill(x - gauge - unit, top, unit, height, theme.frame)
        screen.fill(x + width, top, unit, height, theme.frame)
        screen.fill(x - gauge - unit, top + height, width + gauge + 2 * unit, unit, theme.frame)
        if style == layout.PANELS:
            self._side_panels(panel, player, x - unit, x + width + unit)
        elif style == layout.HEADER:
            self._header(panel, player, x + (width - gauge) // 2, y)
        banner = self._banner(panel, x, top, width, height)
        ghost = self._options["ghost"] and style != layout.BARE
        return SeatView(player, grid, panel, ghost, banner)

    def _tiles_for(self, cell: int) -> list[bytes]:
        """In the order of a cell's values, then `view.GHOST`, `FLASH` and `SKY`."""
        if cell not in self._tiles:
            theme = self._theme
            gap = min(art.auto_gap(self._options["gap"], cell), cell // 2)
            chosen = (
                () if self.game.players[0].rules.COLOURS else self._options["pieces"].split(",")
            )
            blocks: list[bytes] = []
            for n, colour in enumerate(colours(theme)):
                # A small piece that is not dealt gets no tile of its own.
                unused = 7 <= n < len(NAMES) and NAMES[n] not in chosen
                blocks.append(blocks[n - 7] if unused else art.block(theme, colour, n, cell, gap))
            ghost = art.ring(theme, theme.dim, cell, gap)
            extras = [ghost, art.plain(theme.ink, cell), art.plain(theme.paper, cell)]
            self._tiles[cell] = [art.dotted(theme, cell)] + blocks + extras
        return self._tiles[cell]

    def _pen(self, ink: int, large: bool = False, scale: int = 0, paper: int = -1) -> Pen:
        key = (scale or self._unit, ink, self._theme.paper if paper < 0 else paper, large)
        if key not in self._pens:
            self._pens[key] = Pen(self._screen, *key)
        return self._pens[key]

    def _add_previews(self, panel: Panel, cell: int) -> None:
        if self._previews is None:
            shades = colours(self._theme)[: len(NAMES)]
            self._previews = Previews(self._screen, cell, shades, self._theme.paper)
        panel.previews = self._previews

    def _side_panels(self, panel: Panel, player: Player, left: int, right: int) -> None:
        """`left` and `right` are the outer edges of the field's frame."""
        theme = self._theme
        unit = self._unit
        caption = self._pen(theme.dim)
        figures = self._pen(theme.ink, left >= (6 * _LABEL_LENGTH + 4) * unit)
        margin = 3 if left >= 34 * unit else 2
        x = left - _LABEL_LENGTH * figures.advance - margin * unit
        top = y = (self._screen.height - 112 * unit) // 2
        self._add_previews(panel, 4 * unit)
        if player.rules.HOLDS:
            caption.write(x, y, b"HOLD")
            panel.slots.append([x, y + 8 * unit, -1, 0])
            y += 26 * unit
        counts_down = self.game.counts in (LINES, HOLED_LINES)
        for kind in ("score", "level", "lines", "time"):
            name = "TO GO" if kind == "lines" and counts_down else kind.upper()
            caption.write(x, y, name.encode())
            panel.labels.append((kind, Label(figures, x, y + 7 * unit, _LABEL_LENGTH)))
            y += 22 * unit
        x = right + margin * unit
        if self._options["previews"]:
            caption.write(x + 2 * unit, top, b"NEXT")
        for place in range(self._options["previews"]):
            panel.slots.append([x + 2 * unit, top + (8 + 13 * place) * unit, place, 0])
        call = Label(self._pen(theme.accent), x, top + 92 * unit, _LABEL_LENGTH)
        panel.labels.append(("call", call))

    def _header(self, panel: Panel, player: Player, middle: int, bottom: int) -> None:
        """Hold on the left and next on the right, over one figure and a call."""
        theme = self._theme
        unit = self._unit
        x = max(0, middle - layout.HEADER_WIDTH * unit // 2)
        y = bottom - layout.HEADER_HEIGHT * unit
        self._add_previews(panel, 2 * unit)
        if player.rules.HOLDS:
            panel.slots.append([x, y + 13 * unit, -1, 0])
        for place in range(min(2, self._options["previews"])):
            panel.slots.append([x + (17 + 10 * place) * unit, y + 13 * unit, place, 0])
        figure = "lines" if self.game.counts in (LINES, HOLED_LINES) else "score"
        panel.labels.append((figure, Label(self._pen(theme.ink), x, y + unit, 9)))
        call = "call or time" if self.game.counts == SECONDS else "call"
        panel.labels.append((call, Label(self._pen(theme.accent), x, y + 7 * unit, 9)))

    def _banner(self, panel: Panel, x: int, top: int, width: int, height: int) -> list[Label]:
        if not self.game.players[0].rules.COLOURS:
            return []
        scale = min(self._unit + 1, width // 30, height // 16)
        pen = self._pen(self._theme.accent, scale > 0, max(1, scale), self._theme.well)
        letters = 5 if scale else 2
        y = (height - 2 * pen.height - 2) // 2
        panel.banner_box = (x, top + y, width, 2 * pen.height + 2)
        number_x = x + (width - (1 if scale else 2) * pen.advance) // 2
        return [
            Label(pen, x + (width - letters * pen.advance) // 2, top + y, letters),
            Label(pen, number_x, top + y + pen.height + 2, 3 if scale else 2),
        ]
