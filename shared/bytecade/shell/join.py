"""Shows each person their keys, and waits until all have pressed one."""

from __future__ import annotations

from bytecade import font
from bytecade._marks import cold
from bytecade.buttons import MENU, A, B
from bytecade.shell.help import caps
from bytecade.shell.menu import Menu
from bytecade.shell.painter import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

_SEAT_UNITS = 23


@cold("join")
class Join(Menu):
    def __init__(self, arcade: Arcade, session: Session) -> None:
        super().__init__(arcade)
        self.people = session.people
        self._session = session
        self._ready = [False] * self.people
        self._y = self.paint.heading("WHO IS PLAYING?")
        self.paint.footer(arcade.device.label(MENU) + ":BACK")
        for seat in range(self.people):
            self._seat(seat)

    def tick(self, held: int) -> None:
        arcade = self.arcade
        for seat in range(self.people):
            if arcade.device.pads[seat] & (A | B) and not self._ready[seat]:
                self._ready[seat] = True
                self._seat(seat)
        if held & MENU:
            arcade.go(arcade.scenes.launcher, self._session.setup.name)
        elif all(self._ready):
            arcade.go(arcade.scenes.show, self._session)

    def _seat(self, seat: int) -> None:
        paint = self.paint
        device = self.arcade.device
        game = self._session.game
        y = self._y + seat * _SEAT_UNITS * paint.unit
        ready = self._ready[seat]
        state = "READY " + font.TICK if ready else "PRESS " + device.label(A, seat)
        paint.row(y, f"PLAYER {seat + 1}", state, ready)
        # Wrapping does not break at a ~, which keeps each key beside its job.
        pairs = [
            ("+".join([cap[0] for cap in caps(device, buttons, seat)]) + ":" + job).replace(
                " ", "~"
            )
            for buttons, job in game.list_controls(game.options, device.specs)
        ]
        lines = wrap(" ".join(pairs), paint.width // (4 * paint.unit))
        for at, line in enumerate(lines[:2]):
            words = line.replace("~", " ")
            paint.centred(y + (10 + 6 * at) * paint.unit, words, self.arcade.theme.dim, False)
