"""Snake in a scenario: its words, its starting position and its end state. Desktop only."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from bytecade import TICKS_PER_SECOND, checks
from bytecade.buttons import A, B
from bytecade.game import NOBODY
from bytecade.games.snake.field import HEADINGS, MOUSE, NOWHERE, REVERSED, WAYS

if TYPE_CHECKING:
    from bytecade.games.snake.body import Body
    from bytecade.games.snake.game import Snake

_HEADING_NAMES = ("right", "up", "left", "down")
_MOST_MICE = 12

ACTIONS = dict(zip(_HEADING_NAMES, HEADINGS)) | {"a": A, "b": B}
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


def _lay_snake(game: Snake, body: Body, value: Any) -> None:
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
        body.ring[at] = body.heading = ways[0]
    body.tail = cells[0]
    body.length = len(cells)


def apply_start(game: Snake, seat: int, start: dict[str, Any]) -> None:
    """Of two snakes, the first seat's is laid first. The mice and the score are both seats'."""
    body = game.bodies[seat]
    game.lay_field()
    if seat:
        game.body.lay()
    if "snake" in start:
        _lay_snake(game, body, start["snake"])
    heading = checks.choice(
        start.get("heading", _HEADING_NAMES[body.heading]), "heading", _HEADING_NAMES
    )
    if body.length > 1 and heading == body.heading ^ REVERSED:
        raise ValueError("heading: expected any way but back into the snake's neck")
    body.heading = heading
    body.lay()
    score = checks.number(start.get("score", game.score), "score", 0, 1_000_000)
    game.best = game.score = score
    game.set_pace()
    if "mice" in start:
        cells = _free_cells(game, start["mice"], "mice")
        if len(cells) > _MOST_MICE:
            raise ValueError(f"mice: expected at most {_MOST_MICE}, not {len(cells)}")
        game.mice[:] = cells + [NOWHERE] * (len(game.mice) - len(cells))
        for cell in cells:
            game.grid[cell] = MOUSE + game.chance.below(WAYS)
    elif not game.duel:
        for mouse in range(len(game.mice)):
            game.place_mouse(mouse)


def _cells(game: Snake, body: Body) -> list[int]:
    """From the head."""
    cells = [body.tail]
    for at in range(body.tail_at, body.tail_at + body.length - 1):
        cells.append(game.beside(cells[-1], body.ring[at % len(body.ring)]))
    return cells[::-1]


def begin(game: Snake) -> None:
    game.over = game.body.length == game.room
    if game.duel:
        one, other = (_cells(game, body) for body in game.bodies)
        if set(one) & set(other):
            raise ValueError("start: expected the two snakes to have no cell in common")
        game.lay_field()
        for body in game.bodies:
            body.lay()
        for mouse, cell in enumerate(game.mice):
            if cell != NOWHERE and game.grid[cell]:
                game.place_mouse(mouse)
            elif cell != NOWHERE:
                game.grid[cell] = MOUSE


def _point(game: Snake, cell: int) -> list[int]:
    return [cell % game.width, cell // game.width]


def end_state(game: Snake) -> dict[str, Any]:
    snakes = [[_point(game, cell) for cell in _cells(game, body)] for body in game.bodies]
    state = {
        "tick": game.ticks,
        "score": game.score,
        "over": game.over,
        "snake": snakes[0],
        "mice": [_point(game, cell) for cell in game.mice if cell != NOWHERE],
        "crashes": game.crashes,
        "won": game.body.length == game.room or game.winner == 0,
    }
    if game.bonus:
        state["cheese"] = _point(game, game.bonus.cell) if game.bonus.steps_left else None
    if game.tour:
        state |= {"level": game.tour.level, "to_go": game.tour.to_go}
    if game.duel:
        winner = None if game.winner == NOBODY else game.winner
        state |= {"rival": snakes[1], "rounds": list(game.duel.rounds), "winner": winner}
    return state


WORDS = checks.Words(ACTIONS, end_state, WAITS, START, apply_start, begin, _step_ticks)
