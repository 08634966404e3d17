"""Turns, against a table and shapes written out here with y upward."""

import pytest

from support import begin, blocks

BOXES = {
    "I": "..../####/..../....",
    "T": ".#./###/...",
    "S": ".##/##./...",
    "Z": "##./.##/...",
    "J": "#../###/...",
    "L": "..#/###/...",
    "2": ".../.##/...",
    "I3": ".../###/...",
    "L3": ".#./.##/...",
}
USUAL = {
    (0, 1): [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    (1, 0): [(1, 0), (1, -1), (0, 2), (1, 2)],
    (1, 2): [(1, 0), (1, -1), (0, 2), (1, 2)],
    (2, 1): [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    (2, 3): [(1, 0), (1, 1), (0, -2), (1, -2)],
    (3, 2): [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    (3, 0): [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    (0, 3): [(1, 0), (1, 1), (0, -2), (1, -2)],
}
LONG = {
    (0, 1): [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    (1, 0): [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    (1, 2): [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    (2, 1): [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    (2, 3): [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    (3, 2): [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    (3, 0): [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    (0, 3): [(-1, 0), (2, 0), (-1, 2), (2, -1)],
}


def cells(name, turns, x, y):
    rows = BOXES[name].split("/")
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*reversed(rows))]
    return {
        (x + across, y + len(rows) - 1 - down)
        for down, row in enumerate(rows)
        for across, mark in enumerate(row)
        if mark == "#"
    }


def turn_in(free, name, old, new):
    """Turn a piece at (3, 3), in a field that is solid but for `free`."""
    field = ["".join(".#"[(x, y) not in free and x < 9] for x in range(10)) for y in range(10)]
    start = {"field": field[::-1], "piece": {"name": name, "turns": old, "x": 3, "y": 3}}
    state = blocks("cw" if new == (old + 1) % 4 else "ccw", start)
    return {tuple(cell) for cell in state["piece"]["cells"]}


def test_all_80_entries_are_used_in_order():
    seen = set()
    for name in BOXES:
        table = LONG if name == "I" else USUAL
        for (old, new), kicks in table.items():
            places = [cells(name, new, 3 + dx, 3 + dy) for dx, dy in [(0, 0), *kicks]]
            for test in range(5):
                # Leave room for this test alone, then for it and each later one.
                for later in places[test:]:
                    free = cells(name, old, 3, 3) | places[test] | later
                    first = next(n for n, place in enumerate(places) if place <= free)
                    assert turn_in(free, name, old, new) == places[first], (name, old, new, test)
                    seen.add((name == "I", old, new, first))
    assert len(seen) == 80


def test_a_turn_with_no_room_changes_nothing():
    assert turn_in(cells("I", 0, 3, 3), "I", 0, 1) == cells("I", 0, 3, 3)


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
@pytest.mark.parametrize("turn", ["cw", "ccw"])
def test_a_new_i_can_turn_on_its_first_tick(rules, turn):
    state = blocks(turn, {"queue": ["I"]}, rules=rules)
    assert not state["over"]
    assert len({x for x, _ in state["piece"]["cells"]}) == 1


@pytest.mark.parametrize("rules", ["classic", "ladder"])
@pytest.mark.parametrize("name", BOXES)
@pytest.mark.parametrize(("word", "sign"), [("cw", 1), ("ccw", -1)])
def test_older_rules_turn_about_the_centre_cell(rules, name, word, sign):
    cx, cy = (4, 10) if name == "I" else (4, 9)
    expected = cells(name, 0, 3, 8)
    for times in range(1, 5):
        expected = {(cx + sign * (y - cy), cy - sign * (x - cx)) for x, y in expected}
        state = blocks(f"{word}*{times}", {"piece": {"name": name, "x": 3, "y": 8}}, rules=rules)
        assert {tuple(cell) for cell in state["piece"]["cells"]} == expected


@pytest.mark.parametrize("rules", ["classic", "ladder"])
def test_older_rules_have_no_kicks(rules):
    start = {"piece": {"name": "T", "turns": 1, "x": -1, "y": 5}}
    assert blocks("cw", start, rules=rules)["piece"] == blocks("", start, rules=rules)["piece"]
    assert blocks("cw", start)["piece"] != blocks("", start)["piece"]


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
@pytest.mark.parametrize("name", ["O", "1"])
def test_the_square_and_the_single_do_not_turn(rules, name):
    start = {"queue": [name]}
    assert blocks("cw", start, rules=rules)["piece"] == blocks("", start, rules=rules)["piece"]


@pytest.mark.parametrize("name", BOXES)
def test_pieces_enter_in_the_middle_and_drop_a_row(name):
    piece = begin("blocks", start={"queue": [name]}).state()["piece"]
    assert {tuple(cell) for cell in piece["cells"]} == cells(name, 0, 3, 17 if name == "I" else 18)
