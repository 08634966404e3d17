from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade import font
from bytecade.games.snake import field
from bytecade.games.snake.game import Snake
from bytecade.storage import snapshot
from bytecade_tools import boards, choices, scenario
from bytecade_tools.bench.workloads import folded_snake
from support import SIZES, begin, play

LINE = {"snake": [[5, 5], [4, 5], [3, 5]], "mice": []}


def snake(input="", start=LINE, **options):
    return play("snake", input, start, **options)


def walls_of(game, **changes):
    walls = bytearray(len(game.grid))
    field.lay_walls(walls, game.width, (game.options | changes)["maze"], game.wrap)
    return walls


def test_the_default_game():
    run = begin("snake")
    assert (run.game.width, run.game.height, len(run.state()["mice"])) == (39, 25, 6)
    assert run.game.grid.count(field.WALL) == 2 * 39 + 2 * 23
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


@pytest.mark.parametrize("maze", field.MAZE_NAMES[1:])
@pytest.mark.parametrize("wrap", [False, True])
def test_mazes_leave_the_start_clear_and_every_cell_reachable(maze, wrap):
    for width, height in [
        (39, 25),
        (64, 48),
        *((w, h) for w in range(13, 22) for h in range(13, 22)),
    ]:
        game = begin("snake", width=width, height=height, maze=maze, wrap=wrap).game
        walls = walls_of(game)
        assert sum(walls) > sum(walls_of(game, maze="none"))
        for row in range((height - 2) // 2, (height + 3) // 2):
            assert not any(walls[row * width + 1 : (row + 1) * width - 1])
        reached, edge = set(), {game.body.head}
        while edge:
            reached |= edge
            beside = {game.beside(cell, way) for cell in edge for way in range(4)}
            edge = {cell for cell in beside if not walls[cell]} - reached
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
    first_length, walls = game.body.length, walls_of(game)
    for held in presses:
        if game.over:
            break
        game.advance([held])
        state = run.state()
        body, prey = ([y * width + x for x, y in state[key]] for key in ("snake", "mice"))
        assert len({*body, *prey}) == len(body) + len(prey)
        assert not any(walls[cell] for cell in body + prey)
        assert len(body) == first_length + game.score
        assert len(prey) == min(mice, game.room - len(body))
        shown = {n for n, kind in enumerate(game.grid) if kind >= field.HEAD}
        is_wreck = game.pause_ticks > field.READY_TICKS
        assert shown == set(body[: max(1, len(shown))] if is_wreck else body)
        assert {n for n, kind in enumerate(game.grid) if 2 <= kind < field.HEAD} == set(prey)


def test_the_demo_catches_mice(handheld):
    device = handheld("pybadge", "snake", demo=True)
    device.run(7200)
    assert device.scene.game.best >= 25


@pytest.mark.parametrize("maze", field.MAZE_NAMES)
@pytest.mark.parametrize("size", [{"width": 16, "height": 13}, {"width": 26, "height": 17}])
def test_the_demo_finds_its_way_round_walls(maze, size):
    game = begin("snake", mode="pocket", maze=maze, **size).game
    bot = game.make_bot(0)
    while game.score < 8 * game.pay:
        game.advance([bot.read(0)])
        assert not game.over and game.moves < 8 * 30


def test_a_faster_pocket_snake_is_paid_more_for_each_mouse():
    start = LINE | {"mice": [[6, 5]]}
    states = [snake("step", start, mode="pocket", speed=speed) for speed in range(1, 6)]
    assert [state["score"] for state in states] == [1, 2, 3, 4, 5]
    assert [state["tick"] for state in states] == [17, 13, 10, 8, 6]
    assert snake("step", start, speed=5)["score"] == 1


def test_a_pocket_game_ends_at_a_crash():
    state = snake("step*40", mode="pocket", width=16, height=13)
    assert (state["over"], state["won"], state["snake"][0]) == (True, False, [14, 5])


@pytest.mark.parametrize("board", SIZES)
def test_every_mode_is_ranked_by_itself_and_a_pocket_field_fills_the_display(handheld, board):
    specs = boards.profile(board)
    tables = []
    for mode in Snake.list_modes(specs):
        values = choices.values("snake", mode.options, specs)
        assert all(values[name] == value for name, value in mode.options.items())
        tables.append(Snake.table_for(values, specs))
        assert Snake.table_for(values | {"speed": 5}, specs) == tables[-1]
        assert Snake.table_for(values | {"mice": 12}, specs) is None
    ranked = ["pocket", "tour", "pocket wrap", "bars", "corners", "pillars", "rooms", ""]
    assert [table for table in tables if table is not None] == ranked
    assert tables.count(None) == 2 + specs.has_link, "two snakes earn no place"
    assert Snake.table_for(values | {"maze": "bars"}, specs) is None
    field = handheld(board, "snake", mode="pocket").scene.game.field
    cell = field.tiles.width
    assert cell >= 8 and field.columns * cell > specs.width - cell
    assert field.rows * cell > 0.8 * specs.height


@pytest.mark.parametrize("calm", [False, True])
def test_a_pocket_crash_is_seen_and_then_gets_its_place_and_its_results(handheld, calm):
    start = {"snake": [[x, 5] for x in range(17, 5, -1)], "mice": [[18, 5]]}
    device = handheld("pybadge", "snake", start=start, mode="pocket", calm=calm)
    while not device.scene.game.over:
        device.run(1)
    pictures = set()
    for _ in range(80):
        device.run(1)
        pictures.add(bytes(device.panel.pixels))
    assert len(pictures) == 1 if calm else len(pictures) > 12
    device.until("Initials")
    device.press("a a a")
    device.until("CRASH!")
    assert snake_scores(device, "pocket") == [3]


def snake_scores(device, words=""):
    saves = device.arcade.saves()
    table = device.importer.load("bytecade.storage.scores").Table(saves, "snake", words)
    return [result for _, result in table.entries]


def test_a_classic_record_is_saved_at_the_crash_and_never_at_a_pause(handheld):
    device = handheld("pybadge", "snake", start={"snake": [[35, 5], [34, 5]], "mice": [[36, 5]]})
    device.run(15)
    device.press("menu")
    assert (device.showing, snake_scores(device)) == ("PAUSED", [])
    device.pick("RESUME")
    device.until("Initials", 100)
    device.press("a a a")
    device.until("Session")
    assert snake_scores(device) == [1] and not device.arcade.unsaved


def test_a_run_that_the_first_release_left_unclaimed_is_offered_once(handheld):
    device = handheld("pybadge", "snake")
    # As that release left it when a run had ended since the last pause.
    device.scene.game.unclaimed = 7
    device.press("menu")
    device.pick("SAVE AND QUIT", "CONTINUE SNAKE")
    device.until("Initials", 5)
    device.press("a a a")
    device.until("Session")
    device.open_launcher("")
    device.pick("CONTINUE SNAKE")
    device.run(30)
    assert (device.showing, snake_scores(device)) == ("Session", [7])


def test_a_long_wreck_is_swept_a_little_at_a_time_and_can_be_suspended():
    run = begin("snake", start=folded_snake(500) | {"heading": "down"})
    game = run.game
    while not game.crashes:
        game.advance([0])
    while game.pause_ticks >= field.READY_TICKS:
        before = bytes(game.grid)
        game.advance([0])
        assert sum(a != b for a, b in zip(before, game.grid)) <= 30
        twin = begin("snake").game
        snapshot.thaw(twin, [], snapshot.freeze(game, []))
        assert twin.grid == game.grid
    assert sum(kind >= field.HEAD for kind in game.grid) == 3


def test_m_n_h_and_w_differ_by_more_than_a_dot_in_the_small_font():
    glyphs = [font.SMALL[(code - 32) * 5 :][:5] for code in b"MNHW"]
    for one, other in combinations(glyphs, 2):
        assert sum((a ^ b).bit_count() for a, b in zip(one, other)) >= 2


def test_a_pocket_game_that_names_its_field_plays_alike_on_every_board():
    options = {"mode": "pocket", "maze": "bars", "width": 26, "height": 17}
    table = {
        "game": "snake",
        "seed": 1,
        "input": "step*4 up step*2 left step*9",
        "options": options,
    }
    ends = [scenario.Run(scenario.from_table(table, boards.profile(b))).finish() for b in SIZES]
    assert ends == [ends[0]] * 4 and ends[0]["snake"][0] == [7, 10]
