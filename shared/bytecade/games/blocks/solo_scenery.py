"""Builds the view of a game with one seat. It is freed before play begins."""

from __future__ import annotations

from bytecade.games.blocks.constants import HOLED_LINES, LINES
from bytecade.games.blocks.panel import HELD, LEVEL, LINES_MADE, SCORE, TIME, TO_GO
from bytecade.games.blocks.scenery import LARGE_LETTER, SIDE_HEIGHT, SMALL_LETTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.scenery import Scenery
    from bytecade.games.blocks.view import SeatView


def make_view(scenery: Scenery) -> SeatView:
    view = scenery.seat(scenery.game.players[0], *scenery.game.places[0])
    unit = scenery.screen.scale
    panel = view.panel
    grid = view.grid
    caption = scenery.pen(scenery.theme.dim)
    room = grid.x // unit - 1
    is_roomy = room >= 7 * LARGE_LETTER + 6
    figures = scenery.pen(scenery.theme.ink, is_roomy)
    length = 7 if room >= 7 * SMALL_LETTER + 8 else 6
    x = grid.x - 4 * unit - length * figures.advance
    top = y = (scenery.screen.height - SIDE_HEIGHT * unit) // 2
    cell = 6 if is_roomy else 4
    scenery.add_previews(panel, cell * unit)
    if view.player.has_hold:
        caption.write(x, y, b"HOLD")
        panel.slots.append([x, y + 8 * unit, HELD, 0])
        y += 26 * unit
    lines = TO_GO if scenery.game.counts in (LINES, HOLED_LINES) else LINES_MADE
    for kind in (SCORE, LEVEL, lines, TIME):
        scenery.add_figure(panel, kind, figures, x, y, length)
        y += 22 * unit
    x = grid.x + grid.columns * grid.tiles.width + 7 * unit
    previews = scenery.game.options["previews"]
    if previews:
        caption.write(x, top, b"NEXT")
    for place in range(previews):
        panel.slots.append([x, top + (8 + (2 * cell + 4) * place) * unit, place, 0])
    return view
