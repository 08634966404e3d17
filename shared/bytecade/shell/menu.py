"""What every menu shares: presses with repeat, and a backlight that goes out when left alone."""

from __future__ import annotations

import sys

from bytecade import TICKS_PER_SECOND
from bytecade._marks import IN_MENUS, belongs_to
from bytecade.buttons import ARROWS, DROP, MENU, A, B
from bytecade.shell.loading import empty
from bytecade.shell.painter import Painter
from bytecade.shell.session import HUSH_TICKS

belongs_to("menus", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade

DIM_TICKS = 60 * TICKS_PER_SECOND
DARK_TICKS = 90 * TICKS_PER_SECOND
_DIM_PERCENT = 5
_REPEAT_DELAY = 20
_REPEAT_TICKS = 5


class Menu:
    # True for a class that is loaded afresh for each visit, because no route refers to it.
    SINGLE_USE = False
    # No object of it outlives the menus, so `forget` may empty the class.
    ENDS_WITH_MENUS = True

    def __init__(self, arcade: Arcade) -> None:
        self.arcade = arcade
        self.paint = Painter(arcade.screen, arcade.theme)
        self.idle_ticks = 0
        self._held = 0
        self._held_ticks = 0

    def press(self, button: int) -> None:
        """One of the arrows, A or B."""
        raise NotImplementedError

    def hint(self, a: str, b: str = "") -> str:
        """A footer that says what the two buttons do, by this board's names for them."""
        label = self.arcade.device.label
        return "   ".join([f"{label(key)}:{text}" for key, text in ((A, a), (B, b)) if text])

    def tick(self, held: int) -> None:
        session = self.arcade.session
        if session is not None:
            session.wait()
            if session.hush:
                session.hush = HUSH_TICKS if held else session.hush - 1
                return
        self.take_buttons(held)

    def take_buttons(self, held: int) -> None:
        pressed = held & ~self._held
        self._held_ticks = self._held_ticks + 1 if held == self._held else 0
        self._held = held
        if not held:
            self._idle()
            return
        asleep = self.idle_ticks >= DIM_TICKS
        self.idle_ticks = 0
        self.arcade.touched = True
        if asleep:
            # The press that wakes the screen does nothing else.
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.device.ignore_held()
            return
        if self._held_ticks >= _REPEAT_DELAY and not self._held_ticks % _REPEAT_TICKS:
            pressed = held & ARROWS
        if pressed & (A | DROP):
            self.press(A)
        elif pressed & (B | MENU):
            self.press(B)
        elif pressed & ARROWS:
            self.press(pressed & -pressed)

    def draw(self) -> None:
        """Menus draw as each press comes."""

    def dismantle(self) -> None:
        """Let go of everything, once another scene is on its way.

        The collector takes any word on the stack for a pointer, and one to the scene that was
        just running is often left there. Through it, some 20 KB would stay on the heap.
        """
        kind = type(self)
        for name in list(self.__dict__):
            setattr(self, name, None)
        if kind.SINGLE_USE and kind.__module__ not in sys.modules:
            empty(kind)

    def _idle(self) -> None:
        if self.idle_ticks < DARK_TICKS:
            self.idle_ticks += 1
            if self.idle_ticks == DIM_TICKS:
                self.arcade.sound.stop()
                self.arcade.device.set_brightness(_DIM_PERCENT)
            elif self.idle_ticks == DARK_TICKS:
                self.arcade.device.set_brightness(0)
