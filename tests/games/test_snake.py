from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade.games.snake import constants, mazes
from support import begin, play

LINE = {"snake": [[5, 5], [4, 5], [3, 5]], "mice": []}


def snake(input="", start=LINE, **options):
    return play("snake", input, start, **options)


def test_the_default_game():
    run = begin("snake")
    assert (run.game.width, run.game.height, len(run.state()["mice"])) == (39, 25, 6)
    assert sum(run.game.walls) == 2 * 39 + 2 * 23
    assert snake("wait*11")["snake"][0] == [5, 5]
    assert snake("wait*12")["snake"] == [[6, 5], [5, 5], [4, 5]]
    assert snake("step*10", step_ms=110)["tick"] == 66


def test_eating_scores_grows_and_brings_a_new_mouse():
    state = snake("step", LINE | {"mice": [[6, 5]]})
    assert (state["score"], state["snake"]) == (1, [[6, 5], [5, 5], [4, 5], [3, 5]])
    assert len(state["mice"]) == 1 and state["mice"][0] not in state["snake"]


def test_a_mouse_cannot_swap_cells_with_the_head():
    assert all(snake("step", LINE | {"mice": [[6, 5]]}, seed=n)["score"] == 1 for n in range(40))


@pytest.mark.parametrize(
    ("presses", "head"),
    [
        ("up left", [4, 6]),
        ("up+left", [4, 6]),
        ("left", [7, 5]),
        ("right up", [5, 7]),
        ("up down", [5, 7]),
        ("up up right", [6, 6]),
        ("up left down step", [3, 6]),
    ],
)
def test_turns_queue_and_never_reverse(presses, head):
    state = snake(presses + " step step")
    assert (state["snake"][0], state["crashes"]) == (head, 0)


def test_the_cell_that_the_tail_leaves_is_safe():
    square = {"snake": [[5, 5], [5, 6], [6, 6], [6, 5]], "mice": []}
    assert snake("right step", square)["snake"] == [[6, 5], [5, 5], [5, 6], [6, 6]]
    longer = square | {"snake": square["snake"] + [[7, 5]]}
    assert snake("right step", longer)["crashes"] == 1


def test_a_crash_is_shown_and_then_the_game_starts_again():
    start = {"snake": [[36, 5], [35, 5]], "mice": [[37, 5]]}
    state = snake("step step", start, mice_move=False)
    assert (state["crashes"], state["over"], state["score"], state["snake"][0]) == (
        1,
        False,
        1,
        [37, 5],
    )
    ready = snake("step step wait*100", start, mice_move=False)
    assert (ready["score"], ready["snake"], len(ready["mice"])) == (0, play("snake")["snake"], 6)
    assert snake("step*3", start, mice_move=False)["snake"][0] == [20, 12]


def test_wrapping():
    corner = {"snake": [[38, 24], [37, 24]], "mice": []}
    assert snake("step up step", corner, wrap=True)["snake"] == [[0, 0], [0, 24]]


def test_mice_keep_a_direction_for_a_while_or_stay_still_if_told():
    start = {"snake": [[2, 1], [1, 1]], "mice": [[30, 30]]}
    trail = [snake(f"step*{n}", start, width=64, height=48)["mice"][0] for n in range(1, 60, 2)]
    moves = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(trail)]
    assert {abs(dx) + abs(dy) for dx, dy in moves} == {1}
    assert 0 < sum(moves[n] != moves[n - 1] for n in range(1, len(moves))) < len(moves) / 2
    assert snake("step*9", start, width=64, height=48, mice_move=False)["mice"] == [[30, 30]]


def test_speeding_up():
    start = LINE | {"score": 50}
    assert snake("step", start, speed_up=True)["tick"] == 6 and snake("step", start)["tick"] == 12


@pytest.mark.parametrize("mice", [1, 12])
def test_filling_the_whole_grid_wins(mice):
    """The snake follows a circuit through every cell of a 6 x 6 floor."""
    lap = "step*4 up step left step*4 up step right step*4 up step left step*4 up step right "
    lap += "step*4 up step left step*5 down step*5 right step "
    state = snake(
        lap * 60, {"snake": [[2, 1], [1, 1]]}, width=8, height=8, mice=mice, mice_move=False
    )
    assert state["won"] and state["over"] and not state["crashes"]
    assert (len(state["snake"]), state["score"], state["mice"]) == (36, 34, [])


@pytest.mark.parametrize("maze", mazes.NAMES[1:])
@pytest.mark.parametrize("wrap", [False, True])
def test_mazes_leave_the_start_clear_and_every_cell_reachable(maze, wrap):
    for width, height in [
        (39, 25),
        (64, 48),
        *((w, h) for w in range(15, 22) for h in range(15, 22)),
    ]:
        game = begin("snake", width=width, height=height, maze=maze, wrap=wrap).game
        assert sum(game.walls) > sum(mazes.walls(width, height, "none", wrap))
        assert not any(game.walls[height // 2 * width + 1 : (height // 2 + 1) * width - 1])
        reached, edge = set(), {game.head}
        while edge:
            reached |= edge
            beside = {game.beside(cell, way) for cell in edge for way in range(4)}
            edge = {cell for cell in beside if not game.walls[cell]} - reached
        assert len(reached) == game.room, (width, height)


@settings(max_examples=80)
@given(
    st.integers(4, 17), st.integers(4, 17), st.integers(0, 12), st.booleans(),
    st.lists(st.sampled_from([0, 0, 1, 2, 4, 8, 5]), min_size=100, max_size=400),
)  # fmt: skip
def test_random_play_keeps_the_grid_sound(width, height, mice, wrap, presses):
    maze = "rooms" if min(width, height) >= 15 else "none"
    run = begin("snake", width=width, height=height, mice=mice, wrap=wrap, maze=maze, step_ms=30)
    game = run.game
    first_length = game.length
    for held in presses:
        if game.over:
            break
        game.advance([held])
        state = run.state()
        body, prey = ([y * width + x for x, y in state[key]] for key in ("snake", "mice"))
        assert len({*body, *prey}) == len(body) + len(prey)
        assert not any(game.walls[cell] for cell in body + prey)
        assert len(body) == first_length + game.score
        assert len(prey) == min(mice, game.room - len(body))
        assert {n for n, kind in enumerate(game.grid) if kind >= constants.HEAD} == set(body)
        assert {n for n, kind in enumerate(game.grid) if 2 <= kind < constants.HEAD} == set(prey)


def test_the_demo_catches_mice(handheld):
    device = handheld("pybadge", "snake", demo=True)
    device.run(7200)
    assert device.scene.game.best >= 25
