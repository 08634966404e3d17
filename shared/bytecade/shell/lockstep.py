"""A linked match. Both devices run all of it, and only the players' actions cross the cable."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.link.frames import BODY, HELLO, KIND, PLAY, RECEIVER, SENDER
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog
from bytecade.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Pilot
    from bytecade.link.frames import Frames
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.setup import Setup

# An action takes effect this many ticks after it is read, which gives it time to arrive. So neither
# side is ever more than DELAY ahead, and the other can lack only the last 2 * DELAY actions:
# every frame carries them, and nothing needs acknowledging.
DELAY = 3
_RING = 15
_SENT_ACTIONS = 0xFF

# What each side says of itself.
PLAYING = 0
PAUSED = 1
GONE = 2
OUT_OF_STEP = 3

# The body of a PLAY frame.
_TICK = BODY
_SUM = BODY + 2
_STATUS = BODY + 4
_ACTIONS = BODY + 5

# The top bit of a tag marks the host, and may be set after the first HELLO has gone.
HOST = 0x8000
PATIENCE_TICKS = 45
# Just after a menu, the other side may still be painting its picture. To give up on it then would
# send this side to a menu in turn, and the two would chase each other for ever.
_PAINTING_TICKS = 300
_LATCH_TICKS = 8
_READS_A_TICK = 4
_ENDINGS = {
    GONE: "The other player has left.",
    OUT_OF_STEP: "The two games no longer agree, so this match does not count.",
}


@cold("lockstep")
class LinkedSession(Session):
    linked = True

    def __init__(
        self, arcade: Arcade, setup: Setup, game: Game, pilot: Pilot, frames: Frames
    ) -> None:
        super().__init__(arcade, setup, game, [pilot])
        self.people = 1
        self.status = self.peer_status = PLAYING
        self.silent_ticks = 0
        self._link = frames
        self._mine = bytearray(_RING + 1)
        self._theirs = bytearray(_RING + 1)
        # How many of their actions are known. The first few are empty by agreement.
        self._known = DELAY
        # A running checksum of the game after each recent tick.
        self._sums = [0] * (_RING + 1)
        self._latched = self._stalled_ticks = 0
        # The tick at which a menu last covered the game.
        self._shown_at = 0

    def broken(self) -> int:
        """GONE or OUT_OF_STEP if the match cannot go on, else 0."""
        worst = max(self.status, self.peer_status)
        finishing = worst == GONE and (self.game.over or self.can_step())
        return worst if worst >= GONE and not finishing else 0

    def can_step(self) -> bool:
        return self._known > self.game.ticks

    def step(self) -> None:
        game = self.game
        self._listen()
        # A tap during a short stall still counts.
        kept = self._latched if self._stalled_ticks < _LATCH_TICKS else 0
        self._latched = (kept | self.pilots[0].read(self._pads[0])) & _SENT_ACTIONS
        self._stalled_ticks += 1
        if self.can_step():
            tick = game.ticks
            self._mine[tick + DELAY & _RING] = self._latched
            self._latched = self._stalled_ticks = 0
            self.actions[self.setup.home] = self._mine[tick & _RING]
            self.actions[1 - self.setup.home] = self._theirs[tick & _RING]
            self.advance(game, self.actions)
            self._sums[tick + 1 & _RING] = self._sums[tick & _RING] * 31 + game.checksum() & 0xFFFF
            if game.due_action is not None:
                self.go_between()
                return
            if game.due_effect:
                self.sound_effect()
        self._speak(PLAYING)
        painting = game.ticks <= self._shown_at + 2 * DELAY and self.peer_status == PLAYING
        if self._stalled_ticks > (_PAINTING_TICKS if painting else PATIENCE_TICKS) or self.broken():
            self._stalled_ticks = self._latched = self.hush = 0
            self.leave()
            self.arcade.go(self.arcade.scenes.interrupted, self)

    def wait(self, paused: bool = True) -> None:
        self._shown_at = self.game.ticks
        self._listen()
        self._speak(PAUSED if paused and not self.game.over else PLAYING)

    def close(self) -> None:
        self.status = max(self.status, GONE)
        for _ in range(3):
            self._speak(GONE)

    def _speak(self, status: int) -> None:
        link = self._link
        tick = self.game.ticks
        link.put(_TICK, tick)
        link.put(_SUM, self._sums[tick & _RING])
        link.outgoing[_STATUS] = max(status, self.status)
        for n in range(2 * DELAY):
            link.outgoing[_ACTIONS + n] = self._mine[tick - DELAY + n & _RING]
        link.send(PLAY)

    def _listen(self) -> None:
        link = self._link
        self.silent_ticks += 1
        for _ in range(_READS_A_TICK):
            if not link.receive():
                return
            kind = link.incoming[KIND]
            sender = link.get(SENDER)
            if kind == PLAY and sender == link.peer and link.get(RECEIVER) == link.tag:
                self._take_frame()
            elif kind == HELLO and sender | HOST != link.peer | HOST:
                self.peer_status = max(self.peer_status, GONE)

    def _take_frame(self) -> None:
        link = self._link
        mine = self.game.ticks
        ahead = (link.get(_TICK) - mine + 0x8000 & 0xFFFF) - 0x8000
        if abs(ahead) > DELAY:
            return
        self.silent_ticks = 0
        if self.peer_status < GONE:
            self.peer_status = min(link.incoming[_STATUS], OUT_OF_STEP)
        theirs = mine + ahead
        if ahead <= 0 and link.get(_SUM) != self._sums[theirs & _RING]:
            self.status = OUT_OF_STEP
        while self._known < theirs + DELAY:
            at = _ACTIONS + self._known - theirs + DELAY
            self._theirs[self._known & _RING] = link.incoming[at]
            self._known += 1


@cold("waiting")
def interruption(arcade: Arcade, session: LinkedSession) -> Dialog:
    """What is shown while the match cannot go on."""
    if session.broken():
        choices = [("OK", Route(arcade.scenes.launcher, session.setup.name))]
        return Dialog(arcade, "MATCH ENDED", choices, _ENDINGS[session.broken()])
    return Waiting(arcade, session)


def _is_silent(session: LinkedSession) -> bool:
    return session.silent_ticks > PATIENCE_TICKS // 2


def _quit(arcade: Arcade, session: LinkedSession) -> Route:
    session.close()
    return Route(arcade.scenes.launcher, session.setup.name)


@cold("waiting")
class Waiting(Dialog):
    def __init__(self, arcade: Arcade, session: LinkedSession) -> None:
        self._session = session
        self._silent = _is_silent(session)
        text = "Check the cable. Play goes on when it is back."
        if not self._silent:
            text = "The other player has paused."
        # A player who is still pressing turn must not quit by it.
        choices = [
            ("WAIT", Route(arcade.scenes.interrupted, session)),
            ("QUIT", Route(_quit, session)),
        ]
        super().__init__(arcade, "NO LINK" if self._silent else "PAUSED", choices, text, back=0)

    def tick(self, held: int) -> None:
        session = self._session
        session.wait(False)
        # Both sides count down together, so this one does not wait for the other's first tick.
        is_back = session.peer_status == PLAYING and not session.silent_ticks
        if (session.can_step() or is_back) and not session.broken():
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.go(self.arcade.scenes.show, session)
        elif session.broken() or self._silent != _is_silent(session):
            self.arcade.go(self.arcade.scenes.interrupted, session)
        else:
            self.take_buttons(held)
