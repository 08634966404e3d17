"""One player's piece: how it moves, turns, falls and locks. The rule set deals and scores."""

from __future__ import annotations

from bytecade import TOP_SCORE, sound
from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.chance import Chance
from bytecade.games.blocks.constants import (
    BOX_BOTTOM,
    BOX_LEFT,
    CALL_BONUS,
    CALL_LEVEL,
    CALL_POINTS,
    CALL_ROWS,
    CALLED,
    CCW,
    CELLS,
    COLOUR_MASK,
    COLOUR_SHIFT,
    CW,
    DOWN,
    DROP,
    ENDED,
    FLIP,
    HOLD,
    INSTANT,
    LEFT,
    LOCKED,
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
)
from bytecade.games.blocks.rules import (
    I_ROWS,
    KICK_ROWS,
    REACH,
    SPAN,
    WAYS_TO_TURN,
    WITH_HOLD,
    rule_set,
)

belongs_to("players")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.game import Blocks

# The order is part of the save format.
PLAYER_SAVED = attribute_names(
    "das arr score lines pieces entered level gravity queue held_card may_hold falling out place "
    "card shape x y rest fall lock_ticks resets lowest kick actions direction repeat_ticks "
    "cleared wait_ticks incoming target hole bonuses bonus_step slow_seconds blind_seconds"
)
ASSISTS_SAVED = attribute_names("early guard_ticks")

LOCK_TICKS = 30
LOCK_RESETS = 15
CLEAR_TICKS = 18
# With assists: a drop this soon after a piece has locked by itself was meant for that piece.
_GUARD_TICKS = 8
_TURNS = CW | FLIP | CCW
# For each row.
_SOFT_DROP_POINTS = 1
_HARD_DROP_POINTS = 2
_HOLES_STREAM = 1
_BITS_SET = bytes((0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4))


class Player:
    @cold("setup")
    def __init__(self, game: Blocks, seat: int, field: Field, pieces: list[int]) -> None:
        """Every attribute is set now, because an object that gains one may allocate."""
        options = game.options
        self.game = game
        self.field = field
        self.rules = rules = rule_set(options["rules"])(pieces, Chance(game.seed))
        self.set_handling(options)
        if seat >= game.people:
            # The computer's presses are timed for a game without them.
            self.assists = False
        # Whether this device's speaker hears this player.
        self.is_heard = seat < max(1, game.people)
        self.changed = self.score = self.lines = 0
        self.first_level: int = options["level"]
        self.level = level = self.first_level
        self.gravity = rules.gravity(level)
        # How many pieces have locked, and how many have been set in play.
        self.pieces = self.entered = 0
        self.queue = [rules.deal(level) for _ in range(PREVIEWS)]
        self.held_card = 0
        self.has_hold = options["rules"] in WITH_HOLD
        self.may_hold = self.falling = self.out = False
        # From 1, once this player's game has ended.
        self.place = 0

        self.card = self.shape = 0
        # The bottom left of the piece's cells, and the row where it would land.
        self.x = self.y = self.rest = 0
        self.fall = self.lock_ticks = self.resets = self.lowest = 0
        # If the last thing the piece did was turn: the kick test that let it, from 1.
        self.kick = 0
        self.actions = self.direction = self.repeat_ticks = 0
        # With assists: what was pressed between pieces and is still down; and for how long a drop
        # is ignored.
        self.early = self.guard_ticks = 0
        # Between pieces: the rows just cleared, as bits from `y`, and the ticks still to wait.
        self.cleared = self.wait_ticks = 0

        # Only for the view. The last piece to lock: its shape, colour, bottom left cell and the
        # rows that it was dropped through. Then what the player is yet to be told.
        self.locked_shape = self.locked_colour = self.locked_at = self.dropped = 0
        self.calls = 0
        self.call_numbers = [0] * (CALL_BONUS - CALL_POINTS)

        # Holed lines: those going out and coming in, whom they go to, and where the gap is.
        self.attack = self.incoming = 0
        self.target = seat
        self.holes = Chance(game.seed, _HOLES_STREAM)
        self.hole = self.holes.below(field.width)
        self.bonuses = self.bonus_step = self.slow_seconds = self.blind_seconds = 0

    @cold("setup")
    def set_handling(self, options: Options) -> None:
        self.das: int = options["das"]
        self.arr: int = options["arr"]
        self.assists = options["assists"]
        # Times gravity, or INSTANT.
        self.soft_drop: int = INSTANT if options["soft_drop"] == "instant" else options["soft_drop"]

    def tick(self, actions: int) -> bool:
        """Returns whether the referee should look: the piece is gone, or the score is new."""
        if self.guard_ticks:
            self.guard_ticks -= 1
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
        self.may_hold = self.has_hold
        if self.early:
            self._hold_and_turn(self.early)
            self.early = 0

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

    def finish(self, place: int) -> None:
        self.place = place
        self.changed |= ENDED | NUMBERS

    def is_in_danger(self) -> bool:
        """Whether the stack, with the lines on their way, reaches the top quarter."""
        field = self.field
        return not self.place and 4 * (max(field.heights) + self.incoming) > 3 * field.height

    def add_points(self, points: int) -> None:
        if points:
            self.score += min(points, TOP_SCORE - self.score)
            self.changed |= NUMBERS

    def set_level(self, level: int) -> None:
        if level > self.level:
            self.announce(CALL_LEVEL, sound.LEVEL, level)
        self.level = level
        self.gravity = self.rules.gravity(level) >> (self.slow_seconds > 0)

    def announce(self, call: int, effect: int, number: int = 0) -> None:
        self.calls |= 1 << call
        if number:
            self.call_numbers[call - CALL_POINTS] = number
        self.changed |= CALLED
        self.sound(effect)

    def sound(self, effect: int) -> None:
        if self.is_heard and effect > self.game.due_effect:
            self.game.due_effect = effect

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
        if not self.falling:
            if self.assists:
                self.early = (self.early | pressed) & actions & (HOLD | _TURNS)
            return
        if pressed & (HOLD | _TURNS):
            self._hold_and_turn(pressed)
            if not self.falling:
                return
        if steps:
            self._shift(steps)
        if pressed & DROP and not self.guard_ticks:
            rows = self.y - self.rest
            self._descend(rows, _HARD_DROP_POINTS)
            self._lock(rows)
        elif pressed & DOWN and self.y > self.rest:
            # A tap moves one row at once. It is borrowed from the fall to come.
            self._descend(1, _SOFT_DROP_POINTS)
            self.fall = -ROW
        elif self.fall < 0 and not actions & DOWN:
            self.fall = 0

    def _hold_and_turn(self, pressed: int) -> None:
        if pressed & HOLD and self.may_hold and self.falling:
            card = self.held_card or self._draw()
            self.held_card = self.card
            self.may_hold = False
            self.changed |= QUEUE
            self.enter(card)
        # Turns that are pressed together cancel.
        turn = pressed & _TURNS
        quarters = 1 if turn == CW else 2 if turn == FLIP else 3 if turn == CCW else 0
        if quarters and self.falling:
            self._turn(quarters)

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

    def _turn(self, quarters: int) -> None:
        """Clockwise."""
        old = self.shape
        piece = old >> PIECE_SHIFT
        if piece == PIECE_O or piece == PIECE_1:
            return
        field = self.field
        box = field.box
        shape = piece << PIECE_SHIFT | (old + quarters * QUARTER_TURN) & TURNS_MASK
        x = self.x + box[shape + BOX_LEFT] - box[old + BOX_LEFT]
        y = self.y + box[shape + BOX_BOTTOM] - box[old + BOX_BOTTOM]
        row = ((old & TURNS_MASK) >> TURNS_SHIFT) * WAYS_TO_TURN + quarters - 1
        kicks = self.rules.KICKS
        tries = len(kicks) // KICK_ROWS
        first = (row + I_ROWS if piece == PIECE_I else row) * tries
        for test in range(tries):
            right = kicks[first + test] % SPAN - REACH
            up = kicks[first + test] // SPAN - REACH
            climbs = test > 0 and up > 0
            # With no resets left, kicks may not climb: a piece could stay aloft for ever.
            if climbs and self.resets == LOCK_RESETS:
                continue
            if field.fits(shape, x + right, y + up):
                self._move(shape, x + right, y + up, test + 1, climbs)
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
        if climbs and self.assists:
            self.fall = 0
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
                self.guard_ticks = _GUARD_TICKS if self.assists else 0
                self._lock(0)
            return
        soft = self.actions & DOWN
        if soft and self.soft_drop == INSTANT:
            self._descend(self.y - self.rest, _SOFT_DROP_POINTS)
            return
        self.fall = fall = self.fall + (self.gravity * self.soft_drop if soft else self.gravity)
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

    def _lock(self, dropped: int) -> None:
        field = self.field
        spin = self.rules.spin(self)
        self.locked_shape = self.shape
        self.locked_colour = self.card >> COLOUR_SHIFT & COLOUR_MASK
        self.locked_at = self.y * field.width + self.x
        self.dropped = dropped
        self.cleared = cleared = field.place(self.shape, self.x, self.y, self.locked_colour)
        count = _BITS_SET[cleared]
        self.falling = False
        self.pieces += 1
        self.lines += count
        self.calls = 0
        self.changed |= LOCKED | STACK | NUMBERS
        self.sound(sound.LAND)
        if count:
            self.wait_ticks = CLEAR_TICKS
            self.announce(CALL_ROWS + count - 1, sound.QUAD if count == CELLS else sound.CLEAR)
        score = self.score
        self.rules.score(self, count, spin)
        if self.score > score:
            self.announce(CALL_POINTS, 0, self.score - score)
        if self.y >= field.height and not cleared:
            self.go_out()
