"""Pages of prose: How to play, which begins with a picture of the controls; and About."""

from __future__ import annotations

from bytecade import __version__, buttons
from bytecade.buttons import DOWN, RIGHT, A, B
from bytecade.shell import scenes
from bytecade.shell.menu import Menu
from bytecade.shell.painter import wrap
from bytecade.shell.scenes import Route
from bytecade.storage import settings
from bytecade.storage.saves import open_saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Game
    from bytecade.shell.arcade import Arcade

_LINES = 9
_LINE_UNITS = 10


class Pages(Menu):
    def __init__(
        self,
        arcade: Arcade,
        title: str,
        text: str,
        back: Route,
        controls: Sequence[tuple[int, str]] | None = None,
        last: str = "DONE",
    ) -> None:
        """With `controls`, the first page is their picture. `last` is what A does at the end."""
        super().__init__(arcade)
        self.title = title
        self.text = text
        self.controls = controls
        self._back = back
        self._last = last
        self._lines = wrap(text, self.paint.width // (6 * self.paint.unit))
        self._page = self._first = 0 if controls is None else -1
        self._end = (len(self._lines) + _LINES - 1) // _LINES
        self._paint()

    def press(self, button: int) -> None:
        page = self._page + (1 if button in (A, RIGHT, DOWN) else -1)
        if button == B or (button == A and page == self._end):
            self.arcade.open(self._back)
        elif self._first <= page < self._end:
            self._page = page
            self._paint()

    def _paint(self) -> None:
        paint = self.paint
        theme = self.arcade.theme
        y = paint.heading(self.title)
        if self._page < 0:
            from bytecade.shell.controls import paint_controls

            paint_controls(paint, self.arcade.device, y, self.controls or ())
        else:
            pen = paint.pen(theme.ink, theme.paper)
            for line in self._lines[self._page * _LINES :][:_LINES]:
                pen.write(paint.left, y + 2 * paint.unit, line.encode())
                y += _LINE_UNITS * paint.unit
        count = self._end - self._first
        number = f"{self._page - self._first + 1}/{count}   " if count > 1 else ""
        is_last = self._page + 1 == self._end
        paint.footer(number + (self.hint(self._last) if is_last else self.hint("MORE", "BACK")))


def for_game(
    arcade: Arcade, name: str, kind: type[Game], back: Route, before_play: bool = False
) -> Pages:
    device = arcade.device
    options = dict(arcade.settings)
    options.update(settings.current(arcade, open_saves(arcade), name, kind.list_options(), []))
    text = "" if before_play else kind.help_text()
    for bit, word in enumerate(buttons.NAMES.upper().split()):
        text = text.replace("{" + word + "}", device.label(1 << bit)) if "{" in text else text
    controls = kind.list_controls(options, device.specs)
    return Pages(arcade, kind.TITLE, text, back, controls, "PLAY" if before_play else "DONE")


def about(arcade: Arcade) -> Pages:
    device = arcade.device
    lines = ["Bytecade " + __version__, device.name]
    free = arcade.screen.free_bytes()
    lines.append(f"{free // 1024} KB free" if free >= 0 else "Free memory: not measured here")
    millivolts = device.battery_millivolts()
    if millivolts:
        lines.append(f"Battery {millivolts // 1000}.{millivolts % 1000 // 10:02} V")
    lines.append("MIT licence")
    return Pages(arcade, "ABOUT", "\n".join(lines), Route(scenes.launcher, "", "ABOUT"))
