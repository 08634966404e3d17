"""What follows the end of a game, of one run in it, or of a person's part in it."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade._marks import belongs_to
from bytecade.game import NOBODY, RUN_ENDED
from bytecade.shell import scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.initials import offer, place_of
from bytecade.shell.scenes import Route
from bytecade.storage.saves import open_saves

belongs_to("results")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session

_DEMO_TICKS = 4 * TICKS_PER_SECOND


def take_stock(arcade: Arcade, session: Session) -> Scene | Route:
    game = session.game
    if not game.over:
        news = game.news
        game.news = 0
        if news == RUN_ENDED:
            return offer(arcade, session, Route(scenes.show, session))
        return KnockedOut(arcade, session)
    session.end()
    open_saves(arcade).discard(session.setup)
    if game.winner != NOBODY:
        session.setup.wins[game.winner] += 1
    return offer(arcade, session, Route(Results, session, place_of(arcade, session)))


class Results(Dialog):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, place: int) -> None:
        setup = session.setup
        title, figures = session.game.summarise()
        again = "REMATCH" if session.game.seats > 1 else "PLAY AGAIN"
        choices = [
            (again, Route(scenes.again, setup)),
            ("QUIT", Route(scenes.launcher, setup.name)),
        ]
        text = "NEW RECORD!" if place == 1 else f"NUMBER {place} IN THE TABLE" if place else ""
        super().__init__(arcade, title, choices, text, figures)
        self._demo = setup.demo

    def tick(self, held: int) -> None:
        super().tick(held)
        if self._demo and self.idle_ticks == _DEMO_TICKS:
            self.arcade.open(self.choices[0][1])


class KnockedOut(Dialog):
    def __init__(self, arcade: Arcade, session: Session) -> None:
        setup = session.setup
        title, figures = session.game.summarise()
        choices = [
            ("REMATCH", Route(_leave, session, Route(scenes.again, setup))),
            ("WATCH", Route(scenes.show, session)),
            ("QUIT", Route(_leave, session, Route(scenes.launcher, setup.name))),
        ]
        super().__init__(arcade, title, choices, figures=figures, back=1)


def _leave(arcade: Arcade, session: Session, then: Route) -> Route:
    session.ended = True
    open_saves(arcade).discard(session.setup)
    return Route(scenes.store, then)
