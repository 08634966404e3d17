"""Works out how a game begins. This needs its options loaded, which `launch` does not."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.chance import Chance
from bytecade.options import resolve
from bytecade.shell.session import Setup
from bytecade.storage.scores import Table

belongs_to("settings", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Options, Specs
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves

CUSTOM = "CUSTOM"


def make_setup(
    arcade: Arcade,
    name: str,
    kind: type[Game],
    values: Options,
    demo: bool = False,
    mode: str | None = None,
) -> Setup:
    """With no `mode`, it is worked out from the values."""
    options = dict(arcade.settings)
    options.update(values)
    setup = Setup(name, kind, options, arcade.seed, demo)
    arcade.seed = Chance(arcade.seed).next_seed()
    setup.mode = _mode_of(kind, values, arcade.device.specs) if mode is None else mode
    # Now, because a match of four leaves no room to load the game's options again.
    setup.recorded = recorded_options(setup)
    setup.table = None if demo else kind.table_for(options, arcade.device.specs)
    return setup


def _mode_of(kind: type[Game], values: Options, specs: Specs) -> str:
    declared = kind.list_options()
    modes = kind.list_modes(specs)
    for mode in modes:
        # Resolving is slow, and this rules out nearly every mode.
        if all(values.get(name) == mode.options[name] for name in mode.options):
            given = {o.name: values[o.name] for o in declared if o.personal or o.name == mode.vary}
            given.update(mode.options)
            if resolve(declared, given, specs, []) == values:
                return mode.title
    return CUSTOM if modes else ""


def read_score_to_beat(saves: Saves, setup: Setup) -> None:
    if setup.table is not None:
        setup.to_beat = Table(saves, setup.name, setup.table).to_beat()


def recorded_options(setup: Setup) -> list[str]:
    return [o.name for o in setup.kind.list_options() if setup.options[o.name] != o.before]
