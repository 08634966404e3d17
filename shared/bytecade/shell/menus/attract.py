"""The demo that an idle launcher plays."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.options import resolve
from bytecade.shell import launch
from bytecade.shell.session import Session, Setup
from bytecade.storage import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade

_TICKS = 40 * TICKS_PER_SECOND


class Attract:
    def __init__(self, arcade: Arcade, name: str) -> None:
        options = dict(arcade.settings)
        options.update(resolve(settings.declared(name), {}, arcade.device.specs))
        setup = Setup(name, options, arcade.device.random_seed(), True)
        game, pilots = launch.make_game(setup, arcade.device.specs)
        self.session = launch.show(arcade, Session(arcade, setup, game, pilots))
        arcade.sound.stop()

    def tick(self, held: int) -> None:
        session = self.session
        game = session.game
        if held or game.over or game.ticks >= _TICKS:
            session.arcade.open("menus.launcher.Launcher", session.setup.name, "", not held)
        else:
            # Not `session.step`: a device left in a pocket makes no sound.
            session.actions[0] = session.pilots[0].read(0)
            game.tick(session.actions)

    def draw(self) -> None:
        self.session.draw()
