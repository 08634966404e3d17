"""What every game is. docs/kit.md is the reference, and docs/tutorial.md builds one."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import IN_PLAY, belongs_to, cold
from bytecade.buttons import ARROWS, A
from bytecade.chance import Chance
from bytecade.options import table_words, unusual

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from bytecade.checks import Words
    from bytecade.options import Mode, Option
    from bytecade.screen import Screen
    from bytecade.themes import Theme

    Options = dict[str, Any]
    Progress = dict[str, Any]
    """Numbers by name. Not `float`, or a game could not index a list with one."""
    Parts = list[tuple[object, str]]
    """Objects, each with the names of its attributes that a suspended game keeps."""

    class Specs(Protocol):
        """The facts about a board that decide what it can offer. Rules must not depend on them."""

        width: int
        height: int
        seats: int
        buttons: int
        has_link: bool
        has_backlight: bool
        has_speaker: bool
        has_memory_to_spare: bool
        without: tuple[str, ...]
        """Games that the board cannot run."""


if not TYPE_CHECKING:
    # So that a game can import them for its annotations.
    Options = dict
    Specs = object

NOBODY = -1

# What a game that is not over can put in its `news`. Any other value there is the game's own
# affair, so these are numbers that it will not come to by chance.
RUN_ENDED = -0x3E571
KNOCKED_OUT = -0x3E572

# The default demo holds its buttons this long, and scatters them with this odd number.
_MASH_TICKS = 16
_MASH_FACTOR = 40503
# A second press counts from this many ticks after the first began, and after it was last down.
_AFTER_PRESS_TICKS = 5
_AFTER_RELEASE_TICKS = 4


class Pilot:
    """Plays one seat: a person's controls, a computer player or a script."""

    def read(self, held: int) -> int:
        """This tick's actions, given the seat's buttons. It must not allocate."""
        return held

    def reset(self) -> None:
        """Forget what was held before a menu."""


class _Autopilot(Pilot):
    """The computer player of a game that has only `autoplay`."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def read(self, held: int) -> int:
        return self._game.autoplay()


class Debounce:
    """For a button that must not act twice when a worn switch closes twice."""

    def __init__(self, buttons: int) -> None:
        self._buttons = buttons
        self._wait = self._muted = self._held = 0

    def read(self, held: int) -> int:
        """Call it on every tick. It leaves out a press that comes too soon after the last."""
        down = held & self._buttons
        if not (down or self._wait or self._held):
            return held
        wait = self._wait - 1 if self._wait else 0
        if down and not self._held:
            self._muted = self._buttons if wait else 0
            wait = wait or _AFTER_PRESS_TICKS
        if down and not self._muted and wait < _AFTER_RELEASE_TICKS:
            wait = _AFTER_RELEASE_TICKS
        self._wait = wait
        self._held = down
        return held & ~self._muted


class Game:
    """A subclass needs only `tick`. Everything else has a default."""

    TITLE = ""
    PICTURE: Sequence[str] = ()
    TUNE: sound.Tune | None = None
    HELP = ""
    CONTROLS: Sequence[tuple[int, str]] = ()
    TEACH = False
    OPTIONS: Sequence[Option] = ()
    MODES: Sequence[Mode] = ()
    TABLE: Sequence[str] = ()
    SAVE = ""
    KEEP: Progress | None = None
    TITLE_SCREEN = ""
    COUNTDOWN = CHORD_PAUSES = True
    TWO_PLAYERS = False
    # Whatever SAVE says.
    ALWAYS_SAVED = (
        "seed ticks score held pressed chance over winner news kept presses second_held due_action"
    )
    NEVER_SAVED = "options specs due_effect due_notes"

    seats = people = 1
    # The shell sets these for a match: each seat's name and matches won, and this device's seat.
    names: Sequence[str] = ()
    wins: Sequence[int] = ()
    home = 0

    def __init__(
        self, options: Options, seed: int, specs: Specs, kept: Progress | None = None
    ) -> None:
        """Leave this alone, and write `start`."""
        self.options = options
        self.seed = seed
        self.specs = specs
        self.chance = Chance(seed)
        self.ticks = self.score = self.held = self.pressed = self.due_effect = 0
        if not hasattr(self, "news"):
            self.news = 0
        self.over = False
        # Now, because adding an attribute in play may allocate.
        self.winner = NOBODY
        self.due_notes = b""
        self.due_action: Callable[[], object] | None = None
        # A game may have a constant of its own by one of these names.
        if isinstance(self.KEEP, dict):
            self.kept = dict(kept or self.KEEP)
        if self.TWO_PLAYERS is True:
            self.seats = self.people = 2
            self.presses = [0, 0]
            self.second_held = 0
        self.start(options)

    def start(self, options: Options) -> None:
        """Make the game's state. This may allocate."""

    def build(self, screen: Screen, theme: Theme) -> None:
        """Put the state on a cleared screen, at the start and after every menu. May allocate."""

    def tick(self, pads: list[int]) -> None:
        """Move the game on by a sixtieth of a second. This must not allocate."""

    def draw(self) -> bool | None:
        """Bring labels and the like up to date, once a frame. This must not allocate.

        It may return True to say that it has left some of its work for the next frame.
        """
        return None

    def autoplay(self) -> int:
        """The buttons that the demo holds on this tick. This must not allocate."""
        return (self.ticks // _MASH_TICKS & 0x3FFF) * _MASH_FACTOR >> 7 & (ARROWS | A)

    def play(self, effect: int | bytes) -> None:
        """One of `sound`'s effects, or your own from `sound.notes`."""
        if isinstance(effect, bytes):
            self.due_notes = effect
            effect = sound.OWN
        if effect > self.due_effect:
            self.due_effect = effect

    def between(self, action: Callable[[], object]) -> None:
        """Call it after this tick, outside any frame, so that it may allocate. `build` follows."""
        self.due_action = action

    def win(self, seat: int = 0) -> None:
        self.winner = seat
        self.over = True

    def advance(self, pads: list[int]) -> None:
        """How the shell runs one tick. It calls this very function, and never an override."""
        self.ticks += 1
        held = pads[0]
        self.pressed = held & ~self.held
        self.held = held
        if self.TWO_PLAYERS is True:
            self.presses[0] = self.pressed
            self.presses[1] = pads[1] & ~self.second_held
            self.second_held = pads[1]
        self.tick(pads)

    # The rest is for a larger game, which keeps its parts in modules and imports each in the
    # method that needs it. Only what it still refers to then stays in memory during play.

    @classmethod
    def list_options(cls) -> Sequence[Option]:
        return cls.OPTIONS

    @classmethod
    def list_modes(cls, specs: Specs) -> Sequence[Mode]:
        return cls.MODES

    @classmethod
    def list_controls(cls, options: Options, specs: Specs) -> Sequence[tuple[int, str]]:
        return cls.CONTROLS

    @classmethod
    def help_text(cls) -> str:
        return cls.HELP

    @classmethod
    @cold("options")
    def table_for(cls, options: Options, specs: Specs) -> str | None:
        """The words that name the score table for these options, or None if they earn no place."""
        odd = unusual(cls.list_options(), options, specs)
        return None if odd else table_words(cls.TABLE, cls.MODES, options)

    @classmethod
    def ranks_by_time(cls, table: str) -> bool:
        """Whether that table's results are ticks, with the fewest first."""
        return False

    @classmethod
    def scenario_words(cls) -> Words[Any] | None:
        """On the desktop only. With None, a scenario's words are the buttons."""
        return None

    def make_controls(self, seat: int) -> Pilot:
        """What turns a person's buttons into the numbers that `tick` is given."""
        return Pilot()

    def make_bot(self, seat: int) -> Pilot:
        return _Autopilot(self)

    def take_result(self, leaving: bool) -> int:
        """What to offer the score table, or 0. If `leaving`, the game goes no further."""
        return self.score if leaving else 0

    @cold("results")
    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        """The results screen's title, and its figures by name."""
        title = "GAME OVER"
        if self.winner != NOBODY:
            name = self.names[self.winner] if self.seats > 1 else "YOU"
            title = "YOU WIN" if name == "YOU" else name + " WINS"
        return title, [("SCORE", str(self.score))]

    def saved_parts(self, pilots: list[Pilot]) -> Parts | None:
        """In place of SAVE, for a format that is compact and can be kept between releases."""
        return None

    def restored(self, parts: Parts) -> None:
        """Called after a suspended state is put back, to work out again what was not kept."""

    def checksum(self) -> int:
        """Sixteen bits that two linked devices compare on every tick. It must not allocate."""
        return (int(self.score) ^ self.chance.state) & 0xFFFF

    def meet(self, seat: int, options: Options) -> None:
        """That seat is on the other end of a link, and has its own values for these options."""


@cold("between")
def take_due_action(game: Game) -> None:
    """For the shell, after a tick that called `between`. One action may ask for another."""
    while game.due_action is not None:
        action, game.due_action = game.due_action, None
        action()
