"""The scene in which a game is played. Nothing allocates from its painting until it is left."""

from __future__ import annotations

from bytecade._marks import IN_PLAY, belongs_to, by_name, cold
from bytecade.buttons import CHORD, MENU, PAUSE_TICKS
from bytecade.game import KNOCKED_OUT, RUN_ENDED, Game
from bytecade.grid import Grid
from bytecade.screen import FRAME_BUDGET, LATEST
from bytecade.shell.corner import Icon, Meter
from bytecade.shell.countdown import Countdown, watch

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.game import Pilot
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.setup import Setup

# The last position stays in sight this long before the results cover it.
_LINGER_TICKS = 90
# Longer than the gap between the taps of someone who is still playing.
HUSH_TICKS = 36
# The corner is brought up to date once in this many frames.
_CORNER_FRAMES = 32
# A picture that has not settled after this many frames is one that keeps moving.
_MOST_FRAMES = 300


class Session:
    linked = silent = False

    @cold("making")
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
        # Whether it was left for an action of the game's, and not for a press.
        self.is_between = False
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
        # Real pixels to an art pixel, while it is on the screen.
        self.scale = self._menus_scale = arcade.screen.scale
        self.is_cramped = False
        self._screen = arcade.screen
        self._pads = arcade.device.pads
        self._chord_ticks = self._frames = 0
        self._chord_pauses = game.CHORD_PAUSES is not False or not game.specs.buttons & MENU
        self._linger_ticks = _LINGER_TICKS
        # Now, so that the code which reads a tune is gone before the picture is painted.
        arcade.sound.set_tune(game.TUNE)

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
        if game.due_action is not None:
            self.go_between()
            return
        if game.due_effect:
            self.sound_effect()
        if game.news and game.news in (RUN_ENDED, KNOCKED_OUT):
            self._take_news()

    def go_between(self) -> None:
        """The tick's effect is left for the next, since loading would cut it short."""
        self.wait(False)
        self.leave()
        self.is_between = True
        self.arcade.go_from(self, lambda scenes: scenes.between)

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
        self.undrawn = screen.flush(self.game.ticks) or more is True
        self._frames = frames = (self._frames + 1) % _CORNER_FRAMES
        if not frames and self.corner is not None:
            self.corner.draw()

    def pause(self) -> None:
        if not self.game.over:
            self.hush = 0
            self.leave()
            self.arcade.answer()
            self.arcade.go_from(self, lambda scenes: scenes.pause)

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

    def leave(self) -> None:
        """Called before a change of scene loads anything, which takes time and room."""
        self._chord_ticks = 0
        self.arcade.sound.stop()
        self.dismantle()

    @by_name
    def dismantle(self) -> None:
        """A menu may need the picture's memory, so whatever `build` made is let go."""
        if self.built is not None:
            self.corner = self.countdown = None
            self._screen.hide_parts()
            self._screen.scale = self._menus_scale
            for name in self.built:
                setattr(self.game, name, None)
            self.built = None

    def _asks_for_pause(self, held: int) -> bool:
        is_chord = held & CHORD == CHORD and self._chord_pauses
        self._chord_ticks = self._chord_ticks + 1 if is_chord else 0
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
        self.leave()
        self.arcade.go_from(self, lambda scenes: scenes.results)


@cold("show")
@by_name
def build_picture(arcade: Arcade, session: Session, counts_down: bool) -> list[Grid]:
    """Returns the grids on which a countdown would cover more than cells. More may be added."""
    game = session.game
    session.dismantle()
    arcade.session = session
    if not session.begun:
        session.begun = True
        if arcade.on_game is not None and not session.silent:
            arcade.on_game(session)
    for pilot in session.pilots:
        # The chord that asked for a pause must not count as a move.
        pilot.reset()
    screen = arcade.screen
    screen.clear(arcade.theme.paper)
    screen.calm = arcade.settings["calm"]
    unbuilt = [name for name, value in game.__dict__.items() if value is not None]
    # Our games draw nothing but cells where the countdown goes, and watching would slow them.
    covered: list[Grid] = []
    if arcade.guest and counts_down:
        watch(screen, covered)
    # Already, in case there is no room to make the real list.
    session.built = []
    screen.scale = session.scale
    screen.is_cramped = session.is_cramped
    try:
        game.build(screen, arcade.theme)
    finally:
        added = [name for name in game.__dict__ if name not in unbuilt]
        # One that is still None is the rules', and they may yet put something there.
        plain = (int, str, type(None))
        session.built = [name for name in added if not isinstance(getattr(game, name), plain)]
    return covered


@cold("curtain")
def raise_curtain(arcade: Arcade, session: Session, counts_down: bool, covered: list[Grid]) -> None:
    """Draw the first picture of what has been built, and count down or play."""
    screen = arcade.screen
    for part in screen.parts:
        if isinstance(part, Grid) and part.unstaged:
            part.take_on_sprites()
    # Before the first picture, which is a window's last chance to make room for it.
    if arcade.settings["meter"]:
        session.corner = Meter(arcade.device, screen, arcade.theme)
    elif arcade.device.battery_millivolts():
        session.corner = Icon(arcade.device, screen, arcade.theme)
    for _ in range(_MOST_FRAMES):
        session.draw()
        if not session.undrawn:
            break
    screen.watcher = None
    is_played = arcade.waits_for_people and not (session.setup.demo or session.game.over)
    if counts_down and is_played and screen.focus:
        session.countdown = Countdown(session, any(grid in covered for grid in screen.focus))
    elif arcade.settings["music"] and arcade.touched and not session.silent:
        arcade.sound.resume()
