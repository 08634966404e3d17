"""The cheese, the tour and two snakes."""

import pytest

from bytecade.games.snake import field
from bytecade.storage import snapshot
from bytecade_tools import scenario
from support import DESKTOP, SIZES, Pair, TextWatcher, begin, end_state, play

FIVE_MICE = {"snake": [[3, 1], [2, 1], [1, 1]], "mice": [[x, 1] for x in range(4, 9)]}
SMALL = {"mode": "pocket", "width": 20, "height": 13}


def step(game, held=0):
    moves = game.moves
    while game.moves == moves and not game.over:
        game.advance([held, 0])


def with_cheese():
    run = begin("snake", "step*5", FIVE_MICE, bonus=True, wrap=True, mice=5, **SMALL)
    assert run.finish()["cheese"]
    game = run.game
    # Out of the way.
    for mouse, cell in enumerate(game.mice):
        game.grid[cell], game.mice[mouse] = field.EMPTY, field.NOWHERE
    return game


def move_cheese(game, cell):
    game.grid[game.bonus.cell] = field.EMPTY
    game.bonus.cell = cell
    game.grid[cell] = field.CHEESE


def test_cheese_follows_the_fifth_mouse_but_not_in_classic_or_an_older_scenario(handheld):
    assert play("snake", "step*4", FIVE_MICE, bonus=True, **SMALL)["cheese"] is None
    assert "cheese" not in play("snake", "step*5", FIVE_MICE, **SMALL)
    assert handheld("pybadge", "snake", mode="pocket").scene.game.bonus
    assert not handheld("pybadge", "snake").scene.game.bonus


@pytest.mark.parametrize(("wait", "mice"), [(0, 5), (14, 3), (32, 1)])
def test_cheese_is_worth_less_the_longer_it_waits_and_adds_no_cell(wait, mice):
    game = with_cheese()
    move_cheese(game, 5 * game.width)
    for _ in range(wait):
        step(game)
    move_cheese(game, game.beside(game.body.head, 0))
    step(game)
    assert (game.score, game.caught(), game.body.length) == (3 * (5 + mice), 5, 8)
    assert end_state(game)["cheese"] is None


def test_cheese_runs_out():
    game = with_cheese()
    move_cheese(game, 5 * game.width)
    for _ in range(20 + 13):
        assert field.CHEESE in game.grid
        step(game)
    assert field.CHEESE not in game.grid and game.score == 15


def test_cheese_does_not_stop_a_snake_from_filling_the_grid():
    lap = "step*4 up step left step*4 up step right step*4 up step left step*4 up step right "
    lap += "step*4 up step left step*5 down step*5 right step "
    options = {"width": 8, "height": 8, "mode": "pocket", "bonus": True}
    state = play("snake", lap * 60, {"snake": [[2, 1], [1, 1]]}, **options)
    assert state["won"] and state["score"] > 3 * 34


def clear_level(device):
    """Each mouse is put right in the snake's way."""
    game = device.scene.game
    game.tour.to_go = 1
    game.field.set_cell(game.mice[0], field.EMPTY)
    game.mice[0] = game.body.head + 1
    game.field.set_cell(game.mice[0], field.MOUSE)
    device.run(field.CRASH_TICKS + 20)


@pytest.mark.parametrize("board", SIZES[1::2])
def test_the_tour_goes_through_every_maze_twice_and_then_begins_again(handheld, board):
    device = handheld(board, "snake", mode="tour")
    game, levels = device.scene.game, []
    text = TextWatcher(device)
    while not game.over:
        levels.append((bytes(kind == field.WALL for kind in game.grid), game._mice_move))
        assert game.tour.to_go == 5 + len(levels)
        assert len(levels) == 1 or text.shows(f"LEVEL {len(levels)}/10")
        device.run(game.pause_ticks)
        clear_level(device)
    assert [runs for _, runs in levels] == [False] * 5 + [True] * 5
    assert len({walls for walls, _ in levels}) == 5 and game.score == 10 * 11 * 3
    device.until("Initials")
    device.press("a a a")
    device.until("TOUR COMPLETE!")
    device.run(40)
    device.pick("PLAY AGAIN")
    assert device.scene.game.tour.level == 1


def test_the_level_reached_outlasts_the_power_and_a_crash(handheld, tmp_path):
    device = handheld("pybadge", "snake", save=tmp_path / "save", mode="tour")
    clear_level(device)
    device.close()
    device = handheld("pybadge", save=tmp_path / "save")
    device.press("right right")
    device.play_card("TOUR")
    assert (device.scene.game.tour.level, device.scene.game.score) == (2, 0)
    device.scene.game.score = 5
    device.until("Initials")
    device.press("a a a")
    device.until("CRASH!")
    device.run(40)
    device.pick("PLAY AGAIN")
    assert device.scene.game.tour.level == 2


@pytest.mark.parametrize(("kept", "level"), [(-3, 1), (7, 7), (99, 10)])
def test_a_tour_begins_at_a_level_that_there_is(kept, level):
    table = {"game": "snake", "options": {"mode": "tour"}, "kept": {"level": kept}}
    assert scenario.Run(scenario.from_table(table, DESKTOP)).finish()["level"] == level


def duel(input, first, second, mice=(), **options):
    starts = [{"snake": first, "mice": list(mice)}, {"snake": second}]
    return play("snake", input, starts, rival="friend", **SMALL | options)


def line(head, y, length, way):
    return [[head - way * n, y] for n in range(length)]


SQUARE = [[8, 6], [9, 6], [9, 5], [8, 5]]
MEETINGS = {
    "equals head to head": (line(5, 5, 3, 1), line(7, 5, 3, -1), [], [0, 0], 1),
    "equals changing places": (line(5, 5, 3, 1), line(6, 5, 3, -1), [], [0, 0], 1),
    "the longer lives": (line(5, 5, 4, 1), line(7, 5, 3, -1), [[6, 5]], [1, 0], 1),
    "into its side": (line(7, 6, 3, 1), [[8, 7], [8, 6], [8, 5]], [], [0, 1], 1),
    "into a wall": (line(18, 5, 3, 1), line(7, 8, 3, -1), [], [0, 1], 1),
    "after its tail": (line(7, 5, 3, 1), SQUARE, [], [0, 0], 0),
    "after a tail that stays": (line(7, 5, 3, 1), SQUARE, [[7, 6]], [0, 1], 1),
    "the tenth mouse": (line(14, 5, 12, 1), line(7, 8, 3, -1), [[15, 5]], [1, 0], 0),
}


@pytest.mark.parametrize("name", MEETINGS)
def test_a_meeting_ends_alike_from_either_seat(name):
    one, other, mice, rounds, crashes = MEETINGS[name]
    state, swapped = duel("step", one, other, mice), duel("step", other, one, mice)
    assert state["rounds"] == swapped["rounds"][::-1] == rounds
    assert state["crashes"] == swapped["crashes"] == crashes
    assert (state["snake"], state["rival"]) == (swapped["rival"], swapped["snake"])


def test_two_snakes_cannot_start_on_one_cell():
    with pytest.raises(ValueError, match="snake"):
        duel("", line(5, 5, 3, 1), line(5, 5, 3, -1))


def test_on_a_shared_pad_b_and_a_turn_the_second_snake_to_its_left_and_right():
    def heads(input):
        state = play("snake", input, rival="shared", mice=0, **SMALL)
        return state["snake"][0], state["rival"][0]

    assert heads("step") == ([4, 5], [15, 7])
    assert heads("b step") == ([4, 5], [16, 6])
    assert heads("a up step") == ([3, 6], [16, 8])
    assert heads("a a step step") == ([5, 5], [17, 8])


@pytest.mark.parametrize("board", SIZES)
def test_friends_play_three_rounds_and_a_rematch_on_any_device(handheld, board):
    device = handheld(board)
    TextWatcher(device)
    device.press("right right")
    device.play_card("FRIEND")
    game = device.scene.game
    for won in range(3):
        device.press("down")
        while game.duel.rounds[1] == won:
            device.run(1)
        device.run(field.CRASH_TICKS)
    device.until("P2 WON")
    device.run(40)
    device.pick("REMATCH")
    assert device.scene.game.wins[:2] == [0, 1] and device.scene.game.duel.rounds == [0, 0]


def test_two_displays_of_different_sizes_play_one_match_over_the_cable(handheld):
    options = {"link": True, "mode": "pocket"}
    host = handheld("desktop", "snake", True, 1, speed=5, maze="bars", **options)
    host.run(40)
    pair = Pair(host, handheld("pybadge", "snake", True, 2, **options))
    pair.run(60)
    games = [session.game for session in pair.sessions]
    assert [(game.width, game.pay) for game in games] == [(26, 5)] * 2
    while not all(game.over for game in games):
        assert pair.showing() == ["LinkedSession"] * 2
        pair.run(1)
    assert end_state(games[0]) == end_state(games[1]) and 3 in games[0].duel.rounds
    pair.run(100)
    assert sorted(pair.showing()) == ["RIVAL WON", "YOU WON"]


def test_a_better_computer_wins_more_rounds():
    won = dict.fromkeys(("easy", "normal", "hard"), 0)
    for skill in won:
        for seed in range(4):
            game = begin("snake", seed=seed, rival="computer", skill=skill, speed=4, **SMALL).game
            bots = [game.make_bot(0), game.make_bot(1)]
            while not game.over:
                game.advance([bot.read(0) for bot in bots])
                assert game.ticks < 30_000
            won[skill] += game.duel.rounds[1]
    assert won["easy"] <= won["normal"] < won["hard"] and won["hard"] > 4


@pytest.mark.parametrize(
    "options",
    [SMALL | {"bonus": True}, {"mode": "tour", "bonus": True}, SMALL | {"rival": "computer"}],
)
def test_a_save_at_any_moment_gives_the_same_field(options):
    run = begin("snake", "wait*9999", speed=5, **options)
    game = run.game
    run.pilots[0] = game.make_bot(0)
    while not game.over and game.ticks < 1500:
        run.tick()
        if game.ticks % 7 == 0 and not game.over:
            twin = begin("snake", seed=2, speed=5, **options).game
            snapshot.thaw(twin, [], snapshot.freeze(game, []))
            assert twin.grid == game.grid and end_state(twin) == end_state(game)
    assert sum(game.duel.rounds) if game.duel else game.extra
