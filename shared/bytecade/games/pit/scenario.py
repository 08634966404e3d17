"""Pit in a scenario: its words, its starting position and its end state. Desktop only."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bytecade import TOP_SCORE, checks
from bytecade.games.pit import controls
from bytecade.games.pit.piece import AXIS_MASK, MOST_CUBES, Y_SHIFT, Z_SHIFT, packed

if TYPE_CHECKING:
    from bytecade.games.pit.game import Pit

ACTIONS = {
    "left": controls.LEFT,
    "right": controls.RIGHT,
    "up": controls.UP,
    "down": controls.DOWN,
    "drop": controls.DROP,
    "lower": controls.LOWER,
    "turn_x": controls.TURN_X,
    "turn_y": controls.TURN_Y,
    "turn_z": controls.TURN_Z,
    "back_x": controls.BACK_X,
    "back_y": controls.BACK_Y,
    "back_z": controls.BACK_Z,
}
START = ("cubes", "piece", "score")


def settle(game: Pit, seat: int) -> Iterator[None]:
    while not game.falling:
        yield


WAITS = {"settle": settle}


def _is_connected(cells: list[tuple[int, ...]]) -> bool:
    reached = cells[:1]
    for one in reached:
        beside = [c for c in cells if sum(abs(a - b) for a, b in zip(c, one)) == 1]
        reached += [cell for cell in beside if cell not in reached]
    return len(reached) == len(cells)


def _place(game: Pit, cells: list[tuple[int, ...]]) -> None:
    left, bottom, floor = map(min, zip(*cells))
    places = [packed(x - left, y - bottom, z - floor) for x, y, z in cells]
    game.piece.shape(bytes([len(cells), *places]), 0)
    game.piece.x += left
    game.piece.y += bottom
    game.piece.z += floor


def apply_start(game: Pit, seat: int, start: dict[str, Any]) -> None:
    sizes = (game.width, game.height, game.depth)
    cubes = checks.points(start.get("cubes", []), "cubes", sizes)
    for cube in cubes:
        game.add_cube(*cube)
    if game.width * game.height in game.counts:
        layer = game.counts.index(game.width * game.height)
        raise ValueError(f"cubes: expected a gap in layer {layer}, which is full")
    game.score = checks.number(start.get("score", 0), "score", 0, TOP_SCORE)
    if "piece" in start:
        piece = checks.table(start["piece"], "piece", ("cells",))
        cells = checks.points(piece.get("cells"), "piece.cells", sizes)
        if not 0 < len(cells) <= MOST_CUBES or not _is_connected(cells):
            raise ValueError(f"piece.cells: expected 1 to {MOST_CUBES} cubes, face to face")
        if set(cells) & set(cubes):
            raise ValueError("piece.cells: expected free places, but the piece is in the stack")
        _place(game, cells)
    game.enter()


def end_state(game: Pit) -> dict[str, Any]:
    piece = game.piece
    shifts = (0, Y_SHIFT, Z_SHIFT)
    xs, ys, zs = (piece.offsets[piece.orientation >> n & AXIS_MASK] for n in shifts)
    cells = sorted([piece.x + xs[n], piece.y + ys[n], piece.z + zs[n]] for n in range(piece.size))
    return {
        "tick": game.ticks,
        "score": game.score,
        "over": game.over,
        "level": game.level,
        "layers": game.layers,
        "cubes": [
            [x, y, z]
            for x in range(game.width)
            for y in range(game.height)
            for z in range(game.depth)
            if game.rows[z * game.height + y] >> x & 1
        ],
        "piece": {"cells": cells} if game.falling else None,
    }


WORDS = checks.Words(ACTIONS, end_state, WAITS, START, apply_start)
