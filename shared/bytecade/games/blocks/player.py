"""One player's piece: how it moves, turns, falls and locks. The rule set deals and scores."""

from __future__ import annotations

from bytecade import TOP_SCORE, sound
from bytecade.games.blocks.constants import (
    BOX_BOTTOM,
    BOX_LEFT,
    CALL_LEVEL,
    CALL_QUAD,
    CCW,
    CELLS,
    CLEARED,
    COLOUR_MASK,
    COLOUR_SHIFT,
    CW,
    DOWN,
    DROP,
    HOLD,
    I_KICKS,
    LEFT,
    MOVED,
    NUMBERS,
    PIECE_1,
    PIECE_I,
    PIECE_MASK,
    PIECE_O,
    PIECE_SHIFT,
    PREVIEWS,
    QUARTER_TURN,
    QUEUE,
    RIGHT,
    ROW,
    STACK,
    TURNS_MASK,
    TURNS_SHIFT,
    WAYS_TO_TURN,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.chance import Chance
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.game import Blocks
    from bytecade.games.blocks.rules import Rules

LOCK_TICKS = 30
LOCK_RESETS = 15
CLEAR_TICKS = 18
_SOFT_DROP = 20
# For each row.
_SOFT_DROP_POINTS = 1
_HARD_DROP_POINTS = 2
_BITS_SET = bytes((0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4))


class Player:
    """`setup` gives it these. A constructor would stay in memory for the whole game."""

    game: Blocks
    field: Field
    rules: Rules
    das: int
    arr: int
    # Whether this device's speaker hears this player.
    is_heard: bool
    changed: int

    score: int
    lines: int
    level: int
    first_level: int
    gravity: int
    # How many pieces have locked, and how many have been set in play.
    pieces: int
    entered: int
    queue: list[int]
    held_card: int
    may_hold: bool
    falling: bool
    out: bool
    banner: bool

    card: int
    shape: int
    # The bottom left of the piece's cells, and the row where it would land.
    x: int
    y: int
    rest: int
    fall: int
    lock_ticks: int
    resets: int
    lowest: int
    # If the last thing the piece did was turn: the kick test that let it, from 1.
    kick: int
    actions: int
    direction: int
    repeat_ticks: int

    # Between pieces: the rows just cleared, as bits from `y`, and the ticks still to wait.
    cleared: int
    wait_ticks: int
    call: int
    call_seconds: int

    attack: int
    incoming: int
    target: int
    holes: Chance
    hole: int
    bonuses: int
    bonus_step: int
    slow_seconds: int
    blind_seconds: int

    def tick(self, actions: int) -> bool:
        """Returns whether the referee should look: the piece is gone, or the score is new."""
        if actions or self.actions:
            score = self.score
            self._obey(actions)
            if self.falling:
                self._sink()
            return not self.falling or score != self.score
        if self.falling:
            self._sink()
        return not self.falling

    def spawn(self) -> None:
        self.enter(self._draw())
        self.may_hold = self.rules.HOLDS

    def enter(self, card: int) -> None:
        field = self.field
        shape = (card & PIECE_MASK) << PIECE_SHIFT
        x = field.entries[card & PIECE_MASK]
        y = field.height
        if not field.fits(shape, x, y):
            self.go_out()
            return
        self.card = card
        self.put(shape, x, y - field.fits(shape, x, y - 1))

    def put(self, shape: int, x: int, y: int) -> None:
        """Set a new piece in play."""
        self.falling = True
        self.entered += 1
        self.shape = shape
        self.x = x
        self.y = self.lowest = y
        self.rest = self.field.landing(shape, x, y)
        self.fall = self.lock_ticks = self.resets = self.kick = 0
        self.changed |= MOVED

    def go_out(self) -> None:
        self.out = True
        self.falling = False
        self.changed |= MOVED | NUMBERS

    def add_points(self, points: int) -> None:
        if points:
            self.score += min(points, TOP_SCORE - self.score)
            self.changed |= NUMBERS

    def set_level(self, level: int) -> None:
        if level > self.level:
            self.announce(CALL_LEVEL, sound.LEVEL)
        self.level = level
        self.gravity = self.rules.gravity(level) >> (self.slow_seconds > 0)

    def announce(self, call: int, effect: int) -> None:
        self.call = call
        self.call_seconds = 2
        self.changed |= NUMBERS
        self.sound(effect)

    def sound(self, effect: int) -> None:
        if self.is_heard and effect > self.game.effect:
            self.game.effect = effect

    def _draw(self) -> int:
        queue = self.queue
        card = queue.pop(0)
        if len(queue) < PREVIEWS:
            queue.append(self.rules.deal(self.level))
        self.changed |= QUEUE
        return card

    def _obey(self, actions: int) -> None:
        pressed = actions & ~self.actions
        self.actions = actions
        steps = self._repeat(actions, pressed) if actions & (LEFT | RIGHT) else 0
        if pressed & HOLD and self.may_hold and self.falling:
            card = self.held_card or self._draw()
            self.held_card = self.card
            self.may_hold = False
            self.changed |= QUEUE
            self.enter(card)
        if not self.falling:
            return
        if pressed & (CW | CCW) == CW:
            self._turn(0)
        elif pressed & (CW | CCW) == CCW:
            self._turn(1)
        if steps:
            self._shift(steps)
        if pressed & DROP:
            self._descend(self.y - self.rest, _HARD_DROP_POINTS)
            self._lock()
        elif pressed & DOWN and self.y > self.rest:
            # A tap moves one row at once. It is borrowed from the fall to come.
            self._descend(1, _SOFT_DROP_POINTS)
            self.fall = -ROW
        elif self.fall < 0 and not actions & DOWN:
            self.fall = 0

    def _repeat(self, actions: int, pressed: int) -> int:
        """How many cells to shift on this tick. Of left and right, the later press wins."""
        if pressed & (LEFT | RIGHT) or not actions & self.direction:
            self.direction = LEFT if (pressed & (LEFT | RIGHT) or actions) & LEFT else RIGHT
            self.repeat_ticks = self.das
            return 1
        self.repeat_ticks -= 1
        if self.repeat_ticks > 0:
            return 0
        self.repeat_ticks = self.arr
        return 1 if self.arr else self.field.width

    def _shift(self, steps: int) -> None:
        step = 1 if self.direction == RIGHT else -1
        x = self.x
        while steps and self.field.fits(self.shape, x + step, self.y):
            x += step
            steps -= 1
        if x != self.x:
            self._move(self.shape, x, self.y, 0, False)
            self.sound(sound.MOVE)

    def _turn(self, anticlockwise: int) -> None:
        old = self.shape
        piece = old >> PIECE_SHIFT
        if piece == PIECE_O or piece == PIECE_1:
            return
        field = self.field
        box = field.box
        shape = (
            piece << PIECE_SHIFT
            | (old + (-QUARTER_TURN if anticlockwise else QUARTER_TURN)) & TURNS_MASK
        )
        x = self.x + box[shape + BOX_LEFT] - box[old + BOX_LEFT]
        y = self.y + box[shape + BOX_BOTTOM] - box[old + BOX_BOTTOM]
        row = ((old & TURNS_MASK) >> TURNS_SHIFT) * WAYS_TO_TURN
        kicks = self.rules.KICKS[row + anticlockwise + (I_KICKS if piece == PIECE_I else 0)]
        for at in range(0, len(kicks), 2):
            climbs = at > 0 and kicks[at + 1] > 0
            # With no resets left, kicks may not climb: a piece could stay aloft for ever.
            if climbs and self.resets == LOCK_RESETS:
                continue
            if field.fits(shape, x + kicks[at], y + kicks[at + 1]):
                self._move(shape, x + kicks[at], y + kicks[at + 1], at // 2 + 1, climbs)
                self.sound(sound.TURN)
                return

    def _move(self, shape: int, x: int, y: int, kick: int, climbs: bool) -> None:
        if y < self.lowest:
            self.lowest = y
            self.lock_ticks = self.resets = 0
        elif self.resets == LOCK_RESETS:
            self.lock_ticks = LOCK_TICKS
        elif climbs or self.y == self.rest or self.resets or self.lock_ticks:
            self.resets += 1
            self.lock_ticks = 0
        self.shape = shape
        self.x = x
        self.y = y
        self.rest = self.field.landing(shape, x, y)
        self.kick = kick
        self.changed |= MOVED

    def _sink(self) -> None:
        if self.y == self.rest:
            self.lock_ticks += 1
            if self.lock_ticks >= LOCK_TICKS:
                self._lock()
            return
        soft = self.actions & DOWN
        self.fall = fall = self.fall + (self.gravity * _SOFT_DROP if soft else self.gravity)
        if fall >= ROW:
            self.fall = fall % ROW
            self._descend(min(fall // ROW, self.y - self.rest), _SOFT_DROP_POINTS if soft else 0)

    def _descend(self, rows: int, points_a_row: int) -> None:
        if rows:
            self.y = y = self.y - rows
            self.kick = 0
            self.changed |= MOVED
            if y < self.lowest:
                self.lowest = y
                self.lock_ticks = self.resets = 0
            if points_a_row and self.rules.PAYS_FOR_DROPS:
                self.add_points(rows * points_a_row)

    def _lock(self) -> None:
        spin = self.rules.spin(self)
        self.cleared = cleared = self.field.place(
            self.shape, self.x, self.y, self.card >> COLOUR_SHIFT & COLOUR_MASK
        )
        count = _BITS_SET[cleared]
        self.falling = False
        self.pieces += 1
        self.lines += count
        self.changed |= MOVED | STACK
        self.sound(sound.CLEAR if count else sound.LAND)
        if count:
            self.wait_ticks = CLEAR_TICKS
            self.changed |= CLEARED | NUMBERS
            if count == CELLS:
                self.announce(CALL_QUAD, sound.QUAD)
        self.rules.score(self, count, spin)
        if self.y >= self.field.height and not cleared:
            self.go_out()
