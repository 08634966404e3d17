"""Suspends a game into the saves, and resumes it from them."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.options import from_text, resolve, to_text
from bytecade.shell import scenes
from bytecade.shell.scenes import Route
from bytecade.shell.seating import make_game, make_pilots
from bytecade.shell.session import Session
from bytecade.storage import snapshot
from bytecade.storage.packing import UnkeptError
from bytecade.storage.saves import SUSPENDED, open_saves
from bytecade.storage.suspended import DIVIDER, facts_of, number

belongs_to("resume")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game, Options, Pilot
    from bytecade.options import Option
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Setup
    from bytecade.storage.saves import Saves


def record_of(
    setup: Setup,
    game: Game,
    pilots: list[Pilot],
    block: bytearray,
    turn: int = 0,
    built: Sequence[str] = (),
) -> bytearray:
    """It is put in `block`, since a copy might find no room beside the game."""
    facts = {"game": setup.name, "ranked": setup.table is not None, "mode": setup.mode}
    facts.update({"score": int(game.score), "ticks": game.ticks, "turn": turn})
    if setup.is_automatic:
        facts["auto"] = True
    if snapshot.is_an_owners(game):
        facts["seed"] = setup.seed
    block[:] = to_text(facts) + DIVIDER
    block += to_text({name: setup.options[name] for name in setup.recorded}) + b"\n"
    snapshot.freeze_into(block, game, pilots, built)
    return block


def keep(saves: Saves, session: Session, automatic: bool, replaced: str = "") -> None:
    """In the record that it came from, in place of the one `replaced`, or else in a free one.

    Each game and mode has one automatic save. May raise UnkeptError, and then changes nothing.
    """
    setup = session.setup
    slot = setup.slot if saves.holds(setup) else replaced
    # One that the player asked for never becomes automatic.
    automatic = automatic and (setup.is_automatic or not slot)
    turn = 0
    for other in saves.names(SUSPENDED):
        facts = facts_of(saves, other)
        turn = max(turn, number(facts, "turn"))
        is_twin = "auto" in facts and (facts.get("game"), facts.get("mode")) == (
            setup.name,
            setup.mode,
        )
        slot = slot or (other if automatic and is_twin else "")
    count = 1
    while not slot:
        slot = f"{SUSPENDED} {count}" if count > 1 else SUSPENDED
        slot = "" if saves.size(slot) else slot
        count += 1
    setup.is_automatic = automatic
    block = session.arcade.screen.strip
    record = record_of(setup, session.game, session.pilots, block, turn + 1, session.built or ())
    saves.put(slot, record)
    setup.slot = slot
    setup.slot_sum = sum(record)


def keep_if_able(saves: Saves, session: Session) -> str:
    """Unasked. Returns what cannot be kept, if anything."""
    try:
        keep(saves, session, True)
    except UnkeptError as error:
        return str(error)
    return ""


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
    given = from_text(record[:start].split(DIVIDER, 1)[-1])
    facts = facts_of(saves, slot)
    name = facts.get("game", "")
    try:
        kind = load(arcade, name)
        declared = kind.list_options()
        values = resolve(declared, as_before(declared, given), arcade.device.specs, forgiving=True)
    except ValueError as error:
        return _refusal(error)
    setup = make_setup(arcade, name, kind, values, False, facts.get("mode"))
    setup.is_automatic = "auto" in facts
    if "seed" in facts:
        # So that `start` makes the same things again.
        setup.seed = number(facts, "seed")
    setup.slot = slot
    setup.slot_sum = sum(record)
    if facts.get("ranked") != "true":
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
    if game.seats > 1:
        setup.wins = game.wins = list(game.wins)
    return Route(scenes.show, Session(arcade, setup, game, pilots))


def _refusal(error: ValueError) -> Route:
    text = f"The saved game cannot go on: {error}."
    return Route(scenes.notice, "CONTINUE", text, Route(scenes.launcher))
