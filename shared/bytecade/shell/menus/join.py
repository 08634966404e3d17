"""Shows each person their keys, and waits until all have pressed one."""

from __future__ import annotations

from bytecade import font
from bytecade.buttons import DOWN, DROP, LEFT, MENU, RIGHT, A, B, C
from bytecade.shell.menus.menu import LAUNCHER, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session


class Join(Menu):
    def __init__(self, arcade: Arcade, session: Session) -> None:
        super().__init__(arcade)
        self.people = session.people
        self._session = session
        self._ready = [False] * self.people
        self._y = self.paint.heading("PRESS TURN TO JOIN")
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
            arcade.open(LAUNCHER, self._session.setup.name)
        elif all(self._ready):
            arcade.open("launch.enter", self._session)

    def _seat(self, seat: int) -> None:
        paint = self.paint
        y = self._y + seat * 24 * paint.unit
        ready = self._ready[seat]
        paint.row(y, f"PLAYER {seat + 1}", "READY " + font.TICK if ready else "", ready, 9)

        def keys(*buttons: int) -> str:
            return " ".join([self.arcade.device.label(button, seat) for button in buttons])

        moves = f"MOVE {keys(LEFT, RIGHT, DOWN)}"
        paint.centred(y + 10 * paint.unit, moves, self.theme.dim, False)
        rest = f"TURN {keys(A, B)}  DROP {keys(DROP)}  HOLD {keys(C)}"
        paint.centred(y + 16 * paint.unit, rest, self.theme.dim, False)
