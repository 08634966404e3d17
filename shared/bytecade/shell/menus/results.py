"""What follows the end of a game."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.shell.loader import load
from bytecade.shell.menus.dialog import Dialog
from bytecade.shell.menus.initials import Initials, claim
from bytecade.shell.menus.menu import LAUNCHER
from bytecade.storage.saves import SUSPENDED, open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session

_DEMO_TICKS = 4 * TICKS_PER_SECOND


def finish(arcade: Arcade, session: Session) -> Scene | None:
    resumed = session.setup.resumed
    if resumed:
        open_saves(arcade).put(SUSPENDED, b"")
    table, result, place = claim(session, True)
    if place:
        return Initials(arcade, table, result, Results, session, place)
    if resumed:
        arcade.open("menus.storing.store", Results, session, 0)
        return None
    return Results(arcade, session, 0)


class Results(Dialog):
    def __init__(self, arcade: Arcade, session: Session, place: int) -> None:
        setup = session.setup
        title, figures = load(setup.name + ".report").summary(session.game, setup)
        again = "REMATCH" if session.game.seats > 1 else "PLAY AGAIN"
        choices = [(again, "launch.again", setup), ("QUIT", LAUNCHER, setup.name)]
        text = "NEW RECORD!" if place == 1 else f"NUMBER {place} IN THE TABLE" if place else ""
        super().__init__(arcade, title, choices, text, figures, session=session)
        self._demo = setup.demo

    def tick(self, held: int) -> None:
        super().tick(held)
        if self._demo and self.idle_ticks == _DEMO_TICKS:
            self.arcade.open(*self.choices[0][1:])
