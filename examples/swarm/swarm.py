"""Swarm: one ship against a hive. It shows pools, particles, a shake and a map of characters."""

from squads import SQUAD_ROWS, SQUADS

from bytecade import art, sound
from bytecade.buttons import DOWN, LEFT, RIGHT, UP, A, B
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.particles import Particles
from bytecade.pool import Pool
from bytecade.sprite import HIDDEN, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:  # A board would hold 2 KB for the sake of these.
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# A kind is its place in the squads' key. It has two pictures, from twice that. A sting's is 0.
DRONE, DIVER, GUNNER, ROCK = range(1, 5)
HEALTH, GIFT, BLAST, WAVE_ROWS = (0, 1, 1, 3, 5), 10, (11, 12, 13), 10 * SQUAD_ROWS
# Speeds are in 16ths of a pixel a tick. This goes once round a circle.
SINES = (0, 5, 8, 11, 12, 11, 8, 5, 0, -5, -8, -11, -12, -11, -8, -5)
ZAP = sound.notes(1, "a3 e3 c4 g2")
MELODY = """a4 . a4 c5 . a4 e5 d5 c5 . a4 . g4 a4 . . f4 . f4 a4 . f4 c5 b4 g4 . b4 . d5 e5 - .
            a5 . g5 e5 . d5 e5 g5 e5 . c5 . d5 a4 . . f5 . e5 c5 . a4 c5 d5 e5 - b4 - g#4 - e4 ."""


class Flier(Sprite):
    def launch(self, dx: int, dy: int, kind: int = 0) -> "Flier":
        self.fine_x, self.fine_y = 16 * self.x, 16 * self.y
        self.dx, self.dy = dx, dy
        self.kind, self.health = kind, HEALTH[kind]
        self.age = 0
        return self


class Swarm(Game):
    TITLE = "SWARM"
    PICTURE = "4.4...6.6 .4.....6. ....!.... ......... ....*.... ....o.... ...o1o... .o.ooo.o."
    HELP = "Quick kills multiply. A gift widens your gun, or adds a bomb. Guard the cockpit."
    CONTROLS = ((A, "FIRE"), (B, "BOMB"))
    TUNE = (7, MELODY, "a2 a3 " * 8 + "f2 f3 " * 4 + "g2 g3 g2 g3 e2 e3 e2 e3")
    CHORD_PAUSES = False

    def start(self, options: Options) -> None:
        self.squads, self.sparks = Grid.of(SQUADS, ".dvgo"), Particles(6)
        self.ship, self.cockpit, self.blast = Sprite(56, 90), Sprite(0, 0, 2, 2), Sprite(0, -9)
        self.queen, self.gift = Flier(0, 0, 16, 12, HIDDEN).launch(0, 0), Sprite(0, art.HEIGHT)
        self.stars = [Sprite(5 + 15 * n, 41 * n % art.HEIGHT, picture=n % 3) for n in range(8)]
        self.foes = Pool([Flier().launch(0, 0) for _ in range(12)])
        self.stings = Pool([Flier(0, 0, 4, 4).launch(0, 0) for _ in range(10)])
        self.threats = self.foes.sprites + self.stings.sprites
        self.shots = Pool([Sprite(0, 0, 6, 4) for _ in range(3)])
        self.lives, self.bombs, self.wave, self.gift.picture = 3, 2, 1, GIFT
        self.gun = self.shield = self.kills = self.chain = self.killed = self.row = self.squad = 0

    def build(self, screen: "Screen", theme: "Theme") -> None:
        self.space = art.backdrop(screen, 0x0C0820)
        ships = art.sheet(screen, theme, "ships.png", 8, 8)
        dots = art.sheet(screen, theme, "dots.png", 2, 2)
        for each in self.stars + [self.sparks]:
            each.show(self.space, dots)
        self.shots.show(self.space, art.sheet(screen, theme, "shots.png", 6, 4))
        self.queen.show(self.space, art.sheet(screen, theme, "queen.png", 16, 12))
        for sprite in self.foes.sprites + [self.gift, self.ship, self.blast]:
            sprite.show(self.space, ships)
        self.stings.show(self.space, art.sheet(screen, theme, "sting.png", 4, 4))
        figures = (("", 6, 0), ("X", 1, 38), ("BOMB", 1, 58), ("SHIP", 1, 90))
        self.labels = [art.figure(screen, theme, word, size, x=x) for word, size, x in figures]

    def draw(self) -> None:
        self.labels[0].number(self.score)
        self.labels[1].number(1 + self.chain // 3)
        self.labels[2].number(self.bombs)
        self.labels[3].number(self.lives)

    def tick(self, pads: list[int]) -> None:
        for star in self.stars:
            star.y = (star.y + ((self.ticks + star.x) % (5 - star.picture) == 0)) % art.HEIGHT
        self.steer(self.ship, bool(self.held & RIGHT) - bool(self.held & LEFT))
        if self.queen.picture != HIDDEN:
            self.rule(self.queen, self.ticks % max(90, 180 - 15 * self.wave))
        elif self.ticks % max(18, 32 - 2 * self.wave) == 0:
            self.send_row(self.row % SQUAD_ROWS)
        for threat in self.threats:
            if threat.picture != HIDDEN:
                self.fly(threat)
        for shot in self.shots.sprites:
            shot.y -= 4 * (shot.picture != HIDDEN)
            target = self.queen if shot.touches(self.queen) else self.foes.touching(shot)
            if target:
                self.hit(target, 1 + shot.picture)
            shot.picture = HIDDEN if target or shot.y < -2 else shot.picture
        if self.blast.picture != HIDDEN and self.blast.animate(BLAST, 4):
            self.blast.picture = HIDDEN
        self.sparks.tick()
        self.chain = self.chain if self.ticks - self.killed < 80 else 0
        self.gift.y += self.gift.y < art.HEIGHT and self.ticks % 2
        if self.gift.touches(self.ship):
            self.bombs, self.gun = min(9, self.bombs + (self.gun == 2)), min(2, self.gun + 1)
            self.gift.y = art.HEIGHT
            self.play(sound.BONUS)
        is_hit = self.foes.touching(self.cockpit) or self.stings.touching(self.cockpit)
        if not self.shield and (is_hit or self.queen.touches(self.cockpit)):
            self.lives, self.gun = self.lives - 1, max(0, self.gun - 1)
            self.shield, self.over = 150, not self.lives
            self.bomb(self.ship, sound.OVER if self.over else sound.CRASH)

    def steer(self, ship: Sprite, way: int) -> None:
        step, climb = 1 + (self.ticks % 3 == 0), bool(self.held & DOWN) - bool(self.held & UP)
        ship.x = max(2, min(ship.x + way * step, art.WIDTH - 10))
        ship.y = max(16, min(ship.y + climb * step, art.HEIGHT - 10))
        self.cockpit.x, self.cockpit.y = ship.x + 3, ship.y + 3
        self.shield -= self.shield > 0
        ship.picture, ship.flip_x = HIDDEN if self.shield % 8 > 3 else abs(way), way < 0
        if self.pressed & A or (self.held & A and self.ticks % 9 == 0):
            self.shots.spawn(ship.x + 1, ship.y, self.gun)
        if self.pressed & B and self.bombs:
            self.bombs -= 1
            self.bomb(ship, sound.CRASH)

    def bomb(self, source: Sprite, effect: int) -> None:
        for threat in self.threats:
            if threat.kind and threat.picture != HIDDEN:
                self.hit(threat, 9)
            threat.picture = HIDDEN
        self.sparks.burst(source.x + 3, source.y + 3, 6, 3, 128, 30)
        self.space.shake(18)
        self.play(effect)

    def send_row(self, row: int) -> None:
        if row == 0:
            known = min(2 + 3 * self.wave, self.squads.rows // SQUAD_ROWS)
            self.squad = (self.squad + 1 + self.chance.below(known - 1)) % known
        for x in range(self.squads.columns if self.row < WAVE_ROWS else 0):
            kind = self.squads.get(x, (self.squad + 1) * SQUAD_ROWS - 1 - row)
            x = 6 + 10 * x if self.row // SQUAD_ROWS % 2 else 106 - 10 * x
            if foe := kind and self.foes.spawn(x, -8, 2 * kind):
                foe.launch(0, min(16, 7 + self.wave), kind)
        self.row = (self.row + 1) % (WAVE_ROWS + SQUAD_ROWS)
        if self.row == 0:
            self.queen.y, self.queen.health = -12, 40 + 30 * self.wave
            self.queen.picture = 0

    def fly(self, foe: Flier) -> None:
        foe.age = age = foe.age + 1
        if foe.kind == DRONE:
            foe.dx = SINES[(age // 6 + 4) % 16] * 2 // 3
            if age == 60 and self.chance.below(12) < self.wave:
                self.sting(foe, 0, 1)
        elif foe.kind == DIVER and age == 50:
            foe.dx, foe.dy = max(-14, min((self.ship.x - foe.x) // 3, 14)), 26
        elif foe.kind == GUNNER and age >= 45:
            foe.dy = 0 if age < 260 else -12
            if (age + foe.x) % max(40, 110 - 10 * self.wave) == 0:
                self.sting(foe, self.ship.x - foe.x, self.ship.y - foe.y)
        foe.fine_x, foe.fine_y = foe.fine_x + foe.dx, foe.fine_y + foe.dy
        foe.x, foe.y = foe.fine_x >> 4, foe.fine_y >> 4
        is_near = -12 < foe.x < art.WIDTH + 4 and -12 < foe.y < art.HEIGHT
        foe.picture = 2 * foe.kind + (age >> 4 & 1) if is_near else HIDDEN

    def rule(self, queen: Flier, beat: int) -> None:
        queen.x, queen.y = 12 + abs(self.ticks // 3 % 160 - 80), min(8, queen.y + self.ticks % 2)
        queen.picture = 0 if self.ticks % 4 == 0 else queen.picture
        for way in range(7 if beat == 0 else 0):
            self.sting(queen, SINES[way + 5], SINES[way + 1])
        if beat in (45, 60, 75):
            self.sting(queen, self.ship.x - queen.x + self.chance.below(33) - 20, self.ship.y)

    def sting(self, source: Sprite, dx: int, dy: int) -> None:
        speed, far = min(24, 11 + self.wave), max(abs(dx), abs(dy)) + min(abs(dx), abs(dy)) // 2
        if sting := self.stings.spawn(source.x + source.width // 2 - 2, source.y + 6):
            sting.launch(dx * speed // (far or 1), dy * speed // (far or 1) or 1)

    def hit(self, foe: Flier, power: int) -> None:
        foe.health -= power
        self.queen.picture = 1 if foe is self.queen else self.queen.picture
        self.play(sound.MOVE if foe.health > 0 else ZAP)
        self.sparks.burst(foe.x + 3, foe.y + 5, 1 if foe.health > 0 else 3, 3 + foe.x % 2, 64, 12)
        if foe.health <= 0:
            foe.picture, self.blast.picture = HIDDEN, BLAST[0]
            self.blast.x, self.blast.y = foe.x, foe.y
            self.score += 10 * (foe.kind or 20 * self.wave) * (1 + self.chain // 3)
            self.chain, self.killed = min(24, self.chain + 1), self.ticks
            self.kills += 1
            if self.kills % 40 == 0:
                self.gift.x, self.gift.y = max(2, min(foe.x, 110)), foe.y
            if foe is self.queen:
                self.wave, self.lives = self.wave + 1, min(5, self.lives + self.wave % 2)
                self.bomb(foe, sound.LEVEL)

    def autoplay(self) -> int:
        ship, aim = self.ship, self.gift.x if 50 < self.gift.y < 100 else self.queen.x + 4
        for foe in self.foes.sprites:
            aim = foe.x if foe.picture != HIDDEN and 0 < foe.y < ship.y - 24 else aim
        for threat in self.threats:
            gap = ship.x + 4 - threat.x - threat.width // 2
            if threat.picture != HIDDEN and -6 < ship.y - threat.y < 22 and abs(gap) < 11:
                aim = ship.x + (9 if gap >= 0 else -9)
        return A | (RIGHT if aim > ship.x + 1 else LEFT if aim < ship.x - 1 else 0)
