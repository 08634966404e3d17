"""What a linked match shows while it cannot go on."""

from __future__ import annotations

from bytecade.shell import lockstep, scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.scenes import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.lockstep import LinkedSession

_ENDINGS = {
    lockstep.LEFT: "The other player has left.",
    lockstep.OUT_OF_STEP: "The two games no longer agree, so this match does not count.",
}


def interrupted(arcade: Arcade, session: LinkedSession) -> Dialog:
    if session.broken():
        choices = [("OK", Route(scenes.launcher, session.setup.name))]
        return Dialog(arcade, "MATCH ENDED", choices, _ENDINGS[session.broken()])
    return Waiting(arcade, session)


def _is_silent(session: LinkedSession) -> bool:
    return session.silent_ticks > lockstep.PATIENCE_TICKS // 2


def _quit(arcade: Arcade, session: LinkedSession) -> Route:
    session.close()
    return Route(scenes.launcher, session.setup.name)


class Waiting(Dialog):
    def __init__(self, arcade: Arcade, session: LinkedSession) -> None:
        self._session = session
        self._silent = _is_silent(session)
        text = "Check the cable. Play goes on when it is back."
        if not self._silent:
            text = "The other player has paused."
        # A player who is still pressing turn must not quit by it.
        choices = [("WAIT", Route(interrupted, session)), ("QUIT", Route(_quit, session))]
        super().__init__(arcade, "NO LINK" if self._silent else "PAUSED", choices, text, back=0)

    def tick(self, held: int) -> None:
        session = self._session
        session.wait(False)
        # Both sides count down together, so this one does not wait for the other's first tick.
        is_back = session.peer_status == lockstep.PLAYING and not session.silent_ticks
        if (session.can_step() or is_back) and not session.broken():
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.open(Route(scenes.show, session))
        elif session.broken() or self._silent != _is_silent(session):
            self.arcade.open(Route(interrupted, session))
        else:
            self.take_buttons(held)
