"""Suspends a game into the saves, and resumes it from them."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.options import from_text, resolve, to_text
from bytecade.shell import scenes
from bytecade.shell.scenes import Route
from bytecade.shell.seating import make_game, make_pilots
from bytecade.shell.session import Session
from bytecade.storage import snapshot
from bytecade.storage.saves import SUSPENDED, open_saves

belongs_to("resume")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game, Options, Pilot
    from bytecade.options import Option
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Setup
    from bytecade.storage.saves import Saves


def record_of(setup: Setup, game: Game, pilots: list[Pilot], block: bytearray) -> bytearray:
    """It is put in `block`, since a copy might find no room beside the game."""
    values = {"game": setup.name, "ranked": setup.table is not None}
    for name in setup.recorded:
        values[name] = setup.options[name]
    block[:] = to_text(values) + b"\n"
    snapshot.freeze_into(block, game, pilots)
    return block


def keep(saves: Saves, session: Session) -> None:
    """In the record that it came from, or else in a free one. No other game is replaced."""
    setup = session.setup
    record = record_of(setup, session.game, session.pilots, session.arcade.screen.strip)
    if not saves.holds(setup):
        setup.slot = SUSPENDED
        number = 1
        while saves.size(setup.slot):
            number += 1
            setup.slot = f"{SUSPENDED} {number}"
    saves.put(setup.slot, record)
    setup.slot_sum = sum(record)


def as_before(declared: Sequence[Option], given: Options) -> Options:
    """`given`, with each newer option that it lacks as things were before that option."""
    values = {option.name: option.before for option in declared if option.before is not None}
    values.update(given)
    return values


def go_on(arcade: Arcade, slot: str) -> Route:
    from bytecade.shell.kinds import load
    from bytecade.shell.setups import make_setup, read_score_to_beat

    saves = open_saves(arcade)
    record = saves.get(slot)
    start = record.find(b"\n") + 1
    given = from_text(record[:start])
    name = given.get("game", "")
    try:
        kind = load(arcade, name)
        declared = kind.list_options()
        values = resolve(declared, as_before(declared, given), arcade.device.specs, forgiving=True)
    except ValueError as error:
        return _refusal(error)
    setup = make_setup(arcade, name, kind, values)
    setup.slot = slot
    setup.slot_sum = sum(record)
    if given.get("ranked") != "true":
        setup.table = None
    read_score_to_beat(saves, setup)
    return Route(_thaw, setup, memoryview(record)[start:])


def _thaw(arcade: Arcade, setup: Setup, state: memoryview) -> Route:
    game = make_game(setup, arcade.device.specs)
    pilots = make_pilots(setup, game)
    try:
        snapshot.thaw(game, pilots, state)
    except ValueError as error:
        return _refusal(error)
    return Route(scenes.show, Session(arcade, setup, game, pilots))


def _refusal(error: ValueError) -> Route:
    text = f"The saved game cannot go on: {error}."
    return Route(scenes.notice, "CONTINUE", text, Route(scenes.launcher))
