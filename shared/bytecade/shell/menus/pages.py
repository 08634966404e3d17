"""Pages of prose: How to play, and About."""

from __future__ import annotations

from bytecade import __version__
from bytecade.buttons import DOWN, MENU, RIGHT, A, B
from bytecade.shell.loader import load
from bytecade.shell.menus.menu import LAUNCHER, Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.shell.arcade import Arcade


class Pages(Menu):
    def __init__(self, arcade: Arcade, title: str, text: str, back: tuple[Any, ...]) -> None:
        super().__init__(arcade)
        self.title = title
        self.text = text
        self._back = back
        self._page = 0
        self._count = 1
        self._shown = -1

    def press(self, button: int) -> None:
        page = self._page + (1 if button in (A, RIGHT, DOWN) else -1)
        if button == B or (button == A and page == self._count):
            self.arcade.open(*self._back)
        elif 0 <= page < self._count:
            self._page = page

    def draw(self) -> None:
        """The text library needs most of the stack, so it is called from near the top."""
        if self._shown != self._page:
            self._shown = self._page
            colours = (self.theme.paper, self.theme.ink, self.theme.accent)
            self._count = self.arcade.device.show_page(self.title, self.text, self._page, colours)


def how_to_play(arcade: Arcade, game: str, back: tuple[Any, ...]) -> Pages:
    device = arcade.device
    pause = f"hold {device.label(A)}+{device.label(B)}"
    if device.specs.buttons & MENU:
        pause = f"{device.label(MENU)}, or {pause}"
    text = load(game + ".help").text(device, arcade.settings, "Pause: " + pause)
    return Pages(arcade, load(game).TITLE, text, back)


def about(arcade: Arcade) -> Pages:
    device = arcade.device
    lines = ["Bytecade " + __version__, device.name]
    free = device.memory(True)
    lines.append(f"{free // 1024} KB free" if free >= 0 else "Free memory: not measured here")
    millivolts = device.battery_millivolts()
    if millivolts:
        lines.append(f"Battery {millivolts // 1000}.{millivolts % 1000 // 10:02} V")
    lines.append("MIT licence")
    return Pages(arcade, "ABOUT", "\n".join(lines), (LAUNCHER, "", "ABOUT"))
