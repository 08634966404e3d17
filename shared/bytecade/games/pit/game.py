"""Pit's rules. z = 0 is the floor."""

from __future__ import annotations

from bytecade import TOP_SCORE, buttons, sound
from bytecade._marks import attribute_names, belongs_to, cold
from bytecade.buffers import SLICE
from bytecade.buttons import ARROWS, CHORD, A, B, C
from bytecade.game import Game
from bytecade.games.pit.bot import Bot
from bytecade.games.pit.controls import DOWN, DROP, LEFT, LOWER, RIGHT, TURN_X, TURNS, UP, Controls
from bytecade.games.pit.guide import LESSONS, Lessons
from bytecade.games.pit.options import MODES, OPTIONS, SIZES
from bytecade.games.pit.piece import (
    AXIS_MASK,
    NEGATED,
    PIECE_BYTES,
    PLUS_X,
    PLUS_Y,
    PLUS_Z,
    SETS,
    Y_SHIFT,
    Z_SHIFT,
    Piece,
    pieces,
    turned,
)
from bytecade.games.pit.view import LANDED, MOVED, NEW_PIECE, largest_view
from bytecade.text import clock

belongs_to("game")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.checks import Words
    from bytecade.game import Options, Parts, Pilot, Specs
    from bytecade.games.pit.plan import Plan
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# By level.
FALL_TICKS = (331, 212, 135, 87, 55, 35, 23, 15, 9, 6, 4)
# By layers cleared at once, before the level and the set multiply them.
LAYER_POINTS = (0, 100, 370, 810, 1420, 2210)
CLEAR_TICKS = 20
_SET_FACTORS = {"flat": 1, "basic": 2, "extended": 4}
_LOWER_TICKS = 8
_LONG_AGO = -99
_TOP_LEVEL = 10
# For each cell of the width and the height.
_LEVEL_CUBES = 15
# A pit is so narrow that the repeat rate which suits Blocks would overshoot.
_SLOWER_REPEAT = 4
# The order is part of the save format.
_SAVED = attribute_names(
    "das arr ticks score level layers cubes pieces rows counts top bag left "
    "falling rest fall_ticks wait_ticks actions repeat_ticks"
)
_SAVED_OF_PIECE = attribute_names("size orientation x y z xs ys zs")


class Pit(Game):
    TITLE = "PIT"
    TEACH = True
    TUNE = (
        18,
        "c5 g4 d#4 g4 d5 - . .  a#4 f4 d4 f4 c5 - . . "
        "g#4 d#4 c4 d#4 a#4 - g#4 -  g4 - d4 - b4 - . . "
        "d#5 c5 g4 c5 f5 - . .  d5 a#4 f4 a#4 d#5 - . . "
        "c5 g#4 f4 g#4 d5 - b4 -  c5 - - - . . . .",
        "c3 - - - g3 - - -  a#3 - - - f3 - - -  g#3 - - - d#3 - - -  g3 - - - d3 - - - "
        "c3 - - - g3 - - -  a#3 - - - f3 - - -  f3 - - - g3 - - -  c3 - - - c3 - - -",
    )

    @cold("setup")
    def start(self, options: Options) -> None:
        self.width = options["width"]
        self.height = height = options["height"]
        self.depth = depth = options["depth"]
        # A byte for each row of each layer, a bit for each cube; and an empty layer on top.
        self.rows = bytearray(height * (depth + 1))
        self.counts = bytearray(depth + 1)
        # The first layer above every cube.
        self.top = 0
        self._layers = [SLICE[z * height : (z + 1) * height] for z in range(depth)]
        self._empty_layer = bytes(height)
        self.lessons = Lessons(self) if options["mode"] == "learn" else None
        self._has_gravity = options["mode"] == "normal"
        pictures = self.lessons.PIECES if self.lessons else SETS[options["set"]]
        self.shapes = pieces(pictures, min(self.width, height))
        self._factor = _SET_FACTORS[options["set"]]
        # The first `left` of these are still in the bag.
        self.bag = bytearray(range(len(self.shapes) // PIECE_BYTES))
        self.left = 0
        self.das = options["das"]
        self.arr = options["arr"]
        self.level = options["level"]
        self.layers = self.cubes = self.pieces = 0
        self.falling = False
        self.piece = Piece()
        # The z at which the piece's pivot would land.
        self.rest = 0
        self.fall_ticks = self.wait_ticks = self.actions = self.repeat_ticks = 0
        # The rest is only for the view: what has changed, the last turn, the tick that it was
        # made on and how far the walls pushed it, and a bit for each layer last cleared.
        self.changed = self.turn = self.cleared = 0
        self.turned_at = _LONG_AGO
        self.pushed_x = self.pushed_y = self.pushed_z = 0
        # The view's plan, by all that it depends on. There is at most one.
        self.plans: dict[tuple[object, ...], Plan] = {}
        # The side of its tiles at the start, and where in `shapes` the next piece is.
        self.tile_side = self.upcoming = 0
        self.spawn()

    def tick(self, pads: list[int]) -> None:
        held = pads[0]
        landed = self.pieces
        if held or self.actions:
            self._obey(held)
        if self.wait_ticks:
            self.wait_ticks -= 1
            if not self.wait_ticks:
                self.spawn()
        elif self.falling and self._has_gravity and landed == self.pieces:
            self.fall_ticks += 1
            if self.fall_ticks >= FALL_TICKS[self.level]:
                self._fall()

    def fits(self, orientation: int, x: int, y: int, z: int) -> bool:
        offsets = self.piece.offsets
        xs = offsets[orientation & AXIS_MASK]
        ys = offsets[orientation >> Y_SHIFT & AXIS_MASK]
        zs = offsets[orientation >> Z_SHIFT]
        width, height, depth = self.width, self.height, self.depth
        for cube in range(self.piece.size):
            across = x + xs[cube]
            up = y + ys[cube]
            layer = z + zs[cube]
            if not (0 <= across < width and 0 <= up < height and 0 <= layer < depth):
                return False
            if self.rows[layer * height + up] >> across & 1:
                return False
        return True

    def spawn(self) -> None:
        if self.lessons:
            self.lessons.lay_floor()
            self.changed |= LANDED
            shape = self.lessons.number
        else:
            bag = self.bag
            left = self.left or len(bag)
            at = self.chance.below(left)
            self.left = left = left - 1
            bag[at], bag[left] = bag[left], bag[at]
            shape = bag[left]
            self._look_ahead()
        piece = self.piece
        piece.shape(self.shapes, shape * PIECE_BYTES)
        piece.z = self.depth - 1 - max(piece.offsets[PLUS_Z])
        self.enter()

    def _look_ahead(self) -> None:
        """Only the deal uses chance, so its next draw can be made now and taken back."""
        chance = self.chance
        state = chance.state
        self.upcoming = self.bag[chance.below(self.left or len(self.bag))] * PIECE_BYTES
        chance.state = state

    def enter(self) -> None:
        """Put the piece in play where it stands, or end the game."""
        piece = self.piece
        self.fall_ticks = 0
        self.turned_at = _LONG_AGO
        self.falling = self._try(piece.orientation, piece.x, piece.y, piece.z)
        self.changed |= NEW_PIECE | MOVED
        if not self.falling:
            self.over = True
            self.due_effect = sound.OVER

    def _try(self, orientation: int, x: int, y: int, z: int) -> bool:
        if not self.fits(orientation, x, y, z):
            return False
        piece = self.piece
        piece.orientation = orientation
        piece.x = x
        piece.y = y
        piece.z = z
        # Above the highest cube there is nothing to test.
        z = min(z, self.top - min(piece.offsets[orientation >> Z_SHIFT]))
        while self.fits(orientation, x, y, z - 1):
            z -= 1
        self.rest = z
        self.changed |= MOVED
        return True

    def _obey(self, held: int) -> None:
        pressed = held & ~self.actions
        self.actions = held
        self.repeat_ticks -= 1
        if pressed & (ARROWS | LOWER):
            self.repeat_ticks = self.das if pressed & ARROWS else _LOWER_TICKS
        elif self.repeat_ticks <= 0:
            self.repeat_ticks = self.arr + _SLOWER_REPEAT if held & ARROWS else _LOWER_TICKS
            pressed |= held & (ARROWS | LOWER)
        if not (pressed and self.falling):
            return
        for turn in range(TURNS if pressed >= TURN_X else 0):
            if pressed & TURN_X << turn:
                self._turn(turn)
        if pressed & (LEFT | RIGHT):
            self._shift((pressed & RIGHT > 0) - (pressed & LEFT > 0), 0)
        if pressed & (UP | DOWN):
            self._shift(0, (pressed & UP > 0) - (pressed & DOWN > 0))
        piece = self.piece
        if pressed & DROP:
            dropped = piece.z - self.rest
            piece.z = self.rest
            self._land(dropped)
        elif pressed & LOWER and piece.z > self.rest:
            self._fall()

    def _shift(self, x: int, y: int) -> None:
        piece = self.piece
        if (x or y) and self._try(piece.orientation, piece.x + x, piece.y + y, piece.z):
            self.due_effect = max(self.due_effect, sound.MOVE)

    def _turn(self, turn: int) -> None:
        """Walls and the top push a piece back in. If the floor did, it could climb for ever."""
        piece = self.piece
        orientation = turned(piece.orientation, turn)
        xs = piece.offsets[orientation & AXIS_MASK]
        ys = piece.offsets[orientation >> Y_SHIFT & AXIS_MASK]
        x = max(-min(xs), min(piece.x, self.width - 1 - max(xs)))
        y = max(-min(ys), min(piece.y, self.height - 1 - max(ys)))
        z = min(piece.z, self.depth - 1 - max(piece.offsets[orientation >> Z_SHIFT]))
        pushed_x, pushed_y, pushed_z = x - piece.x, y - piece.y, z - piece.z
        if self._try(orientation, x, y, z):
            self.due_effect = max(self.due_effect, sound.TURN)
            self.turn = turn
            self.turned_at = self.ticks
            self.pushed_x, self.pushed_y, self.pushed_z = pushed_x, pushed_y, pushed_z

    def _fall(self) -> None:
        self.fall_ticks = 0
        if self.piece.z > self.rest:
            self.piece.z -= 1
            self.changed |= MOVED
        else:
            self._land(0)

    def _land(self, dropped: int) -> None:
        piece = self.piece
        offsets = piece.offsets
        orientation = piece.orientation
        for cube in range(piece.size):
            x = piece.x + offsets[orientation & AXIS_MASK][cube]
            y = piece.y + offsets[orientation >> Y_SHIFT & AXIS_MASK][cube]
            z = piece.z + offsets[orientation >> Z_SHIFT][cube]
            self.add_cube(x, y, z)
        self.changed |= LANDED | MOVED
        self.falling = False
        self.pieces += 1
        self.cubes += piece.size
        cleared = self._clear_layers()
        points = LAYER_POINTS[cleared] + (0 if self.top else LAYER_POINTS[2])
        points = (points * self._factor + piece.size + dropped) * (self.level + 1)
        self.score += min(points, TOP_SCORE - self.score)
        self.due_effect = sound.QUAD if cleared > 1 else sound.CLEAR if cleared else sound.LAND
        goal = _LEVEL_CUBES * (self.width + self.height) * (self.level + 1)
        if self.level < _TOP_LEVEL and self.cubes >= goal:
            self.level += 1
            self.due_effect = sound.LEVEL
        if self.lessons:
            self.lessons.judge()
        elif cleared:
            self.wait_ticks = CLEAR_TICKS
        else:
            self.spawn()

    def add_cube(self, x: int, y: int, z: int) -> None:
        self.rows[z * self.height + y] |= 1 << x
        self.counts[z] += 1
        if z >= self.top:
            self.top = z + 1

    def _clear_layers(self) -> int:
        cleared = self.cleared = 0
        for z in range(self.top - 1, -1, -1):
            if self.counts[z] == self.width * self.height:
                cleared += 1
                self.cleared |= 1 << z
                self.rows[self._layers[z]] = b""
                self.rows += self._empty_layer
                for above in range(z, self.top):
                    self.counts[above] = self.counts[above + 1]
        if cleared:
            self.layers += cleared
            while self.top and not self.counts[self.top - 1]:
                self.top -= 1
        return cleared

    def build(self, screen: Screen, theme: Theme) -> None:
        self.view = view = largest_view(self, screen, theme)
        # From here, as the view's own calls would leave too little of the stack.
        view.x, view.y = view.panel.lay_out(theme, view.plan)
        view.show(theme)

    def draw(self) -> bool:
        return self.view.draw()

    def make_controls(self, seat: int) -> Pilot:
        return Controls(self.options)

    def make_bot(self, seat: int) -> Pilot:
        return Bot(self)

    @cold("help")
    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        if self.lessons and not self.top:
            figures = [("LESSONS", str(LESSONS)), ("MISSES", str(self.lessons.misses))]
            return "READY TO PLAY!", figures + [("TIME", clock(self.ticks))]
        return "GAME OVER", [
            ("SCORE", str(self.score)),
            ("TIME", clock(self.ticks)),
            ("LAYERS", str(self.layers)),
            ("CUBES", str(self.cubes)),
        ]

    @cold("setup")
    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        parts: Parts = [(self, _SAVED), (self.chance, "state"), (self.piece, _SAVED_OF_PIECE)]
        if self.lessons:
            parts.append((self.lessons, attribute_names("number misses")))
        return parts

    @cold("setup")
    def restored(self, parts: Parts) -> None:
        offsets = self.piece.offsets
        for n in (PLUS_X, PLUS_Y, PLUS_Z):
            offsets[n + NEGATED] = [-offset for offset in offsets[n]]
        self._look_ahead()

    @classmethod
    @cold("options")
    def list_options(cls) -> Sequence[Option]:
        return OPTIONS

    @classmethod
    @cold("options")
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        return MODES

    @classmethod
    @cold("options")
    def table_for(cls, options: Options, specs: Specs) -> str | None:
        for word, size in SIZES.items():
            if size == (options["width"], options["height"], options["depth"]):
                return f"{word} {options['set']}".strip() if options["mode"] == "normal" else None
        return None

    @classmethod
    @cold("help")
    def list_controls(cls, options: Options, specs: Specs) -> Sequence[tuple[int, str]]:
        rows = [
            (ARROWS, "MOVE"),
            (B, "TAP: SPIN"),
            (C if specs.buttons & C else CHORD, "SPIN BACK"),
            (B | ARROWS, "TIP OVER"),
            (A, "TAP: DROP  HOLD: SINK"),
        ]
        if specs.buttons & buttons.TURN_X:
            three_turns = 0b111 * buttons.TURN_X
            rows += [(three_turns, "TURN"), (three_turns << 3, "BACK")]
        return rows

    @classmethod
    @cold("help")
    def help_text(cls) -> str:
        return (
            "You look down a pit. Fill a layer to clear it.\n\n"
            "Crosses mark where the piece will land. "
            "A coloured cross means deeper than you can see.\n\n"
            "The gauge shows each layer's colour, and how deep the piece is.\n\n"
            "Sink a piece to slide it under a ledge."
        )

    @classmethod
    def scenario_words(cls) -> Words[Pit]:
        # No board is given this module.
        from bytecade.games.pit.scenario import WORDS

        return WORDS
