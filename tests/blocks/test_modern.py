from random import Random

import pytest

from bytecade.games.blocks import constants
from support import begin, blocks, quad

ON_THE_FLOOR = {"piece": {"name": "T", "x": 3, "y": -1}}
SLOT = ["...#......", "###...####", "####.#####"]


def t_at(x, y, turns):
    return {"name": "T", "turns": turns, "x": x - 1, "y": y - 1}


def lowest(state):
    return min(y for _, y in state["piece"]["cells"])


def leftmost(state):
    return min(x for x, _ in state["piece"]["cells"])


@pytest.mark.parametrize(
    ("field", "piece", "turn", "score", "lines"),
    [
        (SLOT, t_at(4, 1, 1), "cw", 1200, 2),
        ([".#########"], t_at(1, 1, 0), "cw", 200, 1),
        (
            ["##........", "#.........", "#.########", "#..#######", "#.########"],
            t_at(2, 3, 0), "cw", 1600, 3,
        ),
        (
            ["...#.#....", "..#.......", ".....#....", "..#..#....", "....#....."],
            t_at(3, 1, 1), "cw", 400, 0,
        ),
    ],
)  # fmt: skip
@pytest.mark.parametrize("finish", ["drop", "wait*30"])
def test_spins_score_whether_they_lock_by_time_or_by_a_drop_of_no_rows(
    field, piece, turn, score, lines, finish
):
    state = blocks(f"{turn} {finish}", {"field": field, "piece": piece})
    assert (state["score"], state["lines"]) == (score, lines)


def test_a_t_that_has_not_just_turned_is_no_spin():
    assert blocks("drop", {"field": SLOT, "piece": t_at(4, 1, 2)})["score"] == 300


@pytest.mark.parametrize(("rows", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_clears_pay_by_the_level_held_before(rows, points):
    start = quad() | {"field": ["#........."] + ["#########."] * rows, "lines": 29}
    state = blocks("drop", start)
    assert (state["score"], state["level"]) == (3 * points, 4)


def test_back_to_back_and_combo():
    start = quad() | {"field": ["#........."] + ["#########."] * 8, "queue": ["I"]}
    state = blocks("drop settle cw right*4 drop", start)
    assert state["score"] == 800 + 2 * 17 + 1200 + 50


def test_a_lock_with_no_lines_keeps_the_chain_and_ends_the_combo():
    start = quad() | {"field": ["#........."] + ["#########."] * 8, "queue": ["O", "I"]}
    state = blocks("drop settle drop cw right*4 drop", start)
    assert state["score"] == 800 + 2 * 15 + 2 * 17 + 1200


def test_a_perfect_clear():
    state = blocks("drop", quad() | {"field": ["#########."] * 4})
    assert (state["score"], state["field"]) == (2800, [])


def test_drops_pay_and_gravity_does_not():
    start = {"queue": ["T"]}
    assert blocks("wait*600", start)["score"] == 0
    assert blocks("drop", start)["score"] == 38
    assert (blocks("down", start)["score"], lowest(blocks("down", start))) == (1, 18)
    assert blocks("down:30", start)["score"] == 10


@pytest.mark.parametrize(("level", "ticks"), [(1, 60), (2, 48), (5, 22), (10, 4), (19, 1)])
def test_the_first_fall_comes_a_full_period_later(level, ticks):
    assert lowest(blocks(f"wait*{ticks - 1}", level=level)) == 19
    assert lowest(blocks(f"wait*{ticks}", level=level)) < 19


def test_a_higher_starting_level_waits_for_its_lines():
    assert blocks("drop", quad() | {"lines": 45}, level=5)["level"] == 5
    assert blocks("drop", quad() | {"lines": 46}, level=5)["level"] == 6


@pytest.mark.parametrize(("ticks", "moves"), [(1, 1), (10, 1), (11, 2), (12, 2), (13, 3)])
def test_sideways_repeat(ticks, moves):
    assert leftmost(blocks(f"left:{ticks}", {"queue": ["T"]})) == 3 - moves


def test_repeat_can_be_instant_and_the_later_press_wins():
    assert leftmost(blocks("left:4", {"queue": ["T"]}, das=3, arr=0)) == 0
    assert leftmost(blocks(">left wait >right wait", {"queue": ["T"]})) == 3
    assert leftmost(blocks(">left wait right", {"queue": ["T"]})) == 2


def test_each_bag_has_all_seven():
    for seed in range(20):
        run = begin("blocks", seed=seed)
        player = run.game.players[0]
        dealt = []
        for _ in range(70):
            dealt.append(run.state()["piece"]["name"])
            player.spawn()
        assert all(sorted(dealt[n : n + 7]) == sorted("IOTSZJL") for n in range(0, 70, 7))
    assert blocks(seed=1)["next"] != blocks(seed=2)["next"]


def test_hold_loses_no_piece_and_works_once():
    start = {"queue": ["T", "I", "S", "Z"]}
    state = blocks("hold hold", start)
    assert (state["hold"], state["piece"]["name"], state["next"][:2]) == ("T", "I", ["S", "Z"])
    state = blocks("cw left hold drop hold", start)
    assert (state["hold"], state["next"][0]) == ("S", "Z")
    assert state["piece"] == blocks("", start)["piece"]


def test_a_piece_locks_after_30_ticks_and_a_move_restarts_them():
    assert blocks("wait*29", ON_THE_FLOOR)["field"] == []
    assert blocks("wait*30", ON_THE_FLOOR)["field"] != []
    assert blocks("wait*20 left wait*27", ON_THE_FLOOR)["field"] == []


def test_there_are_15_resets():
    shuffle = "left wait*20 right wait*20 " * 7 + "left wait*20 "
    assert blocks(shuffle, ON_THE_FLOOR)["field"] == []
    assert blocks(shuffle + "right", ON_THE_FLOOR)["field"] != []


@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_no_way_of_spinning_or_shuffling_keeps_a_piece_alive(rules):
    random = Random(1)
    moves = [
        constants.CW,
        constants.CCW,
        constants.LEFT,
        constants.RIGHT,
        constants.CW | constants.LEFT,
    ]
    for seed in range(150):
        field = ["".join(random.choices("#..", k=9)) + "." for _ in range(random.randrange(7))]
        game = begin("blocks", start={"field": field}, seed=seed, level=4, rules=rules).game
        habit = random.choices(moves, k=random.randint(1, 4))
        while not game.players[0].pieces:
            game.advance([habit[game.ticks // 2 % len(habit)] if game.ticks % 2 else 0])
            assert game.ticks < 1500, (seed, field, habit)


@pytest.mark.parametrize("wait", range(25, 64))
def test_a_piece_moved_off_a_ledge_never_locks_in_the_air(wait):
    for y in (2, 3):
        start = {"field": ["####......"] * 3, "piece": {"name": "1", "x": 2, "y": y}}
        field = blocks(f"wait*{wait} right wait*330", start)["field"]
        assert field in (["####......"] * 2 + ["#####....."], ["...#......"] + start["field"])


def test_game_over_leaves_the_stack_as_it_was():
    tower = ["...####..."] * 21
    state = blocks("drop left wait*50", {"field": tower, "piece": {"name": "O", "x": 0, "y": 0}})
    assert state["over"] and state["piece"] is None and state["tick"] == 1
    assert state["field"] == tower[:-2] + ["##.####..."] * 2


def test_a_piece_that_locks_wholly_above_the_field_ends_the_game():
    start = {"field": ["##........"] * 20, "piece": {"name": "O", "x": 0, "y": 20}}
    assert blocks("drop", start)["over"]
    start = {"field": ["##........"] * 19, "piece": {"name": "O", "x": 0, "y": 19}}
    assert not blocks("drop", start)["over"]


def test_rows_go_before_the_next_piece_is_tested():
    start = {"field": ["#########."] * 21, "piece": {"name": "I", "turns": 1, "x": 7, "y": 5}}
    assert not blocks("drop settle", start)["over"]
