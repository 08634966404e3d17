"""The scene in which a game is played. Nothing here allocates until the scene changes."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, by_name
from bytecade.buttons import CHORD, MENU, PAUSE_TICKS
from bytecade.game import KNOCKED_OUT, RUN_ENDED, Game
from bytecade.screen import FRAME_BUDGET, LATEST

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.game import Options, Pilot
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.battery import Icon
    from bytecade.shell.countdown import Countdown
    from bytecade.shell.meter import Meter
    from bytecade.shell.scenes import Route

# The last position stays in sight this long before the results cover it.
_LINGER_TICKS = 90
# Longer than the gap between the taps of someone who is still playing.
HUSH_TICKS = 36
# The corner is brought up to date once in this many frames.
_CORNER_FRAMES = 32


class Setup:
    """Everything that decides how a game begins. It stays in play, so `launch` has its code."""

    def __init__(
        self, name: str, kind: type[Game], options: Options, seed: int, demo: bool = False
    ) -> None:
        self.name = name
        self.kind = kind
        self.options = options
        self.seed = seed
        self.demo = demo
        # The words that name its score table, if it has one; and the score that earns a place.
        self.table: str | None = None
        self.to_beat = 0
        # The record that it was resumed from or is suspended in, and a sum of that record.
        self.slot = ""
        self.slot_sum = 0
        # Whether it was put there unasked; and the title of its mode, if the game has modes.
        self.is_automatic = False
        self.mode = ""
        # The seat that this device's own player has.
        self.home = 0
        # Matches won by each seat, carried from one rematch to the next.
        self.wins = [0, 0, 0, 0]
        # The options that a suspended game's record names.
        self.recorded: list[str]


class Session:
    linked = silent = False

    def __init__(self, arcade: Arcade, setup: Setup, game: Game, pilots: list[Pilot]) -> None:
        self.arcade = arcade
        self.setup = setup
        self.game = game
        self.pilots = pilots
        self.people = game.people
        self.actions = [0] * game.seats
        self.begun = False
        # Whether the game has ended or been given up; and a result that is not yet in its table.
        self.ended = False
        self.result = 0
        # The initials that the result has in its table until the player has given theirs.
        self.entered = b""
        # Whether every person is out of a match that goes on.
        self.is_watched = False
        # The ticks for which no button must be down, before a menu that came unasked takes one.
        self.hush = 0
        # Not the game's own, which may mean something else by that name.
        self.advance: Callable[[Game, list[int]], None] = Game.advance
        # While the game is on the screen, the names of the objects that its `build` added.
        self.built: list[str] | None = None
        self.corner: Meter | Icon | None = None
        self.countdown: Countdown | None = None
        # True while the picture is behind the game.
        self.undrawn = False
        self._screen = arcade.screen
        self._pads = arcade.device.pads
        self._chord_ticks = self._frames = 0
        self._linger_ticks = _LINGER_TICKS

    def tick(self, held: int) -> None:
        if held or self.hush:
            self.hush = HUSH_TICKS if held else self.hush - 1
        if (held or self._chord_ticks) and self._asks_for_pause(held):
            self.pause()
        elif self.countdown:
            self.wait(False)
            self.countdown.tick()
        elif self.game.over:
            self._linger()
        else:
            self.step()

    def step(self) -> None:
        game = self.game
        actions = self.actions
        pads = self._pads
        seat = 0
        for pilot in self.pilots:
            actions[seat] = pilot.read(pads[seat])
            seat += 1
        self.advance(game, actions)
        if game.due_effect:
            self.sound_effect()
        if game.news and game.news in (RUN_ENDED, KNOCKED_OUT):
            self._take_news()

    def sound_effect(self) -> None:
        game = self.game
        sound = self.arcade.sound
        if game.over:
            sound.stop()
        if not self.silent:
            sound.play(game.due_effect, game.due_notes)
        game.due_effect = 0

    def draw(self) -> None:
        screen = self._screen
        screen.budget = FRAME_BUDGET
        if screen.late > LATEST:
            screen.catch_up()
        more = self.game.draw()
        self.undrawn = screen.flush() or more is True
        self._frames = frames = (self._frames + 1) % _CORNER_FRAMES
        if not frames and self.corner is not None:
            self.corner.draw()

    def pause(self) -> None:
        if not self.game.over:
            # Before anything is loaded, which would starve the speaker.
            self.arcade.sound.stop()
            from bytecade.shell import scenes

            self.hush = 0
            self.leave(scenes.Route(scenes.pause, self))

    def wait(self, paused: bool = True) -> None:
        """Called on each tick in which the game stands still."""

    def end(self) -> None:
        """Take the game's last result, once."""
        if not self.ended:
            self.ended = True
            self.result = self.game.take_result(True)
            self.entered = b""

    def close(self) -> None:
        """Called when the game is given up."""

    def leave(self, route: Route) -> None:
        self._chord_ticks = 0
        self.arcade.sound.stop()
        self.arcade.open(route)

    @by_name
    def dismantle(self) -> None:
        """A menu may need the picture's memory, so whatever `build` made is let go."""
        if self.built is not None:
            self.corner = self.countdown = None
            self._screen.hide_parts()
            for name in self.built:
                setattr(self.game, name, None)
            self.built = None

    def find_fault(self) -> None:
        """After an error, and before the picture is let go, since the fault may be in that."""
        try:
            from bytecade.shell.blame import in_picture

            self.arcade.failure = in_picture(self.game, self._screen)
        except MemoryError:
            pass

    def _asks_for_pause(self, held: int) -> bool:
        self._chord_ticks = self._chord_ticks + 1 if held & CHORD == CHORD else 0
        return (held & MENU != 0 or self._chord_ticks >= PAUSE_TICKS) and not self.game.over

    def _take_news(self) -> None:
        game = self.game
        setup = self.setup
        if game.news == RUN_ENDED:
            result = game.take_result(False)
            self.result = result if setup.table is not None and result > setup.to_beat else 0
        else:
            self.is_watched = True
        if setup.demo or game.over or (game.news == RUN_ENDED and not self.result):
            game.news = 0
        else:
            self._show_results()

    def _linger(self) -> None:
        self.wait()
        self._linger_ticks -= 1
        if not self._linger_ticks:
            self._show_results()

    def _show_results(self) -> None:
        self.arcade.sound.stop()
        from bytecade.shell import scenes

        self.leave(scenes.Route(scenes.results, self))
