class Bot:
    def __init__(self, game, seat, setup):
        self.game = game

    def read(self, held):
        return 1 if self.game.runner == self.game.mark and not self.game.held else 0
