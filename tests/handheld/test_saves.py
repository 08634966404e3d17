"""What a device saves, and how it comes back: options, scores and suspended games."""

from pathlib import Path

import pytest

from bytecade.shell.suspending import head_of
from bytecade.storage import saves, snapshot
from bytecade.storage.scores import Table
from bytecade_sim.nvm import Nvm
from bytecade_tools import scenario
from saving import opened, save_with, store
from support import DESKTOP, end_state, quad

SAMPLES = Path(__file__).parents[1] / "data"


def scores(device, game, words=""):
    return Table(opened(device.hardware.nvm), game, words).entries


def suspended(run):
    return head_of(run.setup, run.game) + snapshot.freeze(run.game, run.pilots)


@pytest.mark.parametrize("board", ["pybadge", "desktop", "deshipu_ugame_s3", "raspberry_pi_bonnet"])
def test_options_are_written_once_on_change_and_come_back(handheld, tmp_path, board):
    device = handheld(board, save=tmp_path / "save")
    device.pick("OPTIONS", "DEVICE")
    device.press("b")
    assert not (tmp_path / "save").exists()
    device.pick("DEVICE", "THEME", "THEME")
    device.press("b")
    device.pick("BLOCKS", "RULES")
    device.press("b")
    assert device.hardware.nvm is None or device.hardware.nvm.writes == 2
    again = handheld(board, "blocks", save=tmp_path / "save")
    assert (again.scene.setup.options["theme"], again.scene.setup.options["rules"]) == (
        "pattern",
        "classic",
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["save"]


@pytest.mark.parametrize("blank", [b"\xff", b"\0", b""])
def test_blank_nvm_needs_no_notice(handheld, tmp_path, blank):
    (tmp_path / "save").write_bytes(blank * 4096)
    device = handheld("desktop", save=tmp_path / "save")
    device.pick("OPTIONS", "DEVICE", "THEME")
    device.press("b")
    assert device.showing == "OPTIONS" and opened(device.hardware.nvm).state == saves.SOUND


@pytest.mark.parametrize(
    "data", [b"BCAD\x02 from the future", b"somebody else's settings", b"\xff" * 3000 + b"far in"]
)
@pytest.mark.parametrize("answer", ["KEEP IT", "ERASE AND SAVE"])
def test_a_newer_save_or_another_programs_data_is_not_erased_unasked(
    handheld, tmp_path, data, answer
):
    (tmp_path / "save").write_bytes(data)
    device = handheld("desktop", save=tmp_path / "save")
    if data.startswith(b"BCAD"):
        assert "newer" in device.scene.text
        device.press("a")
    device.pick("OPTIONS", "BLOCKS", "RULES")
    device.press("b")
    assert (tmp_path / "save").read_bytes() == data
    device.pick(answer)
    device.press("b")
    assert ((tmp_path / "save").read_bytes() == data) == (answer == "KEEP IT")
    device.press("left right")
    device.play_card()
    assert device.scene.setup.options["rules"] == "classic"


def test_a_damaged_save_gets_a_notice_and_no_write(handheld, tmp_path):
    path = save_with(tmp_path / "save", options_device=b"theme=paper")
    path.write_bytes(path.read_bytes().replace(b"paper", b"pamer"))
    device = handheld("desktop", save=path)
    assert "damaged" in device.scene.text and device.arcade.settings["theme"] == "dusk"
    device.press("a")
    assert device.showing == "Launcher" and device.hardware.nvm.writes == 0


def test_a_saved_value_that_cannot_work_here_is_named(handheld, tmp_path):
    path = save_with(tmp_path / "save", options_blocks=b"cell=11 later=1 rules=ladder")
    device = handheld("pybadge", "blocks", save=path)
    assert "cell must be auto, or 2 to 6" in device.scene.text
    device.press("a")
    assert device.scene.setup.options["rules"] == "ladder"


def test_with_no_nvm_changes_last_until_it_is_switched_off(handheld):
    device = handheld("meowbit_v121", "blocks")
    device.run(50)
    device.pause()
    device.pick("SAVE AND QUIT")
    assert "no save memory" in device.scene.text
    device.pick("SAVE AND QUIT", "CONTINUE BLOCKS")
    assert device.scene.game.ticks > 50


def test_the_five_best_are_kept_in_order_for_each_rule_set_and_mode():
    found = opened(Nvm("rp2"))
    for mode, best in (("endless", [70, 60, 50, 50, 40]), ("lines", [10, 20, 30, 40, 50])):
        table = Table(found, "blocks", f"modern {mode}", mode == "lines")
        for result in (30, 50, 10, 70, 50, 20, 60, 40):
            if table.place(result):
                table.add(b"ABC", result)
        assert [
            n for _, n in Table(found, "blocks", f"modern {mode}", mode == "lines").entries
        ] == best
    assert Table(found, "blocks", "classic endless").entries == []


@pytest.mark.parametrize(
    ("options", "ranked"),
    [({}, True), ({"level": 5, "ghost": False}, True), ({"width": 12}, False),
     ({"holed": 1}, False), ({"pieces": "I,O"}, False), ({"bonus": True}, False),
     ({"mode": "timed", "goal": 500}, False)],
)  # fmt: skip
def test_only_standard_games_are_ranked(handheld, options, ranked):
    device = handheld("pybadge", "blocks", **options)
    device.drop_until_over()
    assert device.hardware.nvm.writes == ranked
    assert device.showing == ("Initials" if ranked else "GAME OVER")


def test_a_demo_earns_no_place_and_starts_again(handheld):
    device = handheld("pybadge", "blocks", demo=True, mode="lines")
    device.until("DONE!", 9000)
    device.until("Session")
    assert device.hardware.nvm.writes == 0


def test_a_goal_is_ranked_by_time_and_only_if_it_is_reached(handheld):
    device = handheld("pybadge", "blocks", start=quad() | {"lines": 36}, mode="lines")
    device.drop_until_over()
    device.press("a a a")
    assert scores(device, "blocks", "modern lines") == [(b"AAA", 1)]
    device = handheld("pybadge", "blocks", mode="lines")
    device.drop_until_over()
    assert device.showing == "GAME OVER"


MICE_THEN_A_WALL = {"snake": [[35, 5], [34, 5]], "mice": [[36, 5], [37, 5]], "score": 5}


def test_snake_saves_a_record_at_the_crash_and_never_at_a_pause(handheld):
    device = handheld("pybadge", "snake", start=MICE_THEN_A_WALL, mice_move=True)
    device.until("Initials", 120)
    best = device.arcade.session.game.best
    device.press("a a a")
    assert scores(device, "snake") == [(b"AAA", best)] and best >= 6 and device.showing == "Session"
    device.scene.game.pause_ticks, device.scene.game.score = 0, 50
    device.press("menu")
    assert device.showing == "PAUSED"
    device.quit()
    assert [score for _, score in scores(device, "snake")] == [50, best]


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_one_run_enters_the_table_once_however_often_it_is_continued(handheld, tmp_path, ending):
    device = handheld("pybadge", "snake", start=MICE_THEN_A_WALL, save=tmp_path / "save")
    device.press("menu")
    device.pick("SAVE AND QUIT")
    for _ in range(3):
        device = handheld("pybadge", save=tmp_path / "save")
        if device.scene.choices[0][0] == "CONTINUE SNAKE":
            device.pick("CONTINUE SNAKE")
            if ending == "crash":
                device.run(100)
                device.press("a a a" * (device.showing == "Initials"))
            else:
                device.press("menu")
                device.quit()
    assert len([score for _, score in scores(device, "snake") if score >= 5]) == 1


SUSPENDED = [
    ("blocks", {}),
    ("blocks", {"rules": "ladder", "mode": "dig"}),
    ("blocks", {"players": 4, "cpu": 3, "bonus": True, "skill": "normal", "holed": 5}),
    ("pit", {"set": "extended", "level": 4}),
    ("snake", {"wrap": True, "speed_up": True}),
]


@pytest.mark.parametrize(("game", "options"), SUSPENDED)
def test_a_suspended_game_resumes_after_a_power_cycle(handheld, tmp_path, game, options):
    device = handheld("desktop", game, save=tmp_path / "save", **options)
    device.mash(500, 1, ("left", "right", "down", "b"))
    session = device.scene
    session.pause()
    device.run(1)
    device.pick("SAVE AND QUIT")
    again = handheld("desktop", save=tmp_path / "save", seed=99)
    copies = []
    again.arcade.on_game = lambda new: copies.append(play_on(new.game, new.pilots))
    again.pick("CONTINUE " + game.upper())
    assert copies == [play_on(session.game, session.pilots)]
    assert again.scene.setup.table == session.setup.table


def play_on(game, pilots):
    """The end states now and after ten seconds more, which go nowhere near a snapshot."""
    states = [end_state(game)]
    for tick in range(600):
        if not game.over:
            game.advance([tick // 9 % 16] + [pilot.read(0) for pilot in pilots[1:]])
    return [*states, end_state(game)]


@pytest.mark.parametrize(("game", "options"), SUSPENDED)
def test_a_game_frozen_at_any_tick_goes_on_exactly_as_it_would_have(game, options):
    def new(seed):
        table = {"game": game, "seed": seed, "options": options}
        return scenario.Run(scenario.from_table(table, DESKTOP))

    def advance(run, held):
        if not run.game.over:
            run.game.advance([held] + [pilot.read(0) for pilot in run.pilots[1:]])

    original = new(1)
    hands = original.game.make_bot(0)
    copy = new(1)
    for tick in range(4000):
        if original.game.over:
            break
        if not tick % 37:
            state = snapshot.freeze(copy.game, copy.pilots)
            copy = new(tick)
            snapshot.thaw(copy.game, copy.pilots, state)
        held = hands.read(0)
        advance(original, held)
        advance(copy, held)
    assert copy.state() == original.state() and copy.game.ticks > 500
    assert getattr(copy.game, "grid", None) == getattr(original.game, "grid", None)


def test_the_largest_games_fit_beside_full_score_tables():
    options = {"players": 4, "cpu": 3, "width": 16, "height": 30, "holed": 26, "bonus": True}
    run = scenario.Run(scenario.from_table({"game": "blocks", "options": options}, DESKTOP))
    tables = {f"scores blocks classic endless {n}": bytes(35) for n in range(19)}
    nvm = Nvm("rp2")
    store(nvm, suspended=suspended(run), options=bytes(450), **tables)
    assert opened(nvm).get("suspended") == suspended(run)
    with pytest.raises(OSError, match="full"):
        store(nvm, more=bytes(4000))
    assert opened(nvm).get("suspended") == suspended(run)


def test_another_saved_game_is_not_replaced_unasked_and_a_finished_one_goes(handheld):
    device = handheld("pybadge", "blocks", bonus=True)
    device.pause()
    device.pick("SAVE AND QUIT")
    device.press("right")
    device.play_card()
    device.pause()
    device.pick("SAVE AND QUIT", "BACK")
    device.quit()
    device.pick("CONTINUE BLOCKS")
    device.drop_until_over()
    assert opened(device.hardware.nvm).get("suspended") == b""


@pytest.mark.parametrize(
    ("name", "game", "ticks", "score"),
    [
        ("version-1-blocks.sav", "blocks", 1502, 5466),
        ("version-1-pit.sav", "pit", 1502, 3619),
        ("version-1-snake.sav", "snake", 1502, 10),
    ],
)
def test_version_1_saves_open_whole(handheld, tmp_path, name, game, ticks, score):
    (tmp_path / "save").write_bytes((SAMPLES / name).read_bytes())
    device = handheld("desktop", save=tmp_path / "save")
    assert (device.arcade.settings["theme"], device.arcade.settings["das"]) == ("paper", 8)
    assert scores(device, "blocks", "modern endless") == [
        (b"ADA", 9100),
        (b"BOB", 800),
    ]
    assert scores(device, "pit", "flat") == [(b"CAT", 1500)]
    assert scores(device, "snake") == [(b"DOT", 42)]
    assert opened(device.hardware.nvm).get("options snake") == b"maze=bars"
    device.pick("CONTINUE " + game.upper())
    device.run(600)
    played = device.scene.game
    scored = sum(player.score for player in getattr(played, "players", [played]))
    assert (played.ticks, scored) == (ticks, score)
