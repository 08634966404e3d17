from bytecade import art
from bytecade.dash.game import CELLS


class View:
    def __init__(self, game, grid):
        self.game = game
        self.grid = grid

    def draw(self):
        for cell in range(CELLS):
            tile = 2 if cell == self.game.runner else 1 if cell == self.game.mark else 0
            if self.grid.shown[cell] != tile:
                self.grid.put(cell, tile)
        return 0


def make_view(session, theme):
    screen = session.arcade.screen
    cell = screen.width // CELLS
    tiles = [
        art.block(theme, colour, 0, cell, 1) for colour in (theme.frame, theme.accent, theme.ink)
    ]
    return View(
        session.game, art.flooded_grid(screen, 0, screen.height // 2, CELLS, 1, cell, tiles)
    )
