"""Draws a dialogue over the playfield, and puts back what it covered.

While it is up, it takes every other part off the screen's list, so that nothing is drawn through
it. What they change meanwhile stays marked, and is sent when they are put back.
"""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.grid import HEADER
from bytecade.screen import CORNER_HEIGHT
from bytecade.text import Label, Pen

belongs_to("talk")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from bytecade.dialogue import Dialogue
    from bytecade.screen import Part, Screen
    from bytecade.stage.layer import Layer
    from bytecade.themes import Theme

LINE_LETTERS = 19

# In art pixels. The first two are the playfield's.
_WIDTH = 120
_HEIGHT = 104
_PITCH = 9
_LEFT = 4
_TOP = 4
_BOTTOM = 4
_POINTER = 62
_SPACE = 32
# The font has no room below its line, but this box has: , ; g j p q y.
_WITH_TAILS = (44, 59, 103, 106, 112, 113, 121)
# How much is painted or wiped at one go, in art pixels down.
_BAND = 8
# The most frames for which it waits on a picture that keeps changing.
_PATIENCE = 20

# What it is doing. It settles while the picture catches up with the tick that opened it.
_SHUT = 0
_SETTLING = 1
_PAINTING = 2
_TYPING = 3
_WIPING = 4
_RESTORING = 5
_SHOWING = (_PAINTING, _TYPING)
_IN_BANDS = (_PAINTING, _WIPING)


class Box:
    def __init__(self, dialogue: Dialogue, screen: Screen, theme: Theme) -> None:
        unit = screen.scale
        self.stale = False
        self._dialogue = dialogue
        self._screen = screen
        self._theme = theme
        self._pen = Pen(screen, unit, theme.ink, theme.well, True)
        self._pointing = Pen(screen, unit, theme.accent, theme.well, True)
        self._parts: list[Any] = screen.parts
        self._parts.append(self)
        self._alone: list[Part] = [self]
        # Swapped with those of the screen's pace.
        self._layers: list[Layer] = []
        self._x = (screen.width - _WIDTH * unit) // 2
        self._highest = (screen.height - (_HEIGHT - HEADER) * unit - CORNER_HEIGHT) // 2
        self._y = self._height = self._painted = self._drawn = self._waits = 0
        self._pointer = -1
        self._has_arrow = False
        self._stage = _SHUT

    def keep_up(self) -> None:
        """Only a tick opens it, so a countdown is over by then."""
        if self._stage == _SHUT:
            self._go_last()
            self._wait_as(_SETTLING)
        self.stale = self._screen.stale = True

    def wipe(self) -> None:
        """For a new page."""
        if self._stage in _SHOWING:
            self._begin(_PAINTING)

    def close(self) -> None:
        if self._stage in _SHOWING:
            self._begin(_WIPING)
            self.stale = self._screen.stale = True

    def hide(self) -> None:
        if self._dialogue.box is self:
            self._dialogue.box = None
        if self._screen.parts is self._alone:
            for part in self._parts:
                if part is not self:
                    part.hide()

    def send_changes(self) -> None:
        if self._stage == _SETTLING and self._has_settled():
            self._open()
        elif self._stage == _RESTORING and self._has_settled():
            self._restore_labels()
        while self._stage in _IN_BANDS and self._screen.budget > 0:
            self._paint_band()
        if self._stage == _TYPING:
            self._type()

    def _has_settled(self) -> bool:
        self._waits -= 1
        for part in self._parts if self._waits > -_PATIENCE else ():
            if part.stale and part is not self:
                return False
        return self._waits < 0

    def _go_last(self) -> None:
        """The screen then comes to it only when the others have nothing left to send."""
        parts = self._parts
        for at in range(parts.index(self), len(parts) - 1):
            parts[at], parts[at + 1] = parts[at + 1], parts[at]

    def _wait_as(self, stage: int) -> None:
        """Until the sprites have been drawn, which may not be in every frame."""
        pace = self._screen.pace
        self._stage = stage
        self._waits = pace.period if pace else 0

    def _begin(self, stage: int) -> None:
        self._stage = stage
        self._painted = self._drawn = 0
        self._pointer = -1
        self._has_arrow = False

    def _open(self) -> None:
        dialogue = self._dialogue
        if not dialogue.is_open:
            self._stage = _SHUT
            self.stale = False
            return
        unit = self._screen.scale
        self._height = (_TOP + max(1, dialogue.rows) * _PITCH + _BOTTOM) * unit
        self._y = self._highest + (0 if dialogue.at_top else _HEIGHT * unit - self._height)
        self._swap(self._alone)
        self._begin(_PAINTING)

    def _swap(self, parts: list[Part]) -> None:
        self._screen.parts = parts
        pace = self._screen.pace
        if pace:
            pace.layers, self._layers = self._layers, pace.layers

    def _paint_band(self) -> None:
        screen = self._screen
        theme = self._theme
        unit = screen.scale
        is_wiping = self._stage == _WIPING
        if not (is_wiping or self._painted):
            self._frame()
        rim = 0 if is_wiping else unit
        top = max(rim, self._painted)
        self._painted = min(self._height - rim, top + _BAND * unit)
        colour = theme.paper if is_wiping else theme.well
        screen.fill(
            self._x + rim, self._y + top, _WIDTH * unit - 2 * rim, self._painted - top, colour
        )
        if self._painted < self._height - rim:
            return
        if is_wiping:
            self._restore_grids()
        else:
            self._stage = _TYPING

    def _frame(self) -> None:
        screen = self._screen
        unit = screen.scale
        width = _WIDTH * unit
        ink = self._theme.ink
        screen.fill(self._x, self._y, width, unit, ink)
        screen.fill(self._x, self._y + self._height - unit, width, unit, ink)
        screen.fill(self._x, self._y, unit, self._height, ink)
        screen.fill(self._x + width - unit, self._y, unit, self._height, ink)

    def _type(self) -> None:
        dialogue = self._dialogue
        screen = self._screen
        while self._drawn < dialogue.typed:
            if screen.budget <= 0:
                return
            if dialogue.letters[self._drawn]:
                self._letter(self._pen, self._drawn, dialogue.letters[self._drawn])
            self._drawn += 1
        self.stale = False
        if self._drawn < dialogue.rows * LINE_LETTERS:
            return
        if dialogue.next_page or not dialogue.choices:
            self._arrow()
        elif self._pointer != dialogue.pointer:
            if self._pointer >= 0:
                self._letter(self._pen, (dialogue.lines + self._pointer) * LINE_LETTERS, _SPACE)
            self._pointer = dialogue.pointer
            self._letter(self._pointing, (dialogue.lines + self._pointer) * LINE_LETTERS, _POINTER)

    def _letter(self, pen: Pen, cell: int, code: int) -> None:
        unit = self._screen.scale
        x = self._x + _LEFT * unit + cell % LINE_LETTERS * pen.advance
        down = _TOP + cell // LINE_LETTERS * _PITCH + (code in _WITH_TAILS)
        pen.glyph(x, self._y + down * unit, code)
        self._screen.budget -= pen.cost

    def _arrow(self) -> None:
        """It says that a press is awaited."""
        unit = self._screen.scale
        for row in range(0 if self._has_arrow else 3):
            x = self._x + (_WIDTH - 2 * _LEFT - 1 + row) * unit
            y = self._y + self._height - (_BOTTOM + 1 - row) * unit
            self._screen.fill(x, y, (5 - 2 * row) * unit, unit, self._theme.accent)
        self._has_arrow = True

    def _restore_grids(self) -> None:
        self._swap(self._parts)
        for part in self._parts:
            if hasattr(part, "cells"):
                part.redraw_box(self._x, self._y, _WIDTH * self._screen.scale, self._height)
        self._wait_as(_RESTORING)

    def _restore_labels(self) -> None:
        """After the grids, which they may lie over."""
        for part in self._parts:
            if isinstance(part, Label) and -part.pen.height < part.y - self._y < self._height:
                part.resend()
        self._wait_as(_SETTLING)
