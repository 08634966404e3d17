"""The tiles and pens that a view is made with. Its seats share them."""

from __future__ import annotations

from bytecade import art
from bytecade._marks import cold
from bytecade.games.blocks.constants import PIECES, USUAL_PIECES
from bytecade.grid import Tiles
from bytecade.screen import pixel
from bytecade.text import Pen
from bytecade.themes import mix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# In units of the screen's scale: a letter of each font.
SMALL_LETTER = 4
LARGE_LETTER = 6

# The usual piece of whose colour each small one has a paler shade.
_PALER = (1, 3, 4, 6)


@cold("scenery")
class Look:
    """Nothing keeps this once the view is made."""

    def __init__(self, game: Blocks, screen: Screen, theme: Theme) -> None:
        self.game = game
        self.screen = screen
        self.theme = theme
        self._colours = self._choose_colours()
        # By the size of a cell.
        self.tiles: dict[int, Tiles] = {}
        # Not a comprehension, which would be one more call on a stack that is nearly full.
        for cell in {place[2] for place in game.places}:
            self.tiles[cell] = self._make_tiles(cell)
        self._pens: dict[tuple[int, int, int, bool], Pen] = {}
        self._runs: list[bytes] = []

    def pen(self, ink: int, large: bool = False, scale: int = 0, paper: int = -1) -> Pen:
        key = (scale or self.screen.scale, ink, self.theme.paper if paper < 0 else paper, large)
        if key not in self._pens:
            self._pens[key] = Pen(self.screen, *key)
        return self._pens[key]

    def runs(self, cell: int, solid: int) -> list[bytes]:
        """A row of a preview's cell in each colour, from paper up. Every seat's are of one size."""
        runs = self._runs
        if not runs:
            paper = pixel(self.theme.paper)
            gap = paper * (cell - solid)
            runs.append(paper * cell)
            for colour in self._colours[:PIECES]:
                runs.append(runs[-USUAL_PIECES] if colour is None else pixel(colour) * solid + gap)
        return runs

    def _choose_colours(self) -> list[int | None]:
        """Of the eleven pieces, then of holed lines.

        A small piece that is not dealt has none. It shares another's pictures, to save memory.
        """
        theme = self.theme
        rules = self.game.players[0].rules
        colours: list[int | None] = list(theme.pieces[:USUAL_PIECES])
        for piece, usual in enumerate(_PALER, USUAL_PIECES):
            is_seen = piece in rules.pieces and not rules.COLOURS
            colours.append(mix(theme.pieces[usual], theme.ink, 50) if is_seen else None)
        return colours + [mix(theme.dim, theme.well, 25)]

    def _make_tiles(self, cell: int) -> Tiles:
        """In the order of a cell's values, then GHOST, FLASH, TRAIL and SKY."""
        theme = self.theme
        gap = min(art.auto_gap(self.game.options["gap"], cell), cell // 2)
        pictures = [art.dotted(theme, cell)]
        for n, colour in enumerate(self._colours):
            if colour is None:
                pictures.append(pictures[-USUAL_PIECES])
            else:
                pictures.append(art.block(theme, colour, n, cell, gap))
        streak = pixel(mix(theme.well, theme.ink, 28)) * (cell - 1) + pixel(theme.well)
        pictures += [art.ring(theme, theme.dim, cell, gap), art.plain(theme.ink, cell)]
        return Tiles(cell, cell, pictures + [streak * cell, art.plain(theme.paper, cell)])
