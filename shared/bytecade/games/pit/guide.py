"""The guided game: a few holes to fill, each needing one more move, and words that say how."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import cold
from bytecade.buttons import A, B
from bytecade.games.pit.piece import AXIS_MASK, MOST_CUBES, Y_SHIFT, Z_SHIFT, turned
from bytecade.text import Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.games.pit.game import Pit
    from bytecade.screen import Screen
    from bytecade.themes import Theme

# Each lesson's hole: a bit for each cube of a box three each way, with x running fastest. So each
# octal digit is a row, and each three are a layer.
_HOLES = (0o070, 0o222, 0o020_020_020, 0o020_020_020, 0o070_040)
_BOX = 3
_TITLES = (
    b"1/5 MOVING", b"2/5 SPINNING", b"3/5 TIPPING OVER", b"4/5 TIPPING UPWARD", b"5/5 ALL TOGETHER",
)  # fmt: skip
LESSONS = 5
_VERDICT_TICKS = 80

# What the player may be told. A turn is tried in this order: a spin, which can go either way, and
# tips to the right, up, to the left and down.
_TURNS = (5, 2, 1, 3, 4, 0)
_MOVE = 6
_DROP = 7
_EXPLORE = 8
_RIGHT = 9
_WRONG = 10
# In the units of the frame's budget.
_ADVICE_COST = 40


@cold("guide")
class Lessons:
    # One for each, as `piece.SETS` has them.
    PIECES = b"### ### ### #/#/# ###/#.."

    def __init__(self, game: Pit) -> None:
        self._game = game
        # From 0; and how many drops have missed.
        self.number = self.misses = 0

    def lay_floor(self) -> None:
        """In place of all that the pit holds: whole layers, but for the lesson's hole."""
        game = self._game
        width, height = game.width, game.height
        hole = _HOLES[self.number]
        game.top = 0
        for z in range(game.depth):
            game.counts[z] = width * height if hole else 0
            for y in range(height):
                gap = 0
                if y >= height - _BOX:
                    gap = (hole >> _BOX * (y - height + _BOX) & 7) << width - _BOX
                    game.counts[z] -= b"\0\1\1\2\1\2\2\3"[gap >> width - _BOX]
                game.rows[z * height + y] = (1 << width) - 1 - gap if hole else 0
            game.top += hole > 0
            hole >>= _BOX * _BOX

    def judge(self) -> None:
        """After a landing. Only a piece that has filled the hole leaves the pit empty."""
        game = self._game
        game.wait_ticks = _VERDICT_TICKS
        if game.top:
            self.misses += 1
            game.due_effect = sound.CRASH
        elif self.number + 1 < LESSONS:
            self.number += 1
        else:
            game.over = True
            game.due_effect = sound.LEVEL

    def make_prompter(self, screen: Screen, theme: Theme, room: int) -> Prompter:
        """Here, so that a resume does not load this file a second time."""
        return Prompter(self, screen, theme, room)

    def advice(self) -> int:
        game = self._game
        if not game.falling:
            return _WRONG if game.top else _RIGHT
        piece = game.piece
        if self._fills_hole(piece.orientation):
            is_over_it = game.rest + min(piece.offsets[piece.orientation >> Z_SHIFT]) == 0
            return _DROP if is_over_it else _MOVE
        for advice in range(len(_TURNS)):
            if self._fills_hole(turned(piece.orientation, _TURNS[advice])):
                return advice
        return _EXPLORE

    def _fills_hole(self, orientation: int) -> bool:
        """Whether the piece would have the hole's shape, wherever it is."""
        offsets = self._game.piece.offsets
        xs = offsets[orientation & AXIS_MASK]
        ys = offsets[orientation >> Y_SHIFT & AXIS_MASK]
        zs = offsets[orientation >> Z_SHIFT]
        corner = min(xs) + _BOX * (min(ys) + _BOX * min(zs))
        shape = 0
        for cube in range(MOST_CUBES):
            shape |= 1 << xs[cube] + _BOX * (ys[cube] + _BOX * zs[cube]) - corner
        hole = _HOLES[self.number]
        return hole // (hole & -hole) == shape // (shape & -shape)


@cold("guide")
class Prompter:
    """Advice above the pit, and the lesson's name below. They come a few letters a frame."""

    def __init__(self, lessons: Lessons, screen: Screen, theme: Theme, room: int) -> None:
        """`room` is the height that the pit may take."""
        self._lessons = lessons
        self._screen = screen
        # Bytes, because a board keeps each short string of our code for ever.
        a, b = screen.button_name(A).upper().encode(), screen.button_name(B).upper().encode()
        advice = [b"TAP " + b + b" TO SPIN"] * 2
        advice += [b"HOLD " + b + b", PRESS " + way for way in (b"RIGHT", b"UP", b"LEFT", b"DOWN")]
        advice += [b"MOVE OVER THE HOLE", b"TAP " + a + b" TO DROP", b"SPIN AND TIP TO FIT"]
        advice += [b"WELL DONE!", b"MISSED. TRY AGAIN"]
        unit = screen.scale
        is_large = max([len(words) for words in advice]) * 6 * unit <= screen.width
        pen = Pen(screen, unit, theme.accent, theme.paper, is_large)
        margin = (screen.height - room) // 2
        self.advice = _Line(pen, screen.width, (margin - pen.height) // 2, advice)
        pen = Pen(screen, unit, theme.dim, theme.paper, False)
        self.title = _Line(pen, screen.width, screen.height - (margin + pen.height) // 2, _TITLES)
        # Whether the piece has moved since the advice was chosen.
        self.is_behind = True

    def draw(self) -> bool:
        """Returns whether there is more to write."""
        if self.is_behind and self._screen.budget >= _ADVICE_COST:
            self._screen.budget -= _ADVICE_COST
            self.is_behind = False
            self.advice.say(self._lessons.advice())
            self.title.say(self._lessons.number)
        return self.is_behind or self.advice.draw() or self.title.draw()


@cold("guide")
class _Line:
    """A `Label` sends all of a change at once, which for a sentence is more than a frame."""

    def __init__(self, pen: Pen, width: int, y: int, sentences: Sequence[bytes]) -> None:
        self._pen = pen
        self._sentences = sentences
        self._middle = width // 2
        self._y = y
        self.words = b""
        # How many of its letters are written, and how wide what it replaces was.
        self._written = self._old_width = 0

    def say(self, number: int) -> None:
        if self._sentences[number] != self.words:
            self._old_width = max(self._old_width, len(self.words) * self._pen.advance)
            self.words = self._sentences[number]
            self._written = 0

    def draw(self) -> bool:
        pen = self._pen
        screen = pen.screen
        if self._old_width and screen.budget > 0:
            left = self._middle - self._old_width // 2
            screen.fill(left, self._y, self._old_width, pen.height, pen.paper)
            self._old_width = 0
        words = self.words
        left = self._middle - len(words) * pen.advance // 2
        while self._written < len(words) and screen.budget > 0:
            pen.glyph(left + self._written * pen.advance, self._y, words[self._written])
            screen.budget -= pen.cost
            self._written += 1
        return self._written < len(words)
