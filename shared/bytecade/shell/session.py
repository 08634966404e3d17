"""The scene in which a game is played. Nothing here allocates until the scene changes."""

from __future__ import annotations

from bytecade.buttons import CHORD, MENU, PAUSE_TICKS
from bytecade.screen import FRAME_BUDGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.battery import Icon
    from bytecade.shell.meter import Meter
    from bytecade.shell.ports import Game, Options, Pilot

# The last position stays in sight this long before the results cover it.
_LINGER_TICKS = 90


class Setup:
    """Everything that decides how a game begins."""

    def __init__(self, name: str, options: Options, seed: int, demo: bool = False) -> None:
        self.name = name
        self.options = options
        self.seed = seed
        self.demo = demo
        self.ranked = False
        self.resumed = False
        # The seat that this device's own player has.
        self.home = 0
        # Matches won by each seat, carried from one rematch to the next.
        self.wins = [0, 0, 0, 0]


class Session:
    def __init__(self, arcade: Arcade, setup: Setup, game: Game, pilots: list[Pilot]) -> None:
        self.arcade = arcade
        self.setup = setup
        self.game = game
        self.pilots = pilots
        self.people = game.people
        # A View, except while a menu covers the game.
        self.view: Any = None
        self.corner: Meter | Icon | None = None
        self.actions = [0] * game.seats
        # Non-zero while the picture is behind the game.
        self.undrawn = 0
        self._pads = arcade.device.pads
        self._chord_ticks = 0
        self._linger_ticks = _LINGER_TICKS
        self._frames = 0

    def tick(self, held: int) -> None:
        if (held or self._chord_ticks) and self._asks_for_pause(held):
            self.pause()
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
        game.tick(actions)
        if game.effect:
            self.sound_effect()

    def sound_effect(self) -> None:
        game = self.game
        sound = self.arcade.sound
        if game.over:
            sound.stop()
        sound.play(game.effect)
        game.effect = 0

    def draw(self) -> None:
        self._frames = frames = self._frames + 1 & 31
        self.undrawn = undrawn = self.draw_game()
        if frames < 8 and not undrawn and self.corner is not None:
            self.corner.draw(frames)

    def draw_game(self) -> bool:
        """True while the picture is behind the game."""
        screen = self.arcade.screen
        screen.budget = FRAME_BUDGET
        more = self.view.draw()
        return bool(screen.flush() or more)

    def pause(self) -> None:
        if not self.game.over:
            self.leave("menus.pause.pause")

    def wait(self) -> None:
        """Called each tick while a menu covers the game."""

    def close(self) -> None:
        """Called when the game is given up."""

    def leave(self, scene: str) -> None:
        """Hand over to a menu. It may need the view's memory, so `launch.show` makes a new one."""
        self._chord_ticks = 0
        self.corner = self.view = None
        self.arcade.screen.hide_parts()
        self.arcade.sound.stop()
        self.arcade.open(scene, self)

    def _asks_for_pause(self, held: int) -> bool:
        self._chord_ticks = self._chord_ticks + 1 if held & CHORD == CHORD else 0
        return (held & MENU != 0 or self._chord_ticks >= PAUSE_TICKS) and not self.game.over

    def _linger(self) -> None:
        self.wait()
        self._linger_ticks -= 1
        if not self._linger_ticks:
            self.leave("menus.results.finish")
