"""Bricks: knock down wall after wall. A game with sprites, over a grid that changes under them."""

from bytecade import art, sound
from bytecade.buttons import LEFT, RIGHT, A
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.options import Option
from bytecade.screen import Screen
from bytecade.sprite import HIDDEN, Sprite
from bytecade.themes import Theme

# Cells are 8 pixels by 4. A brick's tile is its colour, and a STONE takes two hits.
COLUMNS, ROWS, TOP_ROW, WALL_ROWS, STONE = 15, 26, 3, 6, 7
BRICKS = [f"{c * 7}. {c * 7}. {c * 7}. ........" for c in ".052413o"]
# Each is a row's left half, a bit for a brick. A wall mirrors some of them, picked at random.
PATTERNS = (0b01111110, 0b01010101, 0b00111011, 0b11001110, 0b00011111, 0b01110111)
BATS = ["." + "o" * 22 + ". " + "3" * 24 + " ." + "3" * 22 + "."]
BALLS = (".oo. oooo oooo .oo.", ".!!. !**! !**! .!!.")
GIFTS = ("..!!.. .!**!. !*oo*! .!**!. ..!!..", ".0..0. 000000 000000 .0000. ..00..")
FIRE, LIFE = 0, 1
# The ball's place and speed are in 64ths of a pixel: whole numbers replay exactly.
FINE = 64
PINGS = [sound.notes(3, note) for note in ("c5", "d5", "e5", "g5", "a5", "c6", "d6", "e6")]


class Bricks(Game):
    TITLE = "BRICKS"
    PICTURE = "00.00.00.00 55.55....55 22.......22 ........... .....o..... ........... ...33333..."
    TUNE = (8, "c4 . g4 . e4 g4 c5 .  a3 . e4 . c4 e4 a4 .  f3 . c4 . a3 c4 f4 a4  g4 - d4 - g3 .")
    HELP = "The bat's ends aim the ball. Bricks in one flight are worth more and more. Catch gifts."
    CONTROLS = ((A, "SERVE"),)
    OPTIONS = (Option("lives", "LIVES", range(1, 10), 3, standard=True, help="Balls you have."),)

    def start(self, options: Options) -> None:
        self.wall = Grid(COLUMNS, ROWS)
        self.bat = Sprite(48, 98, 24, 3)
        self.ball = Sprite(0, 0, 4, 4)
        self.gift = Sprite(0, 0, 6, 5, HIDDEN)
        self.lives: int = options["lives"]
        self.x = self.y = self.dx = self.dy = 0
        self.level = self.bricks = self.unlaid = self.streak = self.fire = self.hits = 0

    def build(self, screen: Screen, theme: Theme) -> None:
        self.wall.show(screen, art.tiles(screen, theme, *BRICKS))
        self.bat.show(self.wall, art.tiles(screen, theme, *BATS))
        self.gift.show(self.wall, art.tiles(screen, theme, *GIFTS))
        self.ball.show(self.wall, art.tiles(screen, theme, *BALLS))
        self.score_label = art.figure(screen, theme, "SCORE", 6)
        self.lives_label = art.figure(screen, theme, "BALLS", 1, right=True)

    def draw(self) -> None:
        self.score_label.number(self.score)
        self.lives_label.number(self.lives)

    def tick(self, pads: list[int]) -> None:
        bat, ball = self.bat, self.ball
        bat.x += 2 * (bool(self.held & RIGHT) - bool(self.held & LEFT))
        bat.x = max(0, min(art.WIDTH - bat.width, bat.x))
        if not self.bricks and not self.unlaid:
            self.level += 1
            self.unlaid = WALL_ROWS
            self.dy = self.hits = 0
            self.play(sound.LEVEL)
        if self.unlaid and self.ticks % 6 == 0:
            self.lay_row()
        if self.dy:
            self.fly()
        else:
            self.x, self.y = (bat.x + 10) * FINE, (bat.y - 4) * FINE
            if self.pressed & A and not self.unlaid:
                self.bounce(self.chance.below(2) * 10 - 5)
        self.fire = max(0, self.fire - 1)
        ball.x, ball.y = self.x // FINE, self.y // FINE
        ball.picture = int(self.fire > 0)
        self.drop_gift()

    def lay_row(self) -> None:
        self.unlaid -= 1
        pattern = PATTERNS[self.chance.below(len(PATTERNS))]
        tile = STONE if self.chance.below(9) < self.level - 1 else 1 + self.unlaid
        for x in range(COLUMNS):
            if pattern >> abs(x - 7) & 1:
                self.wall.set(x, TOP_ROW + min(self.level, 6) + self.unlaid, tile)
                self.bricks += 1

    def bounce(self, off_centre: int) -> None:
        speed = min(3 * FINE, 64 + 14 * self.level + self.hits)
        self.dx = speed * (off_centre or 1) // 14
        self.dy = abs(self.dx) // 3 - speed
        self.hits += 1
        self.streak = 0
        self.play(sound.TURN)

    def fly(self) -> None:
        """Across and then down, so that a hit tells which way to turn."""
        if not 0 <= self.x + self.dx <= (art.WIDTH - 4) * FINE or self.hit(self.dx, 0):
            self.dx = -self.dx
        else:
            self.x += self.dx
        if self.y + self.dy < 0 or self.hit(0, self.dy):
            self.dy = -self.dy
        else:
            self.y += self.dy
        if self.dy > 0 and self.ball.touches(self.bat):
            self.bounce(self.ball.x - self.bat.x - 10)
        elif self.ball.y > art.HEIGHT:
            self.lives -= 1
            self.dy = self.fire = self.hits = 0
            self.over = not self.lives
            self.play(sound.OVER if self.over else sound.CRASH)

    def hit(self, dx: int, dy: int) -> bool:
        """Break any brick that the ball's middle would move into. True if the ball rebounds."""
        x, y = ((self.x + dx) // FINE + 2) // 8, ((self.y + dy) // FINE + 2) // 4
        tile = self.wall.get(x, y)
        if tile <= 0:
            return False
        cracks = tile == STONE and not self.fire
        self.wall.set(x, y, 6 if cracks else 0)
        self.bricks -= not cracks
        self.play(PINGS[min(self.streak, 7)])
        self.streak += 1
        self.score += 10 * self.streak
        # The last few bricks bring fire more often, so that no wall drags on.
        if self.gift.picture == HIDDEN and self.chance.below(8 if self.bricks > 12 else 2) == 0:
            self.gift.x, self.gift.y = x * 8, y * 4
            self.gift.picture = LIFE if self.chance.below(6) == 0 else FIRE
        return not self.fire

    def drop_gift(self) -> None:
        gift = self.gift
        gift.y += gift.picture != HIDDEN and self.ticks % 2
        if gift.touches(self.bat):
            self.lives = min(9, self.lives + (gift.picture == LIFE))
            self.fire = 300 if gift.picture == FIRE else self.fire
            self.play(sound.BONUS)
        if gift.touches(self.bat) or gift.y > art.HEIGHT:
            gift.picture = HIDDEN

    def autoplay(self) -> int:
        """Go to where the ball will land, folding its path at the walls, and vary the angle."""
        span = art.WIDTH - 4
        ahead = (self.bat.y - 4 - self.ball.y) * self.dx // self.dy if self.dy > 0 else 0
        x = span - abs((self.ball.x + ahead) % (2 * span) - span) + self.hits * 7 % 17 - 8
        if self.dy < 0 and self.gift.picture != HIDDEN:
            x = self.gift.x
        gap = x - self.bat.x - 10
        return (RIGHT if gap > 1 else LEFT if gap < -1 else 0) | (A if self.ticks % 40 == 0 else 0)
