"""The rules: a porter, crates and the ground under them. Nothing here knows about the screen."""

COLUMNS = 12
CELL = 10
# As both sheets have them, across and then down. Only FLOOR and those after it can be stood on.
VOID, BRICKS, WALL, BARREL, KEEPER, SHUT, OPEN, DONE, GOLD = range(9)
WATER, FLOOR, MARK, ICE, RAFT, CRATE, HOME = range(9, 16)
# Then the porter, facing left and right, on each of the four kinds of ground.
PORTER = 16
# Left, right, up and down: as a route spells them, and how far each goes in `cells`.
LETTERS = "lrud"
STRIDES = (-1, 1, -COLUMNS, COLUMNS)
NOWHERE = 0
MEMORY = 200


class Shed:
    def __init__(self, name: str) -> None:
        from bytecade import tiled

        self.ground = tiled.grid(name, "ground").cells
        self.crates = tiled.grid(name, "crates").cells
        porter = tiled.objects(name)[0]
        self.at: int = porter["y"] // CELL * COLUMNS + porter["x"] // CELL
        self.greeting: str = porter["greeting"]
        # The shortest way to do it, which is also the par.
        self.route = bytes([LETTERS.index(letter) for letter in porter["route"]])
        self.marks = bytes([at for at in range(len(self.ground)) if self.ground[at] == MARK])
        self.faces_right = True
        self.steps = self.undoable = 0
        # For each of the last steps: its way, and where the crate that it pushed came to rest.
        self.ways = bytearray(MEMORY)
        self.rests = bytearray(MEMORY)

    def tile(self, at: int) -> int:
        if at == self.at:
            return PORTER + 2 * (self.ground[at] - FLOOR) + self.faces_right
        if not self.crates[at]:
            return self.ground[at]
        return HOME if self.ground[at] == MARK else CRATE

    def is_tidy(self) -> bool:
        for at in self.marks:
            if not self.crates[at]:
                return False
        return len(self.marks) > 0

    def has_room(self, at: int) -> bool:
        return self.ground[at] >= WATER and not self.crates[at]

    def step(self, way: int) -> int:
        """Returns where a crate came to rest, or NOWHERE if none moved, or -1 if he is stuck."""
        stride = STRIDES[way]
        ahead = self.at + stride
        rest = NOWHERE
        if abs(stride) == 1:
            self.faces_right = stride > 0
        if ahead >= len(self.ground) or self.ground[ahead] < FLOOR:
            return -1
        if self.crates[ahead]:
            rest = ahead + stride
            if not self.has_room(rest):
                return -1
            while self.ground[rest] == ICE and self.has_room(rest + stride):
                rest += stride
            self.crates[ahead] = 0
            if self.ground[rest] == WATER:
                self.ground[rest] = RAFT
            else:
                self.crates[rest] = CRATE
        self.ways[self.steps % MEMORY] = way
        self.rests[self.steps % MEMORY] = rest
        self.at = ahead
        self.steps += 1
        self.undoable = min(MEMORY, self.undoable + 1)
        return rest

    def undo(self) -> int:
        """Returns where a crate was taken from, as `step` does."""
        if not self.undoable:
            return -1
        self.undoable -= 1
        self.steps -= 1
        rest = self.rests[self.steps % MEMORY]
        if rest != NOWHERE:
            if not self.crates[rest]:
                self.ground[rest] = WATER
            self.crates[rest] = 0
            self.crates[self.at] = CRATE
        self.at -= STRIDES[self.ways[self.steps % MEMORY]]
        return rest
