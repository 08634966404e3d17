"""Snake in a scenario: its words, its starting position and its end state. Desktop only."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from bytecade import TICKS_PER_SECOND, checks
from bytecade.games.snake.field import HEADINGS, MOUSE, NO_MOUSE, REVERSED, WAYS, lay_walls

if TYPE_CHECKING:
    from bytecade.games.snake.game import Snake

_HEADING_NAMES = ("right", "up", "left", "down")
_MOST_MICE = 12

ACTIONS = dict(zip(_HEADING_NAMES, HEADINGS))
START = ("snake", "heading", "mice", "score")


def settle(game: Snake, seat: int) -> Iterator[None]:
    while game.pause_ticks:
        yield


def step(game: Snake, seat: int) -> Iterator[None]:
    moves = game.moves
    while game.moves == moves:
        yield


WAITS = {"settle": settle, "step": step}


def _step_ticks(game: Snake) -> int:
    return game.step_ms * TICKS_PER_SECOND // 1000


def _free_cells(game: Snake, value: Any, key: str) -> list[int]:
    cells = []
    for x, y in checks.points(value, key, (game.width, game.height)):
        if game.grid[y * game.width + x]:
            raise ValueError(f"{key}: expected a free cell, but [{x}, {y}] is a wall or the snake")
        cells.append(y * game.width + x)
    return cells


def _lay_snake(game: Snake, value: Any) -> None:
    cells = _free_cells(game, value, "snake")[::-1]
    if not cells:
        raise ValueError("snake: expected at least one cell")
    for at, (cell, following) in enumerate(pairwise(cells)):
        ways = [heading for heading in range(WAYS) if game.beside(cell, heading) == following]
        if not ways:
            raise ValueError(
                f"snake: expected connected cells, but {_point(game, following)} "
                f"is not next to {_point(game, cell)}"
            )
        game.ring[at] = game.heading = ways[0]
    game.tail = cells[0]
    game.length = len(cells)


def apply_start(game: Snake, seat: int, start: dict[str, Any]) -> None:
    lay_walls(game.grid, game.options)
    if "snake" in start:
        _lay_snake(game, start["snake"])
    heading = checks.choice(
        start.get("heading", _HEADING_NAMES[game.heading]), "heading", _HEADING_NAMES
    )
    if game.length > 1 and heading == game.heading ^ REVERSED:
        raise ValueError("heading: expected any way but back into the snake's neck")
    game.heading = heading
    game.lay_body()
    game.best = game.score = checks.number(start.get("score", 0), "score", 0, 1_000_000)
    game.set_pace()
    if "mice" in start:
        cells = _free_cells(game, start["mice"], "mice")
        if len(cells) > _MOST_MICE:
            raise ValueError(f"mice: expected at most {_MOST_MICE}, not {len(cells)}")
        game.mice[:] = cells + [NO_MOUSE] * (len(game.mice) - len(cells))
        for cell in cells:
            game.grid[cell] = MOUSE + game.chance.below(WAYS)
    else:
        for mouse in range(len(game.mice)):
            game.place_mouse(mouse)


def begin(game: Snake) -> None:
    game.over = game.length == game.room


def _point(game: Snake, cell: int) -> list[int]:
    return [cell % game.width, cell // game.width]


def end_state(game: Snake) -> dict[str, Any]:
    cells = [game.tail]
    for at in range(game.tail_at, game.tail_at + game.length - 1):
        cells.append(game.beside(cells[-1], game.ring[at % len(game.ring)]))
    return {
        "tick": game.ticks,
        "score": game.score,
        "over": game.over,
        "snake": [_point(game, cell) for cell in reversed(cells)],
        "mice": [_point(game, cell) for cell in game.mice if cell != NO_MOUSE],
        "crashes": game.crashes,
        "won": game.length == game.room,
    }


WORDS = checks.Words(ACTIONS, end_state, WAITS, START, apply_start, begin, _step_ticks)
