"""Suspended games: Save and quit, the list under Continue, and going on with one."""

from __future__ import annotations

from bytecade._marks import PAINTING, belongs_to, cold
from bytecade.buttons import LEFT, A, B
from bytecade.options import from_text, resolve, to_text
from bytecade.shell.catalogue import card, load
from bytecade.shell.changing import Route, show_game
from bytecade.shell.menu import Dialog, Listing
from bytecade.shell.session import Session
from bytecade.shell.setup import make_game, make_pilots, make_setup, read_score_to_beat
from bytecade.storage import snapshot
from bytecade.storage.origins import forget_dropped, is_an_owners
from bytecade.storage.packing import UnkeptError
from bytecade.storage.progress import KEPT, as_words, with_words
from bytecade.storage.saves import ABSENT, SUSPENDED
from bytecade.storage.suspended import DIVIDER, facts_of, number, order
from bytecade.text import clock

belongs_to("shell", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game, Options
    from bytecade.options import Option
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.setup import Setup
    from bytecade.storage.saves import Saves

# Those of a suspended game's options that best tell it from another.
_TELLING = 4


def head_of(setup: Setup, game: Game, turn: int = 0) -> bytes:
    """Of a record. The frozen game follows."""
    facts = {"game": setup.name, "ranked": setup.table is not None, "mode": setup.mode}
    facts.update({"score": int(game.score), "ticks": game.ticks, "turn": turn})
    if setup.is_automatic:
        facts["auto"] = True
    if is_an_owners(game):
        facts["seed"] = setup.seed
    if setup.first_kept is not None:
        for name, word in as_words(setup.first_kept).items():
            facts[KEPT + name] = word
    return to_text(facts) + DIVIDER + to_text({n: setup.options[n] for n in setup.recorded}) + b"\n"


def _place(saves: Saves, session: Session, automatic: bool, replaced: str) -> tuple[str, bytes]:
    """A slot and a head: in the record that it came from, the one `replaced`, or a free one.

    Each game and mode has one automatic save.
    """
    setup = session.setup
    slot = setup.record[0] if saves.holds(setup.record) else replaced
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
    return slot, head_of(setup, session.game, turn + 1)


@cold("freeze")
def _keep(session: Session, slot: str, head: bytes) -> str:
    """Returns what cannot be kept, if anything, and then changes nothing."""
    # A copy might find no room beside the game.
    record = session.arcade.screen.strip
    record[:] = head
    try:
        snapshot.freeze_into(record, session.game, session.pilots, session.built or ())
    except UnkeptError as error:
        return str(error)
    session.arcade.saves().put(slot, record)
    session.setup.record = slot, sum(record)
    return ""


@cold("recovery")
def keep_if_able(saves: Saves, session: Session) -> str:
    """Unasked. Returns what cannot be kept, if anything."""
    return _keep(session, *_place(saves, session, True, ""))


@cold("suspend")
def ask_to_suspend(arcade: Arcade, session: Session, back: Route) -> Scene | Route:
    saves = arcade.saves()
    others = [] if saves.holds(session.setup.record) else saves.names(SUSPENDED)
    others = [slot for slot in others if "auto" not in facts_of(saves, slot)]
    choices = [("SAVE AND QUIT", Route(_suspend, session, ""))]
    if saves.state == ABSENT:
        text = "This board has no save memory. The game will be kept until you switch off."
    elif len(others) == 1:
        text = "There is a saved game already."
        choices = [
            ("KEEP BOTH", choices[0][1]),
            ("REPLACE IT", Route(_suspend, session, others[0])),
        ]
    else:
        return choices[0][1]
    return Dialog(arcade, "SAVE THIS GAME?", choices + [("BACK", back)], text)


def _suspend(arcade: Arcade, session: Session, replaced: str) -> Route:
    # An owner's game takes as much room to freeze as to paint.
    return Route(_freeze, session, *_place(arcade.saves(), session, False, replaced)).at(PAINTING)


@cold("freeze")
def _freeze(arcade: Arcade, session: Session, slot: str, head: bytes) -> Route:
    if unkept := _keep(session, slot, head):
        back = Route(arcade.scenes.pause, session)
        return Route(arcade.scenes.notice, "NOT SAVED", f"A save cannot keep {unkept}.", back)
    arcade.session = None
    return Route(arcade.scenes.store, Route(arcade.scenes.launcher, session.setup.name, "CONTINUE"))


@cold("suspended")
class SuspendedGames(Listing):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "CONTINUE", 0)
        saves = arcade.saves()
        self._facts = facts = {slot: facts_of(saves, slot) for slot in saves.names(SUSPENDED)}
        self._slots = sorted(facts, key=lambda slot: order(facts[slot], slot), reverse=True)
        self._titles = [card(arcade, facts[s].get("game", ""))[0] for s in self._slots]
        self.labels = [
            f"{title} {facts[slot].get('mode', '')}"
            for title, slot in zip(self._titles, self._slots)
        ]
        self.paint.footer("<:DELETE  " + self.hint("PLAY", "BACK"))
        self.repaint()

    def value(self, index: int) -> str:
        facts = self._facts[self._slots[index]]
        if "ticks" not in facts:
            return ""
        return f"{number(facts, 'score')} {clock(number(facts, 'ticks'))[:-3]}"

    def explain(self) -> tuple[str, str]:
        slot = self._slots[self.cursor]
        facts = self._facts[slot]
        if "ticks" in facts:
            score, time = self.value(self.cursor).split()
            note = "SAVED AUTOMATICALLY" if "auto" in facts else ""
            return note, f"{self.labels[self.cursor]}\nSCORE {score}, TIME {time}"
        # Version 0.2 kept none of that, so its options must tell it from another.
        values = from_text(self.arcade.saves().get(slot).split(b"\n", 1)[0])
        words = [values[name] for name in sorted(values) if name != "game"]
        dull = ("auto", "true", "false", "none")
        return "", " ".join([w for w in words if w.isalpha() and w not in dull][:_TELLING])

    def act(self, button: int) -> None:
        arcade = self.arcade
        slot = self._slots[self.cursor]
        if button == A:
            arcade.go(arcade.scenes.resume, slot)
        elif button == B:
            arcade.go(arcade.scenes.launcher, "", self.title)
        elif button == LEFT:
            arcade.go(_ask_to_delete, slot)


def _ask_to_delete(arcade: Arcade, slot: str) -> Scene:
    choices = [
        ("KEEP IT", Route(arcade.scenes.launcher, "", "CONTINUE")),
        ("DELETE", Route(_delete, slot)),
    ]
    return Dialog(arcade, "DELETE?", choices, "This saved game will be gone for good.", back=0)


def _delete(arcade: Arcade, slot: str) -> Route:
    arcade.saves().put(slot, b"")
    return Route(arcade.scenes.store, Route(arcade.scenes.launcher, "", "CONTINUE"))


@cold("resume")
def as_before(declared: Sequence[Option], given: Options) -> Options:
    """`given`, with each newer option that it lacks as things were before that option."""
    values = {option.name: option.before for option in declared if option.before is not None}
    values.update(given)
    return values


@cold("resume")
def go_on(arcade: Arcade, slot: str) -> Route:
    saves = arcade.saves()
    facts = facts_of(saves, slot)
    name = facts.get("game", "")
    try:
        kind = load(arcade, name)
        if arcade.guest:
            # Its import may have written.
            saves = arcade.saves()
        # A copy might find no room. Nothing else wants the strip until the game is painted.
        record = arcade.screen.strip
        record[:] = b""
        for piece in saves.pieces(slot):
            record += piece
        start = record.find(b"\n") + 1
        given = from_text(bytes(record[:start]).split(DIVIDER, 1)[-1])
        declared = kind.list_options()
        values = resolve(declared, as_before(declared, given), arcade.device.specs, forgiving=True)
    except ValueError as error:
        return _refusal(arcade, error)
    setup = make_setup(arcade, name, kind, values, False, facts.get("mode"))
    setup.is_automatic = "auto" in facts
    if "seed" in facts:
        # So that `start` makes the same things again.
        setup.seed = number(facts, "seed")
    if setup.first_kept is not None:
        # Likewise. The progress made since then is put in afterwards.
        words = {n[len(KEPT) :]: facts[n] for n in facts if n.startswith(KEPT)}
        setup.first_kept = with_words(kind.KEEP or {}, words)
    setup.record = slot, sum(record)
    if facts.get("ranked") != "true":
        setup.table = None
    read_score_to_beat(saves, setup)
    record[:start] = b""
    return Route(_thaw, setup, record).at(PAINTING)


@cold("making")
def _thaw(arcade: Arcade, setup: Setup, state: bytearray) -> Route:
    game = make_game(setup, arcade.device.specs)
    pilots = make_pilots(setup, game)
    try:
        snapshot.thaw(game, pilots, state)
    except ValueError as error:
        return _refusal(arcade, error)
    if is_an_owners(game):
        forget_dropped(game, pilots)
    if setup.stored_kept is not None:
        game.kept.update(setup.stored_kept)
    if game.seats > 1:
        setup.wins = game.wins = list(game.wins)
    return Route(show_game, Session(arcade, setup, game, pilots))


def _refusal(arcade: Arcade, error: ValueError) -> Route:
    text = f"The saved game cannot go on: {error}."
    return Route(arcade.scenes.notice, "CONTINUE", text, Route(arcade.scenes.launcher))
