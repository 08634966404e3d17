"""Modes, the countdown, the pause menu, and the questions that guard what a player has."""

import sys

import pytest

from bytecade import GAMES
from bytecade.options import resolve
from bytecade.shell.countdown import COUNTS, TICKS_A_COUNT
from bytecade.shell.painter import SMALL_COLUMNS, wrap
from bytecade.storage.saves import Saves
from bytecade_tools import boards, choices
from bytecade_tools.games import OURS
from support import SIZES, TextWatcher, quad

COUNTDOWN = COUNTS * TICKS_A_COUNT


def saved(device, name):
    return Saves(device.hardware.nvm, {}).get(name)


@pytest.mark.parametrize("board", ["pybadge", "tinycircuits_thumby_color", "desktop"])
def test_a_sprint_is_three_presses_and_a_match_six(handheld, board):
    sprint, match = handheld(board), handheld(board)
    sprint.press("a down a")
    match.press("a down down down down a")
    assert sprint.scene.setup.table == "modern lines"
    assert (match.scene.game.seats, match.scene.game.people) == (2, 1)


def test_the_last_choice_outlives_a_power_cycle_and_is_written_only_on_change(handheld, tmp_path):
    device = handheld("pybadge", save=tmp_path / "save")
    device.press("a down down down down right a")
    again = handheld("pybadge", save=tmp_path / "save")
    again.press("a a")
    assert again.scene.setup.options == device.scene.setup.options
    assert again.scene.setup.options["skill"] == "hard" and again.hardware.nvm.writes == 0


def test_a_mode_keeps_personal_options_and_custom_keeps_the_rest(handheld):
    device = handheld("pybadge")
    device.press("a")
    device.pick("CHANGE CUSTOM", "WIDTH", "GHOST")
    device.press("b a")
    assert (device.scene.game.options["width"], device.scene.game.options["ghost"]) == (11, False)
    device.pause()
    device.quit()
    device.play_card("SPRINT")
    assert (device.scene.game.options["width"], device.scene.game.options["ghost"]) == (10, False)


def test_a_page_of_modes_reads_the_save_once(handheld, monkeypatch):
    device = handheld("pybadge")
    kind, reads = type(device.hardware.nvm), []
    read = kind.__getitem__
    monkeypatch.setattr(kind, "__getitem__", lambda nvm, at: reads.append(at) or read(nvm, at))
    device.press("a")
    assert device.showing == "BLOCKS" and [at.start for at in reads].count(0) == 1


def test_a_mode_shows_its_best(handheld):
    device = handheld("pybadge", "blocks", start=quad() | {"lines": 36}, mode="lines")
    device.drop_until_over()
    device.press("a a a")
    device.pick("QUIT")
    text = TextWatcher(device)
    device.press("a")
    device.choose("SPRINT")
    assert text.shows("SPRINT 0:00.01") and text.shows("BEST 0:00.01")


@pytest.mark.parametrize("board", SIZES)
def test_every_mode_plays_and_every_line_of_help_fits(handheld, board):
    specs = boards.profile(board)
    lines = [option.help for scope in ("device", *GAMES) for option in choices.declared(scope)]
    for number, game in enumerate(GAMES):
        for mode in OURS.kind(game).list_modes(specs):
            lines.append(mode.line)
            device = handheld(board)
            device.press("right " * number)
            device.play_card(mode.title)
            assert device.showing == ("LINK CABLE" if mode.options.get("link") else "Session")
    assert {line: len(wrap(line, SMALL_COLUMNS)) in (1, 2) for line in lines} == dict.fromkeys(
        lines, True
    )


def test_every_number_has_its_unit():
    specs = boards.profile("desktop")
    for scope in ("device", *GAMES):
        declared = choices.declared(scope)
        values = resolve(declared, {"mode": "lines"} if scope == "blocks" else {}, specs)
        numbers = [option for option in declared if type(values[option.name]) is int]
        assert [option.name for option in numbers if not option.unit(values, specs)] == []


def counts_down(device):
    """The clock and the buttons wait, the field is in sight, and then nothing of it is left."""
    game = device.scene.game
    ticks = game.ticks
    pictures = set()
    for _ in range(COUNTS):
        device.hold("left", 10)
        pictures.add(device.panel.image().tobytes())
        waited = game.ticks == ticks and len(pictures) == COUNTS
        device.run(TICKS_A_COUNT - 12)
    device.run(20)
    device.arcade.waits_for_people = False
    device.assert_picture_is_a_full_repaint()
    device.arcade.waits_for_people = True
    return waited and game.ticks > ticks


@pytest.mark.parametrize("game", GAMES)
def test_a_start_a_resume_a_retry_and_a_continue_each_count_down(handheld, game):
    device = handheld("pybadge", game, waits=True)
    assert counts_down(device)
    for labels in (
        ["RESUME"],
        ["RESTART", "RESTART"],
        ["SAVE AND QUIT", f"CONTINUE {game.upper()}"],
    ):
        device.press("menu")
        device.pick(*labels)
        assert counts_down(device), labels


def test_a_demo_does_not_count_down(handheld):
    device = handheld("pybadge", "blocks", demo=True, waits=True)
    device.run(10)
    assert device.scene.game.ticks == 10


def test_volume_and_music_are_set_in_the_pause_and_kept(handheld):
    device = handheld("pimoroni_picosystem", "blocks")
    device.pause()
    device.choose("VOLUME")
    device.press("left left down a b")
    device.run(60)
    assert saved(device, "options device") == b"music=false volume=40"
    assert device.showing == "Session" and not device.hardware.tones()


@pytest.mark.parametrize("how", ["QUIT", "RESTART"])
def test_leaving_asks_first_and_then_offers_the_score_its_place(handheld, how):
    device = handheld("pybadge", "blocks", start={"score": 700})
    game = device.scene.game
    device.pause()
    device.pick(how)
    device.press("a b")
    assert device.scene.game is game
    device.pause()
    device.quit(how)
    assert saved(device, "scores blocks modern endless") == b"AAA" + (700).to_bytes(4, "little")


def test_reset_asks_first(handheld):
    device = handheld("pybadge")
    device.pick("OPTIONS", "BLOCKS", "RULES", "RESET ALL", "KEEP THEM")
    assert device.scene.values["rules"] == "classic"
    device.pick("RESET ALL", "RESET ALL")
    assert device.scene.values["rules"] == "modern"


def test_pit_shows_its_controls_at_first_play_only(handheld, tmp_path):
    shown = []
    for _ in range(2):
        device = handheld("pybadge", save=tmp_path / "save")
        device.press("right a a")
        shown.append(type(device.scene).__name__)
    assert shown == ["Pages", "Session"]


def test_several_suspended_games_can_be_kept_chosen_and_deleted(handheld):
    device = handheld("pybadge")
    for keep in ([], ["KEEP BOTH"]):
        device.play_card()
        device.pause()
        device.pick("SAVE AND QUIT", *keep)
        device.press("right")
    device.pick("CONTINUE (2)", "PIT NORMAL")
    device.pause()
    device.pick("SAVE AND QUIT", "CONTINUE (2)")
    device.press("down left")
    device.pick("DELETE", "CONTINUE PIT")
    assert device.scene.setup.name == "pit"


def test_my_program_is_offered_only_if_the_install_put_one_aside(handheld, tmp_path):
    device = handheld("pybadge")
    assert "MY PROGRAM" not in dict(device.scene.choices)
    (tmp_path / "pointer").write_text("bytecade_backup/1/code.py\r\n")
    device.importer.drive["bytecade_my_program.txt"] = tmp_path / "pointer"
    calls = []
    supervisor = device.importer.load("supervisor")
    supervisor.set_next_code_file = lambda path, **sticky: calls.append(path)
    supervisor.reload = lambda: calls.append("reload")
    device.open_launcher("")
    device.pick("MY PROGRAM")
    device.importer.drive["bytecade_my_program.py"] = tmp_path / "pointer"
    device.pick("OK", "MY PROGRAM")
    assert calls == ["bytecade_backup/1/code.py", "reload", "bytecade_my_program.py", "reload"]


def test_a_pause_lets_go_of_what_build_made_and_of_nothing_else(handheld, tmp_path):
    (tmp_path / "count.py").write_text(
        "from bytecade.game import Game\n"
        "class Count(Game):\n"
        "    steps = 0\n"
        "    def build(self, screen, theme): self.picture, self.cell = bytearray(9), 8\n"
        "    def tick(self, pads): self.steps += 1\n"
    )
    device = handheld("pybadge", "count.py", games=[tmp_path / "count.py"])
    game = device.scene.game
    device.run(5)
    device.press("menu")
    assert (game.steps, game.cell, game.picture) == (5, 8, None)


def test_a_change_of_scene_collects_from_the_loop_with_no_call_under_way(handheld):
    """On a board, a deeper call's unused words keep old menus alive."""
    device = handheld("pybadge")
    callers = []
    loop = device.importer.load("bytecade_firmware.loop")
    loop.gc.collect = lambda: callers.append(sys._getframe(1).f_code.co_qualname)
    device.press("a a menu b")
    assert len(callers) > 4 and set(callers) == {"Loop.frame"}
