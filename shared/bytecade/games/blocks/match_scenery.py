"""Builds the view of a match. It is freed before play begins."""

from __future__ import annotations

from bytecade.games.blocks import layout
from bytecade.games.blocks.constants import HOLED_LINES, LINES, SECONDS
from bytecade.games.blocks.match_view import MatchView
from bytecade.games.blocks.panel import HELD, SCORE, TIME, TO_GO
from bytecade.games.blocks.scenery import SIDE_HEIGHT
from bytecade.text import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.scenery import Scenery
    from bytecade.games.blocks.view import SeatView

_FIGURE_LENGTH = 6
_HEADER_LETTERS = 9
_LONGEST_NAME = 3
_COLUMN_PREVIEWS = 4
_HEADER_PREVIEWS = 2


def make_view(scenery: Scenery) -> MatchView:
    game = scenery.game
    places = game.places[1:]
    places.insert(game.home, game.places[0])
    rivals = [seat for seat in range(game.seats) if places[seat][3] >= layout.NAMED]
    people = [seat for seat in range(game.seats) if seat not in rivals]
    # The screen sends its parts in the order in which they are made, so people come first.
    views = {}
    for seat in people + rivals:
        views[seat] = view = scenery.seat(game.players[seat], *places[seat])
        style = places[seat][3]
        if style == layout.COLUMN:
            _column(scenery, view, game.names[seat])
        elif style == layout.HEADER:
            _header(scenery, view, seat)
        else:
            _name(scenery, view, seat, style)
    scenery.screen.focus = [views[seat].grid for seat in people if seat < max(1, game.people)]
    if game.versus:
        game.versus.attacker = None
    in_order = [views[seat] for seat in range(game.seats)]
    return MatchView(game, scenery.screen, scenery.theme, in_order, rivals)


def _figure(scenery: Scenery) -> int:
    return TO_GO if scenery.game.counts in (LINES, HOLED_LINES) else SCORE


def _column(scenery: Scenery, view: SeatView, name: str) -> None:
    theme = scenery.theme
    unit = scenery.screen.scale
    panel = view.panel
    caption = scenery.pen(theme.dim)
    x = view.grid.x + view.grid.columns * view.grid.tiles.width + 3 * unit
    y = (scenery.screen.height - SIDE_HEIGHT * unit) // 2
    scenery.pen(theme.accent, len(name) < 5).write(x, y - 2 * unit, name.encode())
    scenery.add_previews(panel, 4 * unit)
    if view.player.has_hold:
        caption.write(x, y + 9 * unit, b"HOLD")
        panel.slots.append([x, y + 16 * unit, HELD, 0])
    previews = min(_COLUMN_PREVIEWS, scenery.game.options["previews"])
    if previews:
        caption.write(x, y + 29 * unit, b"NEXT")
    for place in range(previews):
        panel.slots.append([x, y + (36 + 11 * place) * unit, place, 0])
    figures = scenery.pen(theme.ink)
    scenery.add_figure(panel, _figure(scenery), figures, x, y + 84 * unit, _FIGURE_LENGTH)
    if scenery.game.counts == SECONDS:
        panel.labels.append((TIME, Label(figures, x, y + 100 * unit, _FIGURE_LENGTH)))


def _header(scenery: Scenery, view: SeatView, seat: int) -> None:
    """A name and a figure, then hold on the left and next on the right."""
    game = scenery.game
    theme = scenery.theme
    unit = scenery.screen.scale
    panel = view.panel
    grid = view.grid
    caption = scenery.pen(theme.dim)
    figures = scenery.pen(theme.ink)
    x = grid.x + (grid.columns * grid.tiles.width - (layout.HEADER_WIDTH + 1) * unit - 1) // 2
    x = max(0, x)
    y = grid.y - layout.HEADER_HEIGHT * unit
    name = game.names[seat]
    if len(name) > _LONGEST_NAME:
        name = name[0] + str(seat + 1)
    scenery.pen(theme.accent).write(x, y + unit, name.encode())
    lead = len(name) + 1
    figure = Label(figures, x + lead * figures.advance, y + unit, _HEADER_LETTERS - lead)
    panel.labels.append((_figure(scenery), figure))
    scenery.add_previews(panel, 2 * unit)
    is_timed = game.counts == SECONDS
    if view.player.has_hold:
        caption.write(x, y + 7 * unit, b"H" if is_timed else b"HOLD")
        panel.slots.append([x, y + 13 * unit, HELD, 0])
    previews = min(_HEADER_PREVIEWS, game.options["previews"])
    if is_timed:
        panel.labels.append((TIME, Label(figures, x + 12 * unit, y + 7 * unit, _FIGURE_LENGTH)))
    elif previews:
        caption.write(x + 20 * unit, y + 7 * unit, b"NEXT")
    for place in range(previews):
        panel.slots.append([x + (19 + 9 * place) * unit, y + 13 * unit, place, 0])


def _name(scenery: Scenery, view: SeatView, seat: int, style: int) -> None:
    grid = view.grid
    unit = scenery.screen.scale
    number = str(seat + 1).encode()
    if style == layout.NUMBERED:
        scenery.pen(scenery.theme.dim, False, 1).write(grid.x - 4, grid.y, number)
        return
    pen = scenery.pen(scenery.theme.dim)
    name = scenery.game.names[seat].encode()
    fits = len(name) * pen.advance <= grid.columns * grid.tiles.width
    pen.write(grid.x, grid.y - layout.NAME_HEIGHT * unit, name if fits else number)
