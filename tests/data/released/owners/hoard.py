from array import array

from bytecade.game import NOBODY, Game
from bytecade.grid import Grid
from bytecade.options import Mode, Option
from bytecade.sprite import Sprite


class Weapon:
    def __init__(self, power):
        self.power = power


STICK, SWORD = Weapon(1), Weapon(9)


class Hoard(Game):
    OPTIONS = (Option("level", "LEVEL", ("easy", "very hard"), "easy"),)
    MODES = (Mode("HARD", "Hard.", level="very hard"),)

    def start(self, options):
        self.winner = NOBODY
        self.free = [Sprite(), Sprite()]
        self.chosen = self.free[0]
        self.weapon = STICK
        self.grid = Grid(3, 2)
        self.numbers = array("h", [0])
        self.plain = None

    def tick(self, pads):
        self.score += 1
        if self.ticks == 5:
            self.chosen = self.free[1]
            self.chosen.x = 5
            self.weapon = SWORD
            self.grid.set(2, 1, 9)
            self.numbers.append(-300)
            self.plain = [True, 2**80, 0.5, "é", b"x", bytearray(b"\1\0"), (1, [2]), {3}, {"a": 4}]
