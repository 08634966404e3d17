import tomllib
from pathlib import Path

import pytest

from bytecade import buttons
from bytecade.games.blocks import constants
from bytecade.games.blocks.game import Blocks
from bytecade.games.blocks.pieces import NAMES
from bytecade.storage import snapshot
from bytecade_tools import boards, choices, scenario
from bytecade_tools.recording import Recording
from support import DESKTOP, begin, blocks, end_state

CASES = Path(__file__).parent.parent / "data" / "blocks"
CLEARING = {"field": ["#.........", "###....###"], "queue": ["I", "T", "O"]}


def case(name, **options):
    table = tomllib.loads((CASES / f"{name}.toml").read_text())
    table.setdefault("options", {}).update(options)
    return scenario.Run(scenario.from_table(table, DESKTOP)).finish()


def rows(state):
    return sorted({y for _, y in state["piece"]["cells"]})


def test_a_piece_kicked_upward_gets_a_whole_period():
    assert rows(case("kick-up")) == [2, 3]
    assert rows(case("kick-up", assists=False)) == [1, 2]


def test_a_drop_just_after_a_piece_locks_by_itself_is_ignored():
    assert "".join(case("late-drop")["field"]).count("#") == 4
    assert "".join(case("late-drop", assists=False)["field"]).count("#") == 8


@pytest.mark.parametrize("words", ["wait*40 drop", "drop drop"])
def test_a_drop_that_is_meant_is_obeyed(words):
    state = blocks(words, {"piece": {"name": "O", "x": 0, "y": 0}}, assists=True)
    assert "".join(state["field"]).count("#") == 8


def test_a_turn_pressed_during_a_clear_acts_on_the_entering_piece():
    assert len(rows(case("turn-during-clear"))) == 4
    assert len(rows(case("turn-during-clear", assists=False))) == 1


@pytest.mark.parametrize(
    ("words", "held"),
    [("drop wait*5 >hold settle", "T"), ("drop wait*5 hold settle", None)],
)
def test_an_early_hold_counts_only_if_it_is_still_down(words, held):
    assert blocks(words, CLEARING, assists=True)["hold"] == held


def test_a_turn_kept_down_from_the_piece_before_does_not_act_again():
    start = {"field": CLEARING["field"], "queue": ["I", "I"]}
    assert len(rows(blocks(">flip wait drop settle wait", start, assists=True))) == 1
    assert len(rows(blocks("cw >ccw wait drop settle wait", start, assists=True))) == 1


def test_an_early_press_outlasts_a_suspend():
    run = begin("blocks", "drop wait*5 >cw wait", CLEARING, assists=True)
    run.finish()
    resumed = begin("blocks", assists=True)
    snapshot.thaw(resumed.game, resumed.pilots, snapshot.freeze(run.game, run.pilots))
    while not resumed.game.players[0].falling:
        resumed.game.advance([constants.CW])
    assert len(rows(resumed.state())) == 3


@pytest.mark.parametrize(("speed", "fallen"), [(5, 1), (20, 4), (40, 8), ("instant", 19)])
def test_soft_drop_has_its_speed_and_never_locks_at_once(speed, fallen):
    state = blocks("down:12", {"queue": ["I"]}, soft_drop=speed)
    assert (19 - rows(state)[0], state["score"], state["field"]) == (fallen, fallen, [])


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("turns", range(4))
def test_in_the_open_a_flip_is_two_turns(rules, name, turns):
    start = {"piece": {"name": name, "turns": turns, "x": 3, "y": 8}}
    assert (
        blocks("flip", start, rules=rules)["piece"] == blocks("cw cw", start, rules=rules)["piece"]
    )


def test_a_flip_steps_off_the_floor_only_with_kicks():
    start = {"piece": {"name": "T", "x": 3, "y": -1}}
    assert blocks("flip", start)["piece"]["cells"] == [[3, 1], [4, 0], [4, 1], [5, 1]]
    assert blocks("flip", start, rules="classic")["piece"] == blocks("", start)["piece"]


def test_a_ladder_level_leaves_the_lines_that_must_be_dug():
    state = case("ladder-dig")
    assert (state["over"], state["lines"], state["level"]) == (True, 26, 3)


def test_rolling_from_a_to_b_is_two_turns_where_there_is_a_hold_button(handheld):
    device = handheld("pybadge", "blocks", start={"queue": ["T"]})
    player = device.scene.game.players[0]
    seen = []
    for place, down in (("a", True), ("b", True), ("a", False), ("b", False)):
        device.hardware.set_button(device.button(place), down)
        device.run(2)
        seen.append((player.shape & constants.TURNS_MASK) >> constants.TURNS_SHIFT)
    assert seen == [1, 0, 0, 0] and not player.held_card


ACTION_OF = {
    "MOVE": constants.LEFT | constants.RIGHT,
    "TURN": constants.CW,
    "TURN BACK": constants.CCW,
    "HALF TURN": constants.FLIP,
    "DROP": constants.DROP,
    "HOLD": constants.HOLD,
    "FALL FASTER": constants.DOWN,
}


@pytest.mark.parametrize("board", ["ugame22", "pybadge", "raspberry_pi_pico", "desktop"])
@pytest.mark.parametrize(
    "given",
    [{}, {"swap_turns": True}, {"up_drops": False}, {"button_c": "flip"},
     {"button_b": "hold", "button_up": "fall", "button_down": "drop"}],
)  # fmt: skip
def test_the_picture_of_the_controls_is_true_and_whole(board, given):
    specs = boards.profile(board)
    options = choices.values("blocks", given, specs)
    game = Blocks(options, 1, specs)

    def tap(held):
        controls = game.make_controls(0)
        return controls.read(held) | controls.read(0)

    shown = Blocks.list_controls(options, specs)
    assert [tap(held) for held, _ in shown] == [ACTION_OF[job] for _, job in shown]
    possible = tap(buttons.CHORD) & constants.HOLD
    for bit in range(16):
        possible |= tap(specs.buttons & 1 << bit)
    assert possible == sum(ACTION_OF[job] for _, job in shown) and possible & constants.HOLD


def test_the_spare_key_flips_unless_it_is_a_second_persons():
    def first_persons(players):
        options = choices.values("blocks", {"players": players}, DESKTOP)
        return Blocks(options, 1, DESKTOP).make_controls(0).read(buttons.TURN_X << 3)

    assert (first_persons(1), first_persons(2)) == (constants.FLIP, 0)


def test_assists_are_for_people_on_a_device_and_not_for_the_computer(handheld):
    game = handheld("pybadge", "blocks", players=2, cpu=1).scene.game
    assert [player.assists for player in game.players] == [True, False]
    assert not begin("blocks").game.players[0].assists


def test_a_recording_of_a_fast_demo_replays(handheld):
    device = handheld("pybadge", "blocks", demo=True, level=19)
    device.arcade.on_game = lambda session: recordings.append(Recording(session))
    recordings = []
    device.arcade.start("blocks", True)
    device.run(400)
    replayed = scenario.Run(scenario.from_table(tomllib.loads(recordings[0].text()), DESKTOP))
    assert replayed.finish()["field"] == end_state(device.scene.game)["field"] != []


def test_linked_players_keep_their_own_handling():
    options = choices.values("blocks", {"players": 2, "assists": True}, DESKTOP)
    game = Blocks(options, 1, DESKTOP)
    game.meet(1, {"das": 5, "arr": 0, "assists": False, "soft_drop": "instant"})
    found = [(player.assists, player.soft_drop) for player in game.players]
    assert found == [(True, 20), (False, constants.INSTANT)]


def test_friends_are_never_fewer_than_two(handheld):
    device = handheld("desktop")
    device.press("a")
    device.choose("FRIENDS")
    device.press("left left a")
    assert device.scene.game.people == 2
