"""Puts a game on the screen. None of this stays in memory during play."""

from __future__ import annotations

from bytecade._marks import PAINTING, belongs_to, by_name
from bytecade.grid import Grid
from bytecade.screen import Screen
from bytecade.sound import GO

belongs_to("show", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.screen import Bytes
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

    Put = Callable[[int, int, int, int, Bytes], None]

# A picture that has not settled after this many frames is one that keeps moving.
_MOST_FRAMES = 300


@by_name
def paint(arcade: Arcade, session: Session, counts_down: bool) -> None:
    game = session.game
    session.dismantle()
    arcade.session = session
    if not session.begun:
        session.begun = True
        if arcade.on_game is not None and not session.silent:
            arcade.on_game(session)
        arcade.sound.set_tune(game.TUNE)
    for pilot in session.pilots:
        # The chord that asked for a pause must not count as a move.
        pilot.reset()
    screen = arcade.screen
    screen.fill(0, 0, screen.width, screen.height, arcade.theme.paper)
    unbuilt = [name for name, value in game.__dict__.items() if value is not None]
    covered: list[Grid] = []
    # Our games draw nothing but cells where the countdown goes, and this would slow them.
    put = _note_what_is_covered(screen, covered) if arcade.guest and counts_down else None
    try:
        game.build(screen, arcade.theme)
    finally:
        added = [name for name in game.__dict__ if name not in unbuilt]
        # One that is still None is the rules', and they may yet put something there.
        plain = (int, str, type(None))
        session.built = [name for name in added if not isinstance(getattr(game, name), plain)]
    for _ in range(_MOST_FRAMES):
        session.draw()
        if not session.undrawn:
            break
    if put is not None:
        screen.put = put  # type: ignore[method-assign, assignment]
    _add_corner(arcade, session)
    if (
        counts_down
        and arcade.waits_for_people
        and screen.focus
        and not (session.setup.demo or game.over)
    ):
        from bytecade.shell.countdown import Countdown

        session.countdown = Countdown(session, any(grid in covered for grid in screen.focus))
        return
    if not counts_down:
        arcade.sound.play(GO)
    if arcade.settings["music"] and arcade.touched and not session.silent:
        arcade.sound.resume()


def _note_what_is_covered(screen: Screen, covered: list[Grid]) -> Put:
    """Adds each grid on which something is drawn where a countdown goes. Returns the real `put`."""
    from bytecade.shell.countdown import is_in_the_way

    def noting(x: int, y: int, width: int, height: int, pixels: Bytes) -> None:
        # A game may have kept this, to call in play.
        for part in screen.parts if screen.put is noting else ():
            if isinstance(part, Grid) and part not in covered:
                if is_in_the_way(part, x, y, width, height):
                    covered.append(part)
        Screen.put(screen, x, y, width, height, pixels)

    put = screen.put
    screen.put = noting  # type: ignore[method-assign]
    return put


def _add_corner(arcade: Arcade, session: Session) -> None:
    if arcade.settings["meter"]:
        from bytecade.shell.meter import Meter

        session.corner = Meter(arcade.device, arcade.screen, arcade.theme)
    elif arcade.device.battery_millivolts():
        from bytecade.shell.battery import Icon

        session.corner = Icon(arcade.device, arcade.screen, arcade.theme)
