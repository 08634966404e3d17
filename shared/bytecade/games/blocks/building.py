"""Puts a game on the screen. It is freed before play begins."""

from __future__ import annotations

from bytecade.games.blocks import solo_scenery
from bytecade.games.blocks.scenery import make_scenery
from bytecade.games.blocks.tiles import make_tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.match_view import MatchView
    from bytecade.games.blocks.view import SeatView
    from bytecade.screen import Screen
    from bytecade.themes import Theme


def make_view(game: Blocks, screen: Screen, theme: Theme) -> SeatView | MatchView:
    scenery = make_scenery(game, screen, theme, make_tiles(game, theme))
    if not game.versus:
        return solo_scenery.make_view(scenery)
    from bytecade.games.blocks import match_scenery

    return match_scenery.make_view(scenery)
