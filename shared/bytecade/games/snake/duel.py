"""Two snakes on one field. Both are judged before either moves, so neither has an advantage."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import attribute_names, cold
from bytecade.buttons import ARROWS, A, B
from bytecade.game import NOBODY
from bytecade.games.snake.field import HEAD, HEADING_MASK, MOUSE, REVERSED, TURN_LEFT, TURN_RIGHT
from bytecade.games.snake.pictures import FIRST_SKIN
from bytecade.text import Label, Pen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.body import Body
    from bytecade.games.snake.game import Snake
    from bytecade.screen import Screen
    from bytecade.themes import Theme

_MICE_TO_WIN = 10
_ROUNDS_TO_WIN = 3
_START_LENGTH = 3
_FOOTER_LETTERS = 22
# The first seat's rounds, for the second's to follow.
_TALLIES = (b" 0-", b" 1-", b" 2-", b" 3-")


@cold("duel")
class Duel:
    SAVE = attribute_names("rounds round_winner buttons")

    def __init__(self, game: Snake) -> None:
        self._game = game
        self.is_shared: bool = game.options["rival"] == "shared"
        # Won by each seat; and who won the last.
        self.rounds = [0, 0]
        self.round_winner = NOBODY
        # Those of A and B that are down on a shared pad.
        self.buttons = 0

    def begin(self) -> None:
        """Each is the other turned half round, on rows that every maze leaves clear."""
        game = self._game
        tail = (game.height - 2) // 2 * game.width + 1
        game.bodies[0].begin(tail, 0, _START_LENGTH)
        game.bodies[1].begin(len(game.grid) - 1 - tail, REVERSED, _START_LENGTH)

    def caught(self, seat: int) -> int:
        """In this round."""
        return self._game.bodies[seat].length - _START_LENGTH

    def name(self, seat: int) -> str:
        game = self._game
        if game.options["link"]:
            return game.names[seat]
        return (("YOU", "CPU") if game.options["rival"] == "computer" else ("P1", "P2"))[seat]

    def steer(self, pads: list[int]) -> None:
        """The second snake. On a shared pad, B turns it to its left and A to its right."""
        body = self._game.bodies[1]
        if pads[1] & ARROWS != body.actions:
            body.steer(pads[1] & ARROWS)
        if self.is_shared:
            pressed = pads[0] & ~self.buttons
            self.buttons = pads[0] & (A | B)
            if pressed & B:
                body.queue_turn(body.last_heading() + TURN_LEFT & HEADING_MASK)
            elif pressed & A:
                body.queue_turn(body.last_heading() + TURN_RIGHT & HEADING_MASK)

    def step(self) -> None:
        game = self._game
        one, other = game.bodies
        mine, theirs = one.aim(), other.aim()
        i_eat = MOUSE <= game.grid[mine] < HEAD
        they_eat = MOUSE <= game.grid[theirs] < HEAD
        if mine == theirs or (mine == other.head and theirs == one.head):
            # Head to head, the longer lives; unless that is in a wall or a body.
            is_blocked = mine == theirs and self._is_blocked(mine, one, other, False)
            i_crash = is_blocked or one.length <= other.length
            they_crash = is_blocked or other.length <= one.length
        else:
            i_crash = self._is_blocked(mine, one, other, they_eat)
            they_crash = self._is_blocked(theirs, other, one, i_eat)
        if i_crash or they_crash:
            game.crashes += 1
            if i_crash:
                one.crash()
            if they_crash:
                other.crash()
            self._end_round(not i_crash, not they_crash, sound.CRASH)
            return
        one.advance(mine, i_eat)
        other.advance(theirs, they_eat)
        # It may be where the other's tail has just been wiped.
        one.show_head(HEAD)
        game.move_mice()
        if i_eat:
            game.eat(mine)
        if they_eat:
            game.eat(theirs)
        if max(one.length, other.length) >= _START_LENGTH + _MICE_TO_WIN:
            self._end_round(one.length > other.length, other.length > one.length, sound.CLEAR)

    def _is_blocked(self, cell: int, body: Body, rival: Body, rival_grows: bool) -> bool:
        kind = self._game.grid[cell]
        if not kind or MOUSE <= kind < HEAD or cell == body.tail:
            return False
        return rival_grows or cell != rival.tail

    def _end_round(self, first_wins: bool, second_wins: bool, effect: int) -> None:
        game = self._game
        game.due_effect = effect
        self.round_winner = seat = 0 if first_wins else 1 if second_wins else NOBODY
        if seat != NOBODY:
            self.rounds[seat] += 1
            if self.rounds[seat] == _ROUNDS_TO_WIN:
                game.win(seat)
                is_alone = game.options["link"] or game.options["rival"] == "computer"
                game.due_effect = sound.OVER if is_alone and seat != game.home else sound.LEVEL
                return
        game.hold()

    def checksum(self) -> int:
        one, other = self._game.bodies
        places = one.head * 31 + other.head * 7 + one.tail + other.tail
        return (places ^ self._game.chance.state) & 0xFFFF

    def make_figures(self, screen: Screen, theme: Theme, left: int, y: int, below: int) -> Figures:
        """Here, so that a resume does not load this file a second time."""
        return Figures(self._game, self, screen, theme, left, y, below)


@cold("duel")
class Figures:
    """Each snake's name and mice in its own colour, and a line beneath the field."""

    def __init__(
        self, game: Snake, duel: Duel, screen: Screen, theme: Theme, left: int, y: int, below: int
    ) -> None:
        self._game = game
        self._duel = duel
        unit = screen.scale
        self._mice = []
        for seat in range(2):
            name = duel.name(seat).encode()
            caption = Pen(screen, unit, theme.pieces[FIRST_SKIN - seat], theme.paper, False)
            figures = Pen(screen, unit, caption.ink, theme.paper, True)
            lead = len(name) * caption.advance + 2 * unit
            x = screen.width - left - lead - 2 * figures.advance if seat else left
            caption.write(x, y + 2 * unit, name)
            self._mice.append(Label(figures, x + lead, y, 2))
        pen = Pen(screen, unit, theme.dim, theme.paper, False)
        self._footer = Label(pen, left, below, _FOOTER_LETTERS)
        self._verdicts = [duel.name(seat) + " WON THE ROUND" for seat in range(2)]
        self._goal = self._advice = f"FIRST TO {_MICE_TO_WIN} MICE"
        if duel.is_shared:
            self._advice = f"P2 TURNS: {screen.button_name(B)}, {screen.button_name(A)}"

    def draw(self, call: Label, is_ended: bool) -> None:
        duel = self._duel
        for seat in range(2):
            self._mice[seat].number(max(0, duel.caught(seat)))
        if self._game.pause_ticks and not is_ended:
            call.text(b"READY")
        else:
            call.text(_TALLIES[duel.rounds[0]], duel.rounds[1])
        if not is_ended:
            self._footer.text(self._goal if self._game.score else self._advice)
        elif duel.round_winner == NOBODY:
            self._footer.text("A DRAW")
        else:
            self._footer.text(self._verdicts[duel.round_winner])
