"""Gets people to their seats: asks where a second player is, and shows each their keys."""

from __future__ import annotations

from bytecade import font
from bytecade._marks import cold
from bytecade.buttons import MENU, A, B
from bytecade.shell.changing import Route
from bytecade.shell.help import caps
from bytecade.shell.menu import Dialog, Menu
from bytecade.shell.painter import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session
    from bytecade.shell.setup import Setup

_SEAT_UNITS = 23


@cold("join")
def seat_two(arcade: Arcade, setup: Setup) -> Scene | Route:
    """For a game of TWO_PLAYERS. It asks only where the board has both ways."""
    specs = arcade.device.specs
    here, linked = Route(_seat, setup, False), Route(_seat, setup, True)
    back = Route(arcade.scenes.launcher, setup.name)
    if setup.demo or not arcade.waits_for_people:
        return here
    if specs.seats > 1 and specs.has_link:
        choices = [("ON THIS DEVICE", here), ("OVER THE CABLE", linked), ("BACK", back)]
        return Dialog(arcade, "TWO PLAYERS", choices)
    if specs.seats > 1 or specs.has_link:
        return linked if specs.has_link else here
    text = "This game is for two. This board has buttons for only one, and no link cable."
    return Route(arcade.scenes.notice, "TWO PLAYERS", text, back)


def _seat(arcade: Arcade, setup: Setup, is_linked: bool) -> Route:
    setup.options["link"] = is_linked
    return Route(arcade.scenes.begin, setup)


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
