"""Works out how a game begins. This needs its options loaded, which `launch` does not."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.chance import Chance
from bytecade.shell.session import Setup
from bytecade.storage.scores import Table

belongs_to("settings", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves


def make_setup(
    arcade: Arcade, name: str, kind: type[Game], values: Options, demo: bool = False
) -> Setup:
    options = dict(arcade.settings)
    options.update(values)
    setup = Setup(name, kind, options, arcade.seed, demo)
    arcade.seed = Chance(arcade.seed).next_seed()
    # Now, because a match of four leaves no room to load the game's options again.
    setup.recorded = recorded_options(setup)
    setup.table = None if demo else kind.table_for(options, arcade.device.specs)
    return setup


def read_score_to_beat(saves: Saves, setup: Setup) -> None:
    if setup.table is not None:
        setup.to_beat = Table(saves, setup.name, setup.table).to_beat()


def recorded_options(setup: Setup) -> list[str]:
    return [o.name for o in setup.kind.list_options() if setup.options[o.name] != o.before]
