"""The demo that an idle launcher plays."""

from __future__ import annotations

from bytecade import TICKS_PER_SECOND
from bytecade.options import resolve
from bytecade.shell import kinds, scenes
from bytecade.shell.scenes import Route
from bytecade.shell.seating import make_game, make_pilots
from bytecade.shell.session import Session, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade

_TICKS = 40 * TICKS_PER_SECOND


def demonstrate(arcade: Arcade, name: str) -> Route:
    specs = arcade.device.specs
    kind = kinds.load(arcade, name)
    modes = kind.list_modes(specs)
    options = dict(arcade.settings)
    options.update(resolve(kind.list_options(), modes[0].options if modes else {}, specs, []))
    setup = Setup(name, kind, options, arcade.device.random_seed(), True)
    game = make_game(setup, specs)
    return Route(scenes.show, Attract(arcade, setup, game, make_pilots(setup, game)))


class Attract(Session):
    # A device left in a pocket makes no sound.
    silent = True

    def tick(self, held: int) -> None:
        if held or self.game.over or self.game.ticks >= _TICKS:
            self.leave(Route(scenes.launcher, self.setup.name, "", not held))
        else:
            self.step()

    def pause(self) -> None:
        pass
