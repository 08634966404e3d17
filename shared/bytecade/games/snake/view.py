"""Keeps Snake's picture up to date. A cell's value is its tile's number."""

from __future__ import annotations

from bytecade.games.snake.game import READY_TICKS
from bytecade.screen import FRAME_BUDGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.games.snake.game import Game
    from bytecade.grid import Grid
    from bytecade.text import Label

_CALLS = (b"", b"READY", b"CRASH", b"WON!")


class View:
    def __init__(self, game: Game, grid: Grid, score: Label, best: Label, call: Label) -> None:
        self._game = game
        self._grid = grid
        self._score = score
        self._best = best
        self._call = call
        self._labels = (score, best, call)
        self._shown = -1
        self._writing = False
        # While the whole grid is being checked: the first cell not yet looked at.
        self._sweep = len(game.grid)
        game.changes = len(game.changed) + 1

    def draw(self) -> int:
        game = self._game
        if game.changes:
            self._draw_changes()
            # Words can wait a frame, so that a step's frame has only the step.
            return 1
        if self._sweep < len(game.grid):
            self._check_rows()
            return 1
        pause = game.pause_ticks
        call = 3 if game.over else 2 if pause > READY_TICKS else pause > 0
        if game.score << 2 | call != self._shown:
            self._shown = game.score << 2 | call
            self._score.number(game.score)
            self._best.number(game.best)
            self._call.text(_CALLS[call])
            self._writing = True
        if self._writing:
            budget = FRAME_BUDGET
            for label in self._labels:
                if label.stale:
                    budget = label.draw(budget)
            self._writing = budget <= 0
        return self._writing

    def _draw_changes(self) -> None:
        game = self._game
        count = game.changes
        game.changes = 0
        if count > len(game.changed):
            self._sweep = 0
            return
        grid = self._grid
        shown = grid.shown
        cells = game.grid
        changed = game.changed
        for at in range(count):
            cell = changed[at]
            if cells[cell] != shown[cell]:
                grid.put(cell, cells[cell])

    def _check_rows(self) -> None:
        grid = self._grid
        shown = grid.shown
        cells = self._game.grid
        # Four cells can be compared in one unit of the budget.
        budget = 4 * FRAME_BUDGET
        cell = len(cells) if cells == shown else self._sweep
        while budget > 0 and cell < len(cells):
            budget -= 1
            if cells[cell] != shown[cell]:
                grid.put(cell, cells[cell])
                budget -= 4 * grid.cost
            cell += 1
        self._sweep = cell
