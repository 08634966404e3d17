"""Blocks in a scenario: its words, its starting position and its end state. Desktop only."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bytecade import TOP_SCORE, checks
from bytecade.game import NOBODY
from bytecade.games.blocks import bonus
from bytecade.games.blocks.constants import (
    BOX_BOTTOM,
    BOX_LEFT,
    CCW,
    CELLS,
    COLOUR_SHIFT,
    CW,
    DOWN,
    DROP,
    FLIP,
    HOLD,
    HOLED,
    LEFT,
    PIECE_MASK,
    PIECE_SHIFT,
    RIGHT,
    TURNS_SHIFT,
    USUAL_PIECES,
)
from bytecade.games.blocks.field import Field
from bytecade.games.blocks.pieces import NAMES
from bytecade.games.blocks.player import Player
from bytecade.games.blocks.rules import Ladder
from bytecade.games.blocks.scenario import fumen

if TYPE_CHECKING:
    from bytecade.games.blocks.game import Blocks

ACTIONS = {
    "left": LEFT,
    "right": RIGHT,
    "down": DOWN,
    "drop": DROP,
    "cw": CW,
    "ccw": CCW,
    "hold": HOLD,
    "flip": FLIP,
}
START = ("field", "piece", "queue", "score", "lines", "hold", "incoming", "bonus")
# A cell's value for each mark in a row of `field`.
_MARKS = {".": 0, "_": 0, "#": HOLED, "X": HOLED} | {
    name: n + 1 for n, name in enumerate(NAMES[:USUAL_PIECES])
}
_QUOTED_LETTERS = 40


def settle(game: Blocks, seat: int) -> Iterator[None]:
    player = game.players[seat]
    while not (player.falling or player.out):
        yield


WAITS = {"settle": settle}


def _card(name: Any, key: str) -> int:
    piece = checks.choice(name, key, NAMES)
    return piece | (piece + 1) << COLOUR_SHIFT


def apply_start(game: Blocks, seat: int, start: dict[str, Any]) -> None:
    player = game.players[seat]
    # The piece that has entered goes back, to come after the scenario's own.
    queue = [_card(name, "queue") for name in checks.items(start.get("queue", []), "queue")]
    player.queue[:0] = [*queue, player.card]
    if "field" in start:
        _fill(player.field, _rows(start["field"], player.field.width))
    if "hold" in start:
        player.held_card = _card(start["hold"], "hold")
    if "bonus" in start:
        if game.bonuses is None:
            raise ValueError("bonus: expected bonus = true under [options]")
        names = bonus.NAMES if game.versus else bonus.NAMES[:3]
        game.bonuses.next[seat] = checks.choice(start["bonus"], "bonus", names)
    player.score = checks.number(start.get("score", 0), "score", 0, TOP_SCORE)
    player.lines = checks.number(start.get("lines", 0), "lines", 0, 1_000_000)
    player.incoming = checks.number(start.get("incoming", 0), "incoming", 0, 100)
    player.level = player.rules.level(player)
    player.set_level(player.level)
    if isinstance(player.rules, Ladder):
        player.rules.redeal(player)
    if "piece" in start:
        _place(player, checks.table(start["piece"], "piece", ("name", "turns", "x", "y")))
    else:
        player.spawn()


def _rows(given: Any, width: int) -> list[Any]:
    """From a list of rows, or from a fumen by itself or in a list."""
    text = given[0] if isinstance(given, list) and len(given) == 1 else given
    if not (isinstance(text, str) and fumen.is_meant(text)):
        if isinstance(given, list):
            return given
        wanted = "a list in square brackets, or a fumen such as v115@vhAAgH"
        raise ValueError(f"field: expected {wanted}, not {repr(given)[:_QUOTED_LETTERS]}")
    if width != fumen.WIDTH:
        raise ValueError(f"field: expected width = {fumen.WIDTH} for a fumen, not {width}")
    try:
        return fumen.first_page(text)
    except ValueError as error:
        raise ValueError(f"field: {error}") from None


def _fill(field: Field, picture: list[Any]) -> None:
    if len(picture) > field.depth:
        raise ValueError(f"field: expected at most {field.depth} rows, not {len(picture)}")
    field.put_rows_in_order()
    field.cells[:] = bytes(len(field.cells))
    for number, typed in enumerate(picture, 1):
        row = "".join(str(typed).split()).upper()
        if len(row) != field.width or not set(row) <= set(_MARKS):
            wanted = f"{field.width} of '#' and '.' in row {number}"
            others = "'X', '_' and the pieces' letters will do too"
            raise ValueError(
                f"field: expected {wanted}, not {repr(typed)[:_QUOTED_LETTERS]}; {others}"
            )
        cells = bytes(_MARKS[mark] for mark in row)
        if all(cells):
            raise ValueError(f"field: expected a gap in row {number}, which is full")
        start = field.starts[len(picture) - number]
        field.cells[start : start + field.width] = cells
    field.index_cells()
    field.holed = min(field.holed, len(picture))


def _place(player: Player, piece: dict[str, Any]) -> None:
    field = player.field
    player.card = _card(piece.get("name"), "piece.name")
    kind = player.card & PIECE_MASK
    turns = checks.number(piece.get("turns", 0), "piece.turns", -1000, 1000) % 4
    shape = kind << PIECE_SHIFT | turns << TURNS_SHIFT
    usual_x = field.entries[kind] - field.box[(kind << PIECE_SHIFT) + BOX_LEFT]
    usual_y = field.height - 1 - field.box[(kind << PIECE_SHIFT) + BOX_BOTTOM]
    x = (
        checks.number(piece.get("x", usual_x), "piece.x", -3, field.width)
        + field.box[shape + BOX_LEFT]
    )
    y = (
        checks.number(piece.get("y", usual_y), "piece.y", -3, field.depth)
        + field.box[shape + BOX_BOTTOM]
    )
    if not field.fits(shape, x, y):
        raise ValueError(
            "piece: expected a free place, but it is in the stack or outside the field"
        )
    player.put(shape, x, y)


def begin(game: Blocks) -> None:
    """After every start: a stack may have left no room to enter."""
    game.allow_rising()
    game.end_if_decided()


def _piece(player: Player) -> dict[str, Any] | None:
    if not player.falling:
        return None
    width = player.field.width
    offsets = set(player.field.offsets[player.shape : player.shape + CELLS])
    cells = sorted([player.x + offset % width, player.y + offset // width] for offset in offsets)
    return {"name": NAMES[player.card & PIECE_MASK], "cells": cells}


def _player_state(game: Blocks, player: Player) -> dict[str, Any]:
    field = player.field
    starts = reversed(field.starts[: max(field.heights)])
    rows = [field.cells[start : start + field.width] for start in starts]
    shown = 0 if player.blind_seconds else game.options["previews"]
    return {
        "tick": game.ticks,
        "score": player.score,
        "over": player.out or game.over,
        "level": player.level,
        "lines": player.lines,
        "field": ["".join("#" if cell else "." for cell in row) for row in rows],
        "piece": _piece(player),
        "hold": NAMES[player.held_card & PIECE_MASK] if player.held_card else None,
        "next": [NAMES[card & PIECE_MASK] for card in player.queue[:shown]],
    }


def end_state(game: Blocks) -> dict[str, Any]:
    states = [_player_state(game, player) for player in game.players]
    if game.seats == 1:
        return states[0]
    for state, player in zip(states, game.players):
        state |= {"out": player.out, "incoming": player.incoming}
    winner = None if game.winner == NOBODY else game.winner
    first = _player_state(game, game.players[0])
    return first | {"over": game.over, "winner": winner, "players": states}


WORDS = checks.Words(ACTIONS, end_state, WAITS, START, apply_start, begin)
