"""What the kit's workloads play: sprites that all move on every tick. It runs on a board."""

from bytecade import art
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.options import SWITCH, Option
from bytecade.screen import Screen
from bytecade.sprite import Sprite
from bytecade.themes import Theme

BALL = "..oooo.. .oo**oo. oo****oo o******o o******o oo****oo .oo**oo. ..oooo.."
# Neither is of one colour, so that no part of a scroll can be left out.
TILES = ("#-#-#-#- -#-#-#-# " * 4, "33333333 3....... " * 4)
SWAY_TICKS = 4


class Crowd(Game):
    OPTIONS = (
        Option("sprites", "SPRITES", range(65), 8, help="How many."),
        Option("flat", "FLAT", SWITCH, False, help="One colour in place of tiles."),
        Option("heaped", "HEAPED", SWITCH, False, help="Strewn anyhow, so that many overlap."),
        Option("across", "ACROSS", range(4), 0, help="The camera's speed."),
        Option("down", "DOWN", range(4), 0, help="The camera's speed."),
    )

    def start(self, options: Options) -> None:
        self.across, self.down = options["across"], options["down"]
        columns, rows = (40, 30) if self.across or self.down else (15, 13)
        self.world = Grid(columns, rows)
        for at in range(0 if options["flat"] else columns * rows):
            self.world.cells[at] = at // 3 % 2
        count = options["sprites"]
        self.crowd = [Sprite(2 + n % 8 * 14, 2 + n // 8 * 12) for n in range(count)]
        for sprite in self.crowd if options["heaped"] else ():
            sprite.x, sprite.y = 2 + self.chance.below(104), 2 + self.chance.below(88)

    def build(self, screen: Screen, theme: Theme) -> None:
        ground = art.tiles(screen, theme, *(["........ " * 8] if self.options["flat"] else TILES))
        window = (art.WIDTH, art.HEIGHT) if self.across or self.down else None
        self.world.show(screen, ground, window=window)
        ball = art.tiles(screen, theme, BALL)
        for sprite in self.crowd:
            sprite.show(self.world, ball)
        self.label = art.figure(screen, theme, "", 5)

    def tick(self, pads: list[int]) -> None:
        step = 1 if (self.ticks - 1) // SWAY_TICKS % 2 == 0 else -1
        across = step + self.across
        down = step + self.down
        for sprite in self.crowd:
            sprite.x += across
            sprite.y += down
        if self.across or self.down:
            self.world.camera_x += self.across
            self.world.camera_y += self.down

    def draw(self) -> None:
        self.label.number(self.ticks // 30)
