from itertools import permutations
from random import Random

import pytest

from bytecade import sound
from bytecade.games.blocks import bonus, constants
from bytecade_tools.bench import bots
from support import begin, blocks, quad

BURIED = {"field": ["...####..."] * 21, "piece": {"name": "O", "x": 0, "y": 0}}


def match(inputs, starts=None, players=2, **options):
    return blocks(inputs, starts, players=players, **options)


def incoming(state):
    return [player["incoming"] for player in state["players"]]


def filled(field):
    return "".join(field).count("#")


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
def test_everyone_is_dealt_the_same_pieces(rules):
    first, *others = match(["drop*3"] * 4, players=4, rules=rules, holed=3)["players"]
    assert others == [first] * 3


@pytest.mark.parametrize(("rows", "sent"), [(1, 0), (2, 1), (3, 2), (4, 4)])
@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
def test_clears_send_holed_lines_that_rise_between_pieces(rules, rows, sent):
    start = [quad() | {"field": ["#........."] + ["#########."] * rows}, {"queue": ["O"]}]
    state = match(["drop"], start, rules=rules)
    assert incoming(state) == [0, sent] and state["players"][1]["field"] == []
    field = match(["drop", "wait*5 drop"], start, rules=rules)["players"][1]["field"]
    assert [row.count("#") for row in field] == [2, 2] + [9] * sent


def test_spins_and_perfect_clears_send_more():
    spin = {
        "field": ["...#......", "###...####", "####.#####"],
        "piece": {"name": "T", "turns": 1, "x": 3, "y": 0},
    }
    assert incoming(match(["cw drop"], [spin])) == [0, 4]
    assert incoming(match(["drop"], [quad() | {"field": ["#########."] * 4}])) == [0, 10]


def test_an_attack_cancels_waiting_lines_first():
    assert incoming(match(["drop"], [quad() | {"incoming": 3}])) == [0, 1]
    state = match(["drop settle"], [quad() | {"incoming": 6}])
    assert incoming(state) == [0, 0] and len(state["field"]) == 3


def test_attacks_on_the_same_tick_cancel_each_other():
    double = quad() | {"field": ["#........."] + ["#########."] * 2}
    assert incoming(match(["drop", "drop"], [quad(), double])) == [0, 3]
    assert incoming(match(["drop", "drop"], [double, quad()])) == [3, 0]


def test_at_most_ten_lines_rise_at_once():
    state = match(["drop"], [{"incoming": 13, "queue": ["O"]}])
    assert incoming(state) == [3, 0] and len(state["field"]) == 12


def test_attacks_go_to_each_living_opponent_in_turn():
    start = quad() | {"field": ["#........."] + ["#########."] * 8, "queue": ["I"]}
    inputs = ["wait drop settle cw right*4 drop", "drop"]
    assert incoming(match(inputs, [start, BURIED], players=4)) == [0, 0, 4, 5]


def test_endings():
    assert match(["drop"], [BURIED])["winner"] == 1
    assert match(["", "drop"], [{}, BURIED])["winner"] == 0
    assert not match(["drop"], [BURIED], players=3)["over"]
    assert match(["", "drop"], [{}, quad()], mode="lines", goal=4)["winner"] == 1
    assert match(["wait*60", "drop"], mode="timed", goal=1)["winner"] == 1
    for draw in (
        match(["drop", "drop"], [BURIED, BURIED]),
        match(["drop", "drop"], [quad(), quad()], mode="lines", goal=4),
        match(["wait*60"], mode="timed", goal=1),
    ):
        assert draw["over"] and draw["winner"] is None


def test_going_out_by_a_lock_and_by_a_blocked_entry_on_one_tick_is_a_draw():
    above = {"field": ["##........"] * 20, "piece": {"name": "O", "x": 0, "y": 20}}
    for starts in permutations([above, BURIED]):
        assert match(["drop", "drop"], list(starts))["winner"] is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_seat_has_an_advantage(players):
    random = Random(players)
    words = ["left", "right", "cw", "drop", "drop", "wait"]
    for seed in range(25):
        inputs = [" ".join(random.choices(words, k=150)) for _ in range(players)]
        inputs = [random.choice(["drop ", "wait drop "]) + text for text in inputs]
        options = {"players": players, "width": 4, "bonus": True, "seed": seed, "pieces": "I,O,2"}
        one = blocks(inputs, [quad(4)] * players, **options)["players"]
        other = blocks(inputs[1:] + inputs[:1], [quad(4)] * players, **options)["players"]
        assert other == one[1:] + one[:1]


RAGGED = ["##.#......", ".#.#.#....", "#.#.#.#...", "##..##.#..", ".####..#.."]


def after_bonus(name, words="drop settle", rival="", players=2, **options):
    starts = [quad(above=RAGGED) | {"bonus": name}, {"field": RAGGED, "queue": ["O"]}]
    inputs = [words, rival][:players]
    return blocks(inputs, starts[:players], players=players, bonus=True, **options)


@pytest.mark.parametrize("players", [1, 2])
def test_helpful_bonuses(players):
    assert after_bonus("sink", players=players)["field"] == RAGGED[:2]
    packed = after_bonus("pack", players=players)["field"]
    assert filled(packed) == filled(RAGGED) + 1
    assert all("#." not in "".join(column) for column in zip(*packed))
    slow, usual = (
        after_bonus(n, "drop settle wait*600", players=players) for n in ("slow", "sink")
    )
    assert [min(y for _, y in state["piece"]["cells"]) for state in (slow, usual)] == [15, 9]


def test_packing_takes_away_the_rows_that_it_fills_for_no_points():
    start = quad(above=[".#########", "#........."]) | {"bonus": "pack"}
    state = blocks("drop settle", start, bonus=True)
    assert (state["field"], state["score"], state["lines"]) == (["#........."], 800, 4)


def test_hindering_bonuses():
    assert incoming(after_bonus("raise")) == [0, 7]
    assert after_bonus("blind")["players"][1]["next"] == []
    assert after_bonus("blind", "drop wait*1270", level=1)["players"][1]["next"] != []
    shaken, still = (
        after_bonus(name, rival="wait drop settle")["players"][1]["field"][:-4]
        for name in ("quake", "slow")
    )
    assert all(new in (old[1:] + old[0], old[-1] + old[:-1]) for new, old in zip(shaken, still))
    assert len(shaken) == len(still) and shaken != still


def test_every_quad_earns_a_bonus_and_solo_ones_all_help():
    def earned(players, seed):
        run = begin("blocks", ["drop"], [quad()], seed, players=players, bonus=True)
        run.tick()
        kind = (run.game.players[0].calls >> constants.CALL_BONUS).bit_length() - 1
        return bonus.NAMES[kind], run.game.due_effect

    assert {earned(1, seed) for seed in range(40)} == {
        (name, sound.BONUS) for name in bonus.NAMES[:3]
    }
    assert {earned(2, seed) for seed in range(60)} == {(name, sound.BONUS) for name in bonus.NAMES}


def test_the_hard_computer_clears_150_lines_live():
    assert sum(bots.live_game(seed) >= 150 for seed in range(10)) >= 9


def test_skills_are_in_order_and_the_easy_one_does_not_last():
    def lines(skill):
        return sum(blocks("wait*9000", seed=n, cpu=1, skill=skill)["lines"] for n in range(3))

    assert 0 < lines("easy") < lines("normal") < lines("hard")
    assert blocks("wait*30000", cpu=1, skill="easy")["over"]


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
@pytest.mark.parametrize(
    "options",
    [{}, {"width": 5, "height": 30}, {"width": 16, "height": 10}, {"pieces": "1,2,I3,L3"},
     {"previews": 0}],
)  # fmt: skip
def test_the_computer_plays_any_rules_pieces_and_field(rules, options):
    state = blocks("wait*9000", cpu=1, skill="hard", rules=rules, mode="lines", goal=8, **options)
    assert state["lines"] >= 8
