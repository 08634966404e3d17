from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade import TOP_SCORE
from bytecade.games.blocks.pieces import NAMES
from bytecade.games.blocks.rules import SIZES
from support import begin, blocks, quad


def dealt(count=400, start=None, **options):
    player = begin("blocks", start=start, **options).game.players[0]
    cards = []
    for _ in range(count):
        cards.append((NAMES[player.card & 15], player.card >> 4 & 15))
        player.spawn()
    return cards


def ticks_a_row(rules, level):
    run = begin("blocks", rules=rules, level=level)
    while run.game.players[0].y > 9:
        run.tick()
    return run.game.ticks / 10


@pytest.mark.parametrize(("level", "smallest"), [(1, 1), (2, 2), (3, 3), (4, 4), (9, 4)])
def test_the_ladder_deals_by_level(level, smallest):
    names = {name for name, _ in dealt(rules="ladder", level=level)}
    assert names == {name for name, size in zip(NAMES, SIZES) if size >= smallest}


def test_ladder_colours_are_random():
    assert len({colour for name, colour in dealt(rules="ladder") if name == "T"}) == 7


def test_a_ladder_level_empties_the_field_and_redeals_the_queue():
    for seed in range(20):
        state = blocks("drop settle", quad() | {"score": 700}, rules="ladder", seed=seed)
        assert (state["score"], state["level"], state["field"]) == (1100, 2, [])
        assert "1" not in [state["piece"]["name"], *state["next"]]
    state = blocks("drop settle", quad() | {"score": 500}, rules="ladder")
    assert (state["level"], state["field"]) == (1, ["#........."])


def test_ladder_and_classic_speeds():
    speeds = [800, 650, 500, 350, 300, 250, 200, 150, 100, 100, 100]
    assert [ticks_a_row("ladder", n) for n in range(1, 12)] == [ms * 60 / 1000 for ms in speeds]
    speeds = [*range(500, 0, -50), 50, 50]
    assert [ticks_a_row("classic", n) for n in (*range(1, 12), 99)] == [
        n * 60 / 1000 for n in speeds
    ]


def test_the_ladder_ends_when_a_block_rests_in_the_top_row():
    single = {"name": "1", "x": -1, "y": 18}
    assert blocks("drop", {"field": ["#........."] * 19, "piece": single}, rules="ladder")["over"]
    assert not blocks("drop", {"field": ["#........."] * 18, "piece": single}, rules="ladder")[
        "over"
    ]
    saved = {"field": [".#########"] + ["#........."] * 19, "piece": single}
    assert not blocks("drop", saved, rules="ladder")["over"]


@pytest.mark.parametrize("rules", ["classic", "ladder"])
def test_older_rules_pay_nothing_for_drops_and_have_no_hold(rules):
    state = blocks("hold down:9 drop", rules=rules)
    assert (state["score"], state["hold"]) == (0, None) and state["field"]


def test_classic_pays_by_the_level_before_and_the_score_sets_the_level():
    state = blocks("drop", quad() | {"score": 2900}, rules="classic")
    assert (state["score"], state["level"]) == (4100, 5)
    state = blocks("drop", quad(), rules="classic", level=7)
    assert (state["score"], state["level"]) == (2800, 7)
    assert blocks("drop", quad() | {"score": TOP_SCORE - 5}, rules="classic")["score"] == TOP_SCORE


def test_classic_deals_uniformly_and_not_from_a_bag():
    names = [name for name, _ in dealt(7000, rules="classic")]
    assert all(880 < count < 1120 for count in Counter(names).values())
    assert any(len(set(names[n : n + 7])) < 7 for n in range(0, 70, 7))


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
def test_any_choice_of_pieces(rules):
    assert {name for name, _ in dealt(rules=rules, pieces="l3, 1,T")} == {"L3", "1", "T"}
    assert {name for name, _ in dealt(rules=rules, pieces="1,2", level=9)} <= {"1", "2"}


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
def test_each_mode_ends_at_its_goal(rules):
    def over(words, start=None, **options):
        return blocks(words, start, rules=rules, **options)["over"]

    assert over("drop", quad(), mode="lines", goal=4)
    assert not over("drop", quad(), mode="lines", goal=5)
    assert over("drop", quad(), mode="points", goal=400)
    assert not over("drop", quad(), mode="points", goal=801)
    assert over("wait*120", mode="timed", goal=2)
    assert not over("wait*119", mode="timed", goal=2)
    assert over("drop", quad(), mode="dig", holed=4)
    assert not over("drop", quad(), mode="dig", holed=5)
    assert not over("drop", quad(), mode="endless", goal=1)


@pytest.mark.parametrize("width", [4, 10, 16])
def test_holed_lines_are_neither_full_nor_empty_and_leave_room(width):
    state = blocks("cw drop", width=width, holed=16, start={"queue": ["O"]})
    assert not state["over"]
    assert [row.count(".") for row in blocks(width=width, holed=16)["field"]] == [1] * 16


@settings(max_examples=150)
@given(st.data())
def test_random_play_keeps_the_field_sound(data):
    height = data.draw(st.integers(8, 30))
    options = {
        "rules": data.draw(st.sampled_from(["modern", "classic", "ladder"])),
        "mode": data.draw(st.sampled_from(["endless", "lines", "points", "timed", "dig"])),
        "width": data.draw(st.sampled_from([4, 4, 5, 10, 16])),
        "height": height,
        "holed": data.draw(st.integers(1, height - 4)),
        "level": data.draw(st.integers(1, 20)),
        "pieces": ",".join(data.draw(st.sets(st.sampled_from(NAMES), min_size=1))),
        "arr": data.draw(st.integers(0, 3)),
        "cpu": data.draw(st.integers(0, 1)),
        "skill": "hard",
    }
    random = data.draw(st.randoms(use_true_random=True))
    random.seed(repr(options))
    run = begin("blocks", seed=data.draw(st.integers(0, 99)), **options)
    game, player = run.game, run.game.players[0]
    field = player.field
    held = 0
    while game.ticks < 800 and not game.over:
        cells = len(field.cells) - field.cells.count(0)
        pieces, lines, level = player.pieces, player.lines, player.level
        size = SIZES[player.card & 15]
        held ^= 1 << random.randrange(6) if random.random() < 0.4 else 0
        game.advance([run.pilots[0].read(0) if options["cpu"] else held])
        expected = cells + size * (player.pieces - pieces) - field.width * (player.lines - lines)
        emptied = options["rules"] == "ladder" and player.level > level
        undug = field.holed * (field.width - 1) if options["mode"] == "dig" else 0
        assert len(field.cells) - field.cells.count(0) == (undug if emptied else expected)
        if player.pieces != pieces:
            assert_field_agrees_with_itself(field)
        if player.falling:
            piece = run.state()["piece"]["cells"]
            assert all(0 <= x < field.width and y >= 0 for x, y in piece)
            assert not any(field.cells[field.starts[y] + x] for x, y in piece)


def assert_field_agrees_with_itself(field):
    rows = [field.cells[start : start + field.width] for start in field.starts]
    assert all(0 in row for row in rows)
    assert field.rows[: field.depth] == [sum(1 << x for x, c in enumerate(r) if c) for r in rows]
    assert list(field.heights) == [len(bytes(column).rstrip(b"\0")) for column in zip(*rows)]
