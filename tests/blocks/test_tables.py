"""What is written out as numbers, so that a board need not work it out, against its source."""

import pytest

from bytecade import sound
from bytecade.games.blocks import constants, game, options, pieces


@pytest.mark.parametrize("piece", range(constants.PIECES))
def test_the_tables_describe_the_pictures(piece):
    rows = pieces.PICTURES[piece].split("/")
    side = len(rows)
    assert pieces.SIDES[piece] == side
    cells = [(x, side - 1 - n) for n in range(side) for x in range(side) if rows[n][x] == "#"]
    for start in range(16 * piece, 16 * piece + 16, 4):
        left, bottom = map(min, zip(*cells))
        boxed = [(x - left, y - bottom) for x, y in cells]
        columns = [[y for x, y in boxed if x == n] for n in range(4)]
        expected = {
            "BOX": [left, bottom, *(max(along) + 1 for along in zip(*boxed))],
            "MASKS": [sum(1 << x for x, y in boxed if y == n) for n in range(4)],
            "LOWS": [min(column, default=0) for column in columns],
            "TOPS": [max(column, default=-1) + 1 for column in columns],
            "SPOTS": [4 * y + x for x, y in (boxed * 4)[:4]],
        }
        assert {name: [*getattr(pieces, name)[start : start + 4]] for name in expected} == expected
        cells = [(y, side - 1 - x) for x, y in cells]


def test_the_heartbeat_is_its_notes():
    assert game._HEARTBEAT == sound.notes(4, "a3 . e3")


def test_every_goal_but_time_is_a_race():
    counted = zip(options.GOAL_NAMES, options.GOAL_COUNTS, strict=True)
    unraced = (constants.NOTHING, constants.SECONDS)
    assert options.RACES == tuple(name for name, counts in counted if counts not in unraced)
