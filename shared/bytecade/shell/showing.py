"""Puts a game on the screen. None of this stays in memory during play."""

from __future__ import annotations

from bytecade._marks import PAINTING, belongs_to, by_name

belongs_to("show", kept=PAINTING)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

# A picture that has not settled after this many frames is one that keeps moving.
_MOST_FRAMES = 300


@by_name
def paint(arcade: Arcade, session: Session) -> None:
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
    try:
        game.build(screen, arcade.theme)
    finally:
        added = [name for name in game.__dict__ if name not in unbuilt]
        session.built = [name for name in added if not isinstance(getattr(game, name), (int, str))]
    for _ in range(_MOST_FRAMES):
        session.draw()
        if not session.undrawn:
            break
    _add_corner(arcade, session)
    if arcade.waits_for_people and screen.focus and not (session.setup.demo or game.over):
        from bytecade.shell.countdown import Countdown

        session.countdown = Countdown(session)
    elif arcade.settings["music"] and arcade.touched and not session.silent:
        arcade.sound.resume()


def _add_corner(arcade: Arcade, session: Session) -> None:
    if arcade.settings["meter"]:
        from bytecade.shell.meter import Meter

        session.corner = Meter(arcade.device, arcade.screen, arcade.theme)
    elif arcade.device.battery_millivolts():
        from bytecade.shell.battery import Icon

        session.corner = Icon(arcade.device, arcade.screen, arcade.theme)
