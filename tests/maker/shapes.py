"""A game whose state takes a random shape, by SEED. It prints all of it, on either Python."""

from array import array
from collections import OrderedDict, deque, namedtuple

from bytecade.chance import Chance
from bytecade.game import Game
from bytecade.grid import Grid
from bytecade.sprite import Sprite

SEED = 0
Point = namedtuple("Point", "x y")
NAMES = ("a", "b", "health", "_hidden", "__private")


class Thing:
    count = 0

    def walk(self):
        return self


class Boss(Sprite):
    def __init__(self):
        super().__init__(1, 2)
        self.health = 50


class Room(Grid):
    pass


OBJECTS = (Thing, Sprite, Grid, Chance, Game)


def helper():
    pass


def plain(luck):
    number = luck.below(600) - 300
    values = (None, True, False, number, number << 70, number / 8, f"é {number}", b"\0x", "x" * 30)
    return values[luck.below(len(values))]


def value(luck, pool, depth):
    return next(making(luck, pool, depth))


def making(luck, pool, depth):
    """A generator, so that it takes none of a board's stack as it calls itself.

    Often something that is there already, so that much is shared and some of it is in rings.
    """
    choice = luck.below(22 if depth else 8)
    if choice < 4 or (choice < 8 and not pool):
        yield plain(luck)
    if choice < 8:
        yield pool[luck.below(len(pool))]
    items = []
    for _ in range(luck.below(3)):
        items.append(next(making(luck, pool, depth - 1)))
    size = luck.below(5)
    things = [each for each in pool if isinstance(each, Thing)]
    made = (
        items,
        tuple(items),
        {(size, n): item for n, item in enumerate(items)},
        OrderedDict([(str(9 - n), item) for n, item in enumerate(items)]),
        {size, "s", (1, size)},
        deque(items, 3 + size),
        Point(size, items),
        bytearray(range(size)),
        array("hf"[size % 2], range(size)),
        Thing(),
        (Boss, Sprite)[size % 2](),
        (Room, Grid)[size % 2](size, 2, size > 2),
        things[-1].walk if things else range(size, 9, 2),
        (helper, Thing, Chance(size))[size % 3],
    )[choice - 8]
    pool.append(made)
    yield made


def change(luck, pool, thing):
    new = value(luck, pool, 3)
    name = NAMES[luck.below(len(NAMES))]
    if isinstance(thing, (list, deque)):
        thing.append(new) if luck.below(3) or not thing else thing.pop()
    elif isinstance(thing, dict):
        thing[name] = new
    elif isinstance(thing, set):
        thing.add(name)
    elif isinstance(thing, (bytearray, array)):
        thing.append(luck.below(200))
    elif isinstance(thing, Grid) and thing.columns and luck.below(2):
        thing.set(0, 1, luck.below(200))
    elif isinstance(thing, Chance):
        thing.below(9)
    elif isinstance(thing, (Thing, Sprite, Grid, Game)):
        if name in thing.__dict__ and luck.below(2):
            delattr(thing, name)
        else:
            setattr(thing, name, new)


def own_names(thing):
    usual = ("x", "y", "picture", "columns", "rows", "upward", "cells", "state", "pool", "score")
    return [
        n
        for n in NAMES + usual
        if n in thing.__dict__ and not (n in "xy" and hasattr(thing, "rows"))
    ]


def describe(roots):
    """Without the code that saves. Each thing that can change has a number, so sharing shows."""
    met = []
    words = []
    todo = list(roots)
    while todo:
        thing = todo.pop()
        word = type(thing).__name__
        if isinstance(thing, (list, deque, dict, set, bytearray, array) + OBJECTS):
            if id(thing) in met:
                words.append(met.index(id(thing)))
                continue
            met.append(id(thing))
        if isinstance(thing, deque):
            items = list(thing)
            todo += items
            for _ in range(9):
                thing.append(0)
            word += str([len(items), len(thing)])
            while thing:
                thing.popleft()
            for item in items:
                thing.append(item)
        elif isinstance(thing, (list, tuple)):
            word += str(len(thing))
            todo += list(thing)
        elif isinstance(thing, dict):
            keys = list(thing) if isinstance(thing, OrderedDict) else sorted(thing, key=repr)
            word += repr(keys)
            todo += [thing[key] for key in keys]
        elif isinstance(thing, set):
            word += repr(sorted(thing, key=repr))
        elif isinstance(thing, OBJECTS):
            word += repr(own_names(thing))
            todo += [getattr(thing, name) for name in own_names(thing)]
        elif thing is helper or thing is Thing:
            word += thing.__name__
        elif callable(thing):
            todo.append(thing())
        else:
            word += repr(thing)
        words.append(word)
    return repr(words)


CONSTANTS = []
for stream in range(3):
    value(Chance(SEED, stream), CONSTANTS, 2)
level = 1


class Shapes(Game):
    def start(self, options):
        global level
        level = 2
        self.pool = list(CONSTANTS)
        self.a = [value(self.chance, self.pool, 2) for _ in range(3)]

    def build(self, screen, theme):
        if self.ticks:
            self.say()

    def tick(self, pads):
        global level
        luck = self.chance
        if self.ticks == 1:
            self.pool.append(self)
            for _ in range(8):
                change(luck, self.pool, self.pool[luck.below(len(self.pool))])
            level = value(luck, self.pool, 1) if luck.below(2) else 1
            Thing.count = value(luck, self.pool, 1)
            for _ in range(12):
                self.b = [getattr(self, "b", None)]
            # Some of what `start` made is now out of reach, and the rest has moved.
            owners = [each for each in self.pool if isinstance(each, Thing)]
            self.pool = [[[owners]]] + [self.pool[at] for at in range(len(self.pool) - 1, 0, -2)]
            self.say()

    def say(self):
        print("STATE", describe([self, self.chance, CONSTANTS, level, Thing.count]))
