"""Catch the stars. Change anything and save: a running `bytecade play` starts again."""

from bytecade import art, sound
from bytecade.buttons import LEFT, RIGHT
from bytecade.game import Game, Options
from bytecade.screen import Screen
from bytecade.sprite import Sprite
from bytecade.themes import Theme

# A picture is rows of characters. A dot is empty, and o * ! # - and 0 to 6 are colours.
STAR = """
    ...**...
    ...**...
    ********
    .**oo**.
    ..****..
    .**..**.
"""
BASKET = """
    o..............o
    11............11
    1111111111111111
    .11111111111111.
"""


class Template(Game):
    TITLE = "TEMPLATE"
    HELP = "Catch the stars. Drop three and the game is over."
    TUNE = (12, "c4 e4 g4 e4  a4 - g4 .  f4 a4 g4 e4  d4 - - .")

    def start(self, options: Options) -> None:
        """Make everything that the game has to remember."""
        self.basket = Sprite(x=52, y=art.HEIGHT - 6, width=16, height=4)
        self.star = Sprite(x=56, y=0, width=8, height=6)
        self.lives = 3

    def build(self, screen: Screen, theme: Theme) -> None:
        """Put it on the screen. This runs again after every menu."""
        sky = art.backdrop(screen, theme.well)
        self.star.show(sky, art.tiles(screen, theme, STAR))
        self.basket.show(sky, art.tiles(screen, theme, BASKET))
        self.score_label = art.figure(screen, theme, "SCORE", 4)
        self.lives_label = art.figure(screen, theme, "LIVES", 1, right=True)

    def tick(self, pads: list[int]) -> None:
        """Sixty times a second. Make no new lists or strings here: `bytecade check` finds them."""
        if self.held & LEFT:
            self.basket.x = max(0, self.basket.x - 2)
        if self.held & RIGHT:
            self.basket.x = min(art.WIDTH - self.basket.width, self.basket.x + 2)
        self.star.y += min(4, 1 + self.score // 10)
        if self.star.touches(self.basket):
            self.score += 1
            self.play(sound.EAT)
            self.next_star()
        elif self.star.y > art.HEIGHT:
            self.lives -= 1
            self.over = self.lives == 0
            self.play(sound.OVER if self.over else sound.CRASH)
            self.next_star()

    def next_star(self) -> None:
        self.star.x = self.chance.below(art.WIDTH - self.star.width)
        self.star.y = -self.star.height

    def draw(self) -> None:
        """Sprites and grids draw themselves. Labels are told what to say."""
        self.score_label.number(self.score)
        self.lives_label.number(self.lives)
