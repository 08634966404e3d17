from bytecade import art
from bytecade.buttons import DOWN, LEFT, RIGHT, B
from bytecade.game import Game
from bytecade.sprite import Sprite


class Dot(Game):
    TITLE = "<b>DOT</b>"

    def start(self, options):
        self.dot = Sprite(20, 20)

    def build(self, screen, theme):
        self.dot.show(art.backdrop(screen, theme.well), art.tiles(screen, theme, ("##.", ".##")))

    def tick(self, pads):
        self.dot.x += bool(self.held & RIGHT) - bool(self.held & LEFT)
        if self.pressed & B:
            raise ValueError("dropped")
        if self.pressed & DOWN:
            self.steps = iter("no save can keep this")
