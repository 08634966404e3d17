"""Crates: twelve sheds to tidy before the ferry sails.

It shows a game as a folder: helpers, PNG sheets, maps from Tiled, dialogue and lasting progress.
"""

import story
from shed import CELL, COLUMNS, CRATE, DONE, GOLD, HOME, KEEPER, OPEN, RAFT, SHUT, STRIDES, Shed

from bytecade import sound
from bytecade.buttons import ARROWS, UP, A, B
from bytecade.dialogue import Dialogue
from bytecade.game import Game, Options
from bytecade.grid import Grid
from bytecade.screen import Screen
from bytecade.themes import Theme

SHEDS = 12
ALL_SHEDS = (1 << SHEDS) - 1
QUAY = -1
# A way is the number of its button's bit.
NORTH = 2
# What the answer to the open dialogue is for.
NOTHING, HELPING, LEAVING, ENDING = range(4)
SLIDE_TICKS = 4
# A held button repeats after so many ticks, and then this often.
DELAY, REPEAT = 16, 8
SPLASH = sound.notes(2, "g5 eb5 bb4 f5 c6")
MELODY = """g4 - bb4 c5 - d5  eb5 - d5 c5 - bb4  g4 - bb4 f4 - bb4  d4 - - . . .
            eb4 - g4 bb4 - c5  d5 - bb4 g4 - bb4  a4 - f4 d4 - f4  g4 - - . . ."""
BASS = """g2 - - d3 - -  c3 - - g3 - -  eb3 - - bb2 - -  g2 - - d3 - -
          eb3 - - bb2 - -  g2 - - d3 - -  f2 - - d3 - -  g2 - - . . ."""


def count(bits: int) -> int:
    total = 0
    for shed in range(SHEDS):
        total += bits >> shed & 1
    return total


class Crates(Game):
    TITLE = "CRATES"
    PICTURE = """
        ...555555...
        ...522225...
        ...525525...
        ...525525...
        ...522225...
        555555555555
        522225522225
        525525525525
        522225522225
        555555555555
    """
    TITLE_SCREEN = "Twelve sheds to tidy before the ferry sails."
    HELP = "Push a crate onto every mark. Crates float on water and slide on ice. Par earns a star."
    CONTROLS = ((A, "HELP"), (B, "UNDO"))
    TUNE = (14, MELODY, BASS)
    COUNTDOWN = False
    # A bit for each shed.
    KEEP = {"tidied": 0, "starred": 0}

    def start(self, options: Options) -> None:
        self.talk = Dialogue()
        self.topic = NOTHING
        self.held_ticks = 0
        self.level = QUAY
        self.load()
        if not self.kept["tidied"]:
            self.talk.say(story.WELCOME, top=True)

    def load(self) -> None:
        """Between frames, since reading a map allocates."""
        tidied = self.kept["tidied"]
        name = "maps/quay.tmx" if self.level == QUAY else f"maps/shed{self.level + 1}.tmx"
        self.shed = shed = Shed(name)
        self.doors = [at for at in range(len(shed.ground)) if shed.ground[at] == SHUT]
        for level, at in enumerate(self.doors):
            if tidied >> level & 1:
                shed.ground[at] = GOLD if self.kept["starred"] >> level & 1 else DONE
            elif level < count(tidied) + 2:
                shed.ground[at] = OPEN
        if self.doors:
            shed.at = self.doors[self.next_shed()] + COLUMNS
        self.floor = Grid(COLUMNS, len(shed.ground) // COLUMNS)
        for at in range(len(shed.ground)):
            self.paint(at)
        # The rules move a crate at once. The picture has it slide there, a cell at a time.
        self.sliding = self.rest = self.stride = self.slide_ticks = 0
        # How many steps of the route are to be played for the player.
        self.shown_steps = 0

    def enter(self) -> None:
        self.load()
        if self.level != QUAY and not self.kept["tidied"] >> self.level & 1:
            self.talk.say(self.shed.greeting)

    def show_half(self) -> None:
        self.load()
        self.shown_steps = len(self.shed.route) // 2

    def next_shed(self) -> int:
        """The first after this one that needs tidying, or else a star."""
        tidied = self.kept["tidied"]
        done = self.kept["starred"] if tidied == ALL_SHEDS else tidied
        for ahead in range(1, SHEDS + 1):
            level = (self.level + ahead) % SHEDS
            if not done >> level & 1 and level < count(tidied) + 2:
                return level
        return 0

    def build(self, screen: Screen, theme: Theme) -> None:
        # What is imported in a method leaves the heap afterwards, and a menu may need the room.
        from bytecade import art

        # Each has blanks where it needs no picture, and blanks take no heap.
        name = "quay.png" if self.level == QUAY else "sheds.png"
        self.floor.show(screen, art.sheet(screen, theme, name, CELL, CELL))
        self.talk.show(screen, theme)
        if self.level == QUAY:
            art.figure(screen, theme, "TIDY", 2).number(count(self.kept["tidied"]))
            art.figure(screen, theme, "STARS", 2, right=True).number(count(self.kept["starred"]))
        else:
            art.figure(screen, theme, "SHED", 2).number(self.level + 1)
            art.figure(screen, theme, "PAR", 2, right=True).number(len(self.shed.route))
            self.steps_label = art.figure(screen, theme, "STEPS", 3, x=40)

    def draw(self) -> None:
        if self.level != QUAY:
            self.steps_label.number(self.shed.steps)

    def tick(self, pads: list[int]) -> None:
        self.slide_ticks += 1
        if self.sliding and self.slide_ticks % SLIDE_TICKS == 0:
            self.slide()
        self.held_ticks = 0 if self.pressed or not self.held else self.held_ticks + 1
        is_repeat = self.held_ticks >= DELAY and self.held_ticks % REPEAT == 0
        # Holding A and B together pauses, and must not undo.
        wanted = self.held if is_repeat and not self.held & A else self.pressed
        if self.talk.is_open:
            self.listen()
        elif self.shed.is_tidy():
            if not self.sliding:
                self.finish()
        elif self.shed.steps < self.shown_steps:
            if self.ticks % (2 * REPEAT) == 0:
                self.walk(self.shed.route[self.shed.steps])
        elif wanted & ARROWS:
            way = 0
            while not wanted >> way & 1:
                way += 1
            self.walk(way)
        elif wanted & B and self.level != QUAY and self.shed.steps > self.shown_steps:
            self.undo()
        elif wanted & A and self.level != QUAY:
            self.ask(HELPING, story.HELP, story.HELP_CHOICES)

    def paint(self, at: int) -> None:
        self.floor.set_cell(at, self.shed.tile(at))

    def slide(self) -> None:
        self.paint(self.sliding)
        if self.sliding == self.rest:
            tile = self.shed.tile(self.rest)
            self.play(SPLASH if tile == RAFT else sound.EAT if tile == HOME else sound.LAND)
            self.sliding = 0
        else:
            self.sliding += self.stride
            self.floor.set_cell(self.sliding, CRATE)

    def walk(self, way: int) -> None:
        while self.sliding:
            self.slide()
        shed = self.shed
        left = shed.at
        ahead = left + STRIDES[way]
        rest = shed.step(way)
        self.paint(left)
        self.paint(shed.at)
        if rest > 0:
            self.rest = rest
            self.stride = STRIDES[way]
            self.sliding = ahead + self.stride
            self.slide_ticks = 0
            self.floor.set_cell(self.sliding, CRATE)
        elif rest == 0:
            self.play(sound.MOVE)
        elif self.pressed and ahead < len(shed.ground):
            self.knock(ahead, way)

    def knock(self, at: int, way: int) -> None:
        tile = self.shed.ground[at]
        if tile == KEEPER:
            self.talk.say(story.GOSSIP[self.chance.below(len(story.GOSSIP))], top=True)
        elif tile == SHUT and way == NORTH:
            self.talk.say(story.LOCKED)
        elif OPEN <= tile <= GOLD and way == NORTH:
            self.level = self.doors.index(at)
            self.between(self.enter)

    def undo(self) -> None:
        while self.sliding:
            self.slide()
        left = self.shed.at
        rest = self.shed.undo()
        self.paint(left)
        self.paint(self.shed.at)
        self.paint(max(0, rest))
        self.play(sound.TURN)

    def finish(self) -> None:
        kept = self.kept
        bit = 1 << self.level
        is_perfect = self.shed.steps <= len(self.shed.route) and not self.shown_steps
        was_tidied, was_starred = kept["tidied"], kept["starred"]
        kept["tidied"] |= bit
        kept["starred"] |= bit * is_perfect
        self.score += 100 * (kept["tidied"] != was_tidied) + 50 * (kept["starred"] != was_starred)
        self.play(sound.QUAD if is_perfect else sound.CLEAR)
        if kept["starred"] == ALL_SHEDS != was_starred:
            self.ask(ENDING, story.GOLDEN_ENDING, ())
        elif kept["tidied"] == ALL_SHEDS != was_tidied:
            self.ask(ENDING, story.ENDING, ())
        else:
            words = (
                story.PERFECT if is_perfect else story.HELPED if self.shown_steps else story.TIDY
            )
            self.ask(LEAVING, words, story.TIDY_CHOICES)

    def ask(self, topic: int, words: str, choices: tuple[str, ...]) -> None:
        self.topic = topic
        self.talk.say(words, choices)

    def listen(self) -> None:
        answer = self.talk.read(self.pressed)
        if answer is None:
            return
        topic, self.topic = self.topic, NOTHING
        if topic == ENDING:
            self.play(sound.LEVEL)
            self.win()
        elif topic == LEAVING and answer == 0:
            self.level = self.next_shed()
            self.between(self.enter)
        elif topic == HELPING and answer == 2:
            self.between(self.show_half)
        elif answer:
            self.level = self.level if answer == 1 else QUAY
            self.between(self.load)

    def autoplay(self) -> int:
        shed = self.shed
        if self.ticks % (90 if self.talk.is_open else 12):
            return 0
        if self.talk.is_open:
            return A
        if self.level == QUAY:
            return UP
        return 1 << shed.route[shed.steps] if shed.steps < len(shed.route) else 0
