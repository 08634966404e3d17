from bytecade import sound
from bytecade.chance import Chance

CELLS = 12


class Game:
    seats = people = 1

    def __init__(self, options, seed):
        self.pace = options["pace"]
        self.chance = Chance(seed)
        self.mark = self.chance.below(CELLS)
        self.ticks = self.score = self.runner = self.effect = self.held = 0
        self.over = False

    def tick(self, actions):
        self.ticks += 1
        if actions[0] and not self.held:
            self.over = self.runner != self.mark
            self.score += not self.over
            self.effect = sound.OVER if self.over else sound.EAT
            self.mark = self.chance.below(CELLS)
        self.held = actions[0]
        self.runner = self.ticks * self.pace // 30 % CELLS
