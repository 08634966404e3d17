"""Acorn: a flying squirrel's way home. It shows a camera, a `Body`, flips and Tiled's maps."""

from bytecade import art, sound, tiled
from bytecade.body import CEILING, FLOOR, OUTSIDE, PIXEL, WALL, Body
from bytecade.buttons import LEFT, RIGHT, A
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.particles import Particles
from bytecade.sprite import HIDDEN, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:  # A board would hold 2 KB for the sake of these.
    from bytecade.screen import Screen
    from bytecade.themes import Theme

MAPS, SHEETS = ("meadow.tmx", "cave.tmx", "tree.tmx"), ("meadow.png", "cave.png", "tree.png")
SKY, TURF, EARTH, STONE, SPRING, BRANCH, LOOSE, CRACKED, THORNS, WATER = range(10)
ACORN, GOLD, FLAG, RAISED_FLAG, DOOR = range(10, 15)
SOLID = (TURF, EARTH, STONE, SPRING, OUTSIDE)
LEDGES, FINDS = (BRANCH, LOOSE, CRACKED), (ACORN, GOLD, FLAG, DOOR)
STANDING, RUNNING, JUMPING, GLIDING, HURT = (0,), (1, 2, 0), 3, 4, 5
BEETLE, WASP, HEDGEHOG = 6, 8, 10
FOES = {"beetle": BEETLE, "wasp": WASP, "hedgehog": HEDGEHOG}
# Speeds, in 64ths of a pixel a tick.
RUN, GRIP, GRAVITY, JUMP, SPRUNG, GLIDE, FASTEST = 76, 8, 9, -178, -275, 22, 3 * PIXEL
# Ticks for which a jump counts off a ledge; until a loose ledge gives way; until it is back.
GRACE, CRUMBLING, MENDING = 6, 22, 120
BOING = sound.notes(1, "c4 e4 g4 c5 e5 g5 c6")
MELODY = """c5 e5 g5 e5 a5 - g5 . f5 a5 g5 e5 d5 - . . c5 e5 g5 c6 b5 a5 g5 . f5 e5 d5 e5 c5 - . .
    a4 c5 f5 a5 g5 - e5 . f5 d5 b4 d5 g5 - . . e5 g5 c6 g5 a5 f5 d5 . e5 c5 d5 b4 c5 - . ."""


class Foe(Sprite):
    def __init__(self, x: int, y: int, kind: int) -> None:
        super().__init__(x, y, 8, 8, kind)
        self.kind, self.home, self.way, self.age = kind, x, -1, 0


class Acorn(Game):
    TITLE = "ACORN"
    PICTURE = "....#.... .#######. ######### .5555555. .5*55555. .5*55555. ..55555.. ....5...."
    TITLE_SCREEN = "Find the way home, and nine golden acorns."
    HELP = "Press jump again in the air, and hold it, to glide. Land on any foe but a hedgehog."
    CONTROLS = ((A, "JUMP, GLIDE"),)
    TUNE = (9, MELODY, "c3 . g3 . f3 . c3 . f3 . c3 . g2 . b2 .")
    COUNTDOWN = False
    # A new game starts in the level where the last one ended.
    KEEP = {"level": 0}

    def start(self, options: Options) -> None:
        self.level = self.kept["level"] % len(MAPS)
        self.hero, self.dust = Body(), Particles(6, gravity=5)
        # No map is larger than the first, so each can be read into its grid.
        self.lives, self.gold, self.world = 5, 0, tiled.grid(MAPS[0])
        self.load()

    def load(self) -> None:
        tiled.grid(MAPS[self.level], into=self.world)
        things = tiled.objects(MAPS[self.level])
        self.foes = [Foe(t["x"], t["y"], FOES[t["name"]]) for t in things if t["name"] in FOES]
        self.flag_x, self.flag_y = next((t["x"], t["y"]) for t in things if t["name"] == "start")
        # The loose ledge that was stepped on in each recent tick, or 0.
        self.trodden, self.bonus = [0] * MENDING, 3000
        self.revive()

    def revive(self) -> None:
        self.hero.x, self.hero.y = self.flag_x, self.flag_y
        self.hero.picture, self.hero.flip_y = JUMPING, False
        self.speed = self.fall = self.grace = self.asked = self.pause = 0
        self.is_gliding = False

    def build(self, screen: "Screen", theme: "Theme") -> None:
        tiles = art.sheet(screen, theme, SHEETS[self.level], 8, 8)
        self.world.show(screen, tiles, window=(art.WIDTH, art.HEIGHT))
        animals = art.sheet(screen, theme, "animals.png", 8, 8)
        for sprite in self.foes + [self.hero]:
            sprite.show(self.world, animals)
        self.dust.show(self.world, art.sheet(screen, theme, "dust.png", 2, 2))
        self.score_label = art.figure(screen, theme, "", 5)
        self.gold_label = art.figure(screen, theme, "GOLD", 1, x=48)
        self.lives_label = art.figure(screen, theme, "LIVES", 1, right=True)
        self.world.follow(self.hero, 4, 12)

    def draw(self) -> None:
        self.score_label.number(self.score)
        self.gold_label.number(self.gold)
        self.lives_label.number(self.lives)

    def tick(self, pads: list[int]) -> None:
        self.dust.tick()
        now, then = self.ticks % MENDING, (self.ticks - CRUMBLING) % MENDING
        if self.trodden[then]:
            self.world.set_cell(self.trodden[then], SKY)
        if self.trodden[now]:
            self.world.set_cell(self.trodden[now], LOOSE)
            self.trodden[now] = 0
        if self.pause:
            self.wait()
            return
        self.bonus -= self.bonus > 0 and self.ticks % 4 == 0
        self.move(self.hero, bool(self.held & RIGHT) - bool(self.held & LEFT))
        self.collect(self.world, self.hero.find(self.world, FINDS))
        x, y = self.hero.x, self.hero.y
        for foe in self.foes:
            if -72 < foe.x - x < 72 and -80 < foe.y - y < 80 and foe.picture != HIDDEN:
                self.meet_foe(foe)
        if THORNS <= self.world.get((x + 4) // 8, (y + 4) // 8) <= WATER:
            self.hurt()
        self.world.follow(self.hero, 4, 12)

    def move(self, hero: Body, way: int) -> None:
        self.speed += max(-GRIP, min(way * RUN - self.speed, GRIP))
        self.asked = GRACE if self.pressed & A else max(0, self.asked - 1)
        if self.asked and self.grace:
            self.asked = self.grace = 0
            self.fall = JUMP
            self.play(sound.TURN)
        self.is_gliding = bool(self.held & A and (self.is_gliding or self.asked))
        # Letting go cuts a jump short.
        self.fall += GRAVITY if self.held & A or not JUMP <= self.fall < 0 else 2 * GRAVITY
        self.fall = min(self.fall, GLIDE if self.is_gliding else FASTEST)
        sides = hero.move(self.world, self.speed, self.fall, SOLID, LEDGES)
        self.speed = 0 if sides & WALL else self.speed
        self.fall = 0 if sides & (FLOOR | CEILING) else self.fall
        self.grace = GRACE if sides & FLOOR else max(0, self.grace - 1)
        if sides & FLOOR:
            self.land(hero.hit_cell)
        hero.flip_x = way < 0 if way else hero.flip_x
        if self.grace:
            hero.animate(RUNNING if way else STANDING, 4)
        else:
            hero.picture = GLIDING if self.is_gliding and self.fall > 0 else JUMPING

    def land(self, cell: int) -> None:
        self.is_gliding = False
        if self.world.cells[cell] == SPRING:
            self.fall, self.grace = SPRUNG, 0
            self.play(BOING)
        elif self.world.cells[cell] == LOOSE:
            self.world.set_cell(cell, CRACKED)
            self.trodden[self.ticks % MENDING] = cell

    def collect(self, world: Grid, cell: int) -> None:
        tile = world.cells[cell] if cell >= 0 else SKY
        if tile == ACORN:
            self.reward(10, sound.EAT, 0)
        elif tile == GOLD:
            self.gold, self.lives = self.gold + 1, min(9, self.lives + 1)
            self.reward(1000, sound.BONUS, 6)
        elif tile == FLAG:
            self.flag_x, self.flag_y = cell % world.columns * 8, cell // world.columns * 8
            self.reward(100, sound.CLEAR, 4)
        elif tile == DOOR:
            self.pause, self.hero.picture = 60, HIDDEN
            self.reward(self.bonus + 100 * self.lives, sound.QUAD, 6)
        if ACORN <= tile <= FLAG:
            world.set_cell(cell, RAISED_FLAG if tile == FLAG else SKY)

    def reward(self, points: int, effect: int, sparks: int) -> None:
        self.score += points
        self.play(effect)
        self.dust.burst(self.hero.x + 3, self.hero.y + 3, sparks, 0, 90)

    def meet_foe(self, foe: Foe) -> None:
        foe.age += 1
        if foe.age % (3 if foe.kind == BEETLE else 2) == 0:
            column, row = (foe.x + (8 if foe.way > 0 else -1)) // 8, foe.y // 8
            is_at_end = not TURF <= self.world.get(column, row + 1) <= BRANCH
            if foe.kind == WASP:
                is_at_end = (foe.x - foe.home) * foe.way >= 20
                foe.y += 1 if foe.age % 32 < 16 else -1
            if is_at_end or self.world.get(column, row) in SOLID:
                foe.way = -foe.way
            foe.x += foe.way
            foe.flip_x, foe.picture = foe.way < 0, foe.kind + foe.age // 8 % 2
        if foe.touches(self.hero) and abs(foe.x - self.hero.x) < 7:
            if self.fall > 0 and self.hero.y < foe.y - 2 and foe.kind != HEDGEHOG:
                foe.picture, self.fall = HIDDEN, JUMP
                self.reward(100, sound.CLEAR, 4)
            elif abs(foe.y - self.hero.y) < 6:
                self.hurt()

    def hurt(self) -> None:
        if not self.pause:
            self.lives, self.pause = self.lives - 1, 55
            self.hero.picture, self.hero.flip_y = HURT, True
            self.dust.burst(self.hero.x + 3, self.hero.y + 3, picture=1)
            self.world.shake(14)
            self.play(sound.CRASH if self.lives else sound.OVER)

    def wait(self) -> None:
        self.pause -= 1
        self.hero.y += (35 - self.pause) // 8
        if not self.pause and self.hero.picture == HIDDEN:
            self.level = self.kept["level"] = (self.level + 1) % len(MAPS)
            if self.level:
                self.between(self.load)
            else:
                self.win()
        elif not self.pause:
            self.over = not self.lives
            self.revive()

    def is_safe(self, ahead: int) -> bool:
        """Whether there is anything to land on, that far in front."""
        for row in range(self.hero.y // 8, self.world.rows):
            tile = self.world.get((self.hero.x + ahead) // 8, row)
            if TURF <= tile <= WATER:
                return tile < THORNS
        return False

    def autoplay(self) -> int:
        press = 0 if self.held & A else A
        if self.grace:
            for foe in self.foes:
                if foe.picture != HIDDEN and 0 < foe.x - self.hero.x < 24 and foe.y == self.hero.y:
                    return RIGHT | press
            return RIGHT if self.speed and self.is_safe(10) else RIGHT | press
        if self.fall >= 0 and self.is_safe(4):
            return RIGHT if self.is_safe(12) and self.is_safe(20) else 0
        return RIGHT | (A if self.fall < 0 or self.is_gliding else press)
