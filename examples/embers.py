"""Embers: lightning keeps striking the forest. A game on a grid, built in docs/tutorial.md."""

from bytecade import art, sound
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.screen import Screen
from bytecade.themes import Theme

COLUMNS, ROWS = 15, 13
POND_X, POND_Y = 7, 6
TREE, ASH, POND, DRY_RANGER, RANGER, SPARK, FLAME, BLAZE = range(8)
TILES = (
    "...4.... ..444... ..444... .44444.. .44444.. ...#.... ...#.... ........",
    "........ ........ ........ ........ ........ ...#.... .####... ........",
    ".333333. 33333333 3oo33333 33333333 3333oo33 33333333 33333333 .333333.",
    "..!!!!.. .!!!!!!. ..oooo.. ..oooo.. .------. o.----.o ..-..-.. .--..--.",
    "..!!!!.. .!!!!!!. ..oooo.. ..oooo.. .333333. o.3333.o ..3..3.. .33..33.",
    "...*.... ..***... ..*o*... .4***4.. .44444.. ...#.... ...#.... ........",
    "....5... ..555... .55*55.. .5***5.. .5*o*5.. ..***... ...#.... ........",
    ".!..!.!. .!!!!!!. !!!55!!! !!5**5!! !5*oo*5! !5*oo*5! .!5**5!. ...#....",
)
TANK, SPLASH_COST = 12, 3
MOST_LOST = 60
MELODY = "d4 . d4 f4 a4 - g4 f4  e4 . e4 g4 c5 - a4 g4  f4 a#4 d5 - c5 a#4 g4 f4  e4 - c#4 ."
HISS = sound.notes(2, "e7 c6 a6 e5")


class Embers(Game):
    TITLE = "EMBERS"
    PICTURE = "...!...... ..!!!..4.. .!5*!.444. .!**!.444. !5oo544444 .!**!44444 ..#....#.."
    TUNE = (9, MELODY, "d3 - a3 - d3 - a3 -  c3 - g3 - c3 - g3 -  a#2 - f3 - a#2 - f3 -  a2 - e3 -")
    HELP = "Run over fires. Refill at the pond. Run over ash to plant. Lose 60 trees and it ends."
    CONTROLS = ((A, "SPLASH"),)

    def start(self, options: Options) -> None:
        self.forest = Grid(COLUMNS, ROWS)
        self.x, self.y = POND_X, POND_Y
        self.forest.set(self.x, self.y, RANGER)
        self.water = TANK
        self.rest = self.lost = 0
        self.calm = 60

    def build(self, screen: Screen, theme: Theme) -> None:
        self.forest.show(screen, art.tiles(screen, theme, *TILES))
        self.score_label = art.figure(screen, theme, "", 5)
        self.water_label = art.figure(screen, theme, "WATER", 2, x=38)
        self.trees_label = art.figure(screen, theme, "TREES", 2, right=True)

    def draw(self) -> None:
        self.score_label.number(self.score)
        self.water_label.number(self.water)
        self.trees_label.number(max(0, MOST_LOST - self.lost))

    def tick(self, pads: list[int]) -> None:
        self.run(self.held)
        self.strike()
        # One row a tick, so that no frame has the whole forest to do.
        self.burn(self.ticks % ROWS)
        if self.pressed & A and self.water >= SPLASH_COST:
            self.splash()
        if self.lost >= MOST_LOST:
            self.over = True
            self.play(sound.OVER)

    def run(self, held: int) -> None:
        self.rest = max(0, self.rest - 1)
        dx = bool(held & RIGHT) - bool(held & LEFT)
        dy = 0 if dx else bool(held & DOWN) - bool(held & UP)
        ahead = self.forest.get(self.x + dx, self.y + dy)
        if self.rest or not (dx or dy) or ahead < 0:
            return
        self.rest = 7
        self.forest.set(self.x, self.y, TREE)
        self.forest.set(POND_X, POND_Y, POND)
        self.x += dx
        self.y += dy
        self.step_on(ahead)
        self.forest.set(self.x, self.y, RANGER if self.water else DRY_RANGER)

    def step_on(self, tile: int) -> None:
        if tile == POND:
            self.water = TANK
            self.play(sound.CLEAR)
        elif tile == ASH:
            self.lost -= 1
            self.play(sound.MOVE)
        elif tile >= SPARK and self.water:
            self.water -= 1
            self.score += 30 if tile == SPARK else 10
            self.play(HISS)
        elif tile >= SPARK:
            # Beating it out with no water works, slowly.
            self.rest = 45
            self.play(sound.CRASH)

    def strike(self) -> None:
        self.calm -= 1
        if self.calm <= 0:
            # Every 100 ticks at first, and twice as often after a minute and a half.
            self.calm = 100 * 5400 // (5400 + self.ticks)
            self.light(self.chance.below(COLUMNS), self.chance.below(ROWS))
            self.play(sound.LAND)

    def light(self, x: int, y: int) -> None:
        if self.forest.get(x, y) == TREE:
            self.forest.set(x, y, SPARK)

    def burn(self, y: int) -> None:
        for x in range(COLUMNS):
            tile = self.forest.cells[y * COLUMNS + x]
            if tile == BLAZE and self.chance.below(3) == 0:
                way = self.chance.below(4)
                self.light(x + (way == 0) - (way == 1), y + (way == 2) - (way == 3))
            if tile >= SPARK and self.chance.below(9) == 0:
                self.forest.set(x, y, ASH if tile == BLAZE else tile + 1)
                self.lost += tile == BLAZE

    def splash(self) -> None:
        """Each fire in one splash is worth more than the last."""
        self.water -= SPLASH_COST
        worth = 0
        for y in range(self.y - 2, self.y + 3):
            for x in range(self.x - 2, self.x + 3):
                if self.forest.get(x, y) >= SPARK:
                    self.forest.set(x, y, TREE)
                    worth += 10
                    self.score += worth
        self.forest.set(self.x, self.y, RANGER if self.water else DRY_RANGER)
        self.play(sound.QUAD if worth > 30 else HISS)

    def autoplay(self) -> int:
        if self.rest > 1:
            return 0
        cells = self.forest.cells
        best, near = 99, 0
        dx, dy = POND_X - self.x, POND_Y - self.y
        for at in range(len(cells) if self.water else 0):
            if cells[at] >= SPARK or cells[at] == ASH:
                x, y = at % COLUMNS - self.x, at // COLUMNS - self.y
                far = abs(x) + abs(y) + (8 if cells[at] == ASH else 0)
                near += far < 4
                if far < best:
                    best = far
                    dx, dy = x, y
        way = RIGHT if dx > 0 else LEFT if dx else DOWN if dy > 0 else UP if dy else 0
        return way | (A if near > 2 else 0)
