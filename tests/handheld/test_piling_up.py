"""Automatic saves, what gives way when the saves are full, and a host that is only hidden."""

import pytest

from bytecade.storage.saves import Saves
from bytecade.storage.scores import Table
from bytecade.storage.suspended import facts_of
from bytecade.storage.writing import write
from bytecade_sim.nvm import Nvm
from owners import write as write_game
from support import TextWatcher


def kept(path):
    saves = Saves(Nvm("rp2", path), {})
    found = [facts_of(saves, slot) for slot in saves.names("suspended")]
    return sorted((facts["game"], facts["mode"], "auto" in facts) for facts in found)


def record(title, turn, size, automatic):
    head = f"game={title} turn={turn}" + " auto=true" * automatic
    return [f"{head}\t\n".encode().ljust(size, b"x")]


def titles(nvm):
    saves = Saves(nvm, {})
    return "".join(sorted(facts_of(saves, slot)["game"] for slot in saves.names("suspended")))


def full_of(*games):
    nvm = Nvm("rp2")
    slots = {f"suspended {9 + n}": record(*game) for n, game in enumerate(games)}
    write(nvm, True, slots, bytearray())
    return nvm


def test_each_game_and_mode_has_one_automatic_save(handheld, tmp_path):
    path = tmp_path / "save"
    for frames in range(5, 10):
        for game, options in (("blocks", {}), ("blocks", {"mode": "dig"}), ("pit", {"depth": 7})):
            device = handheld("desktop", game, save=path, **options)
            device.run(frames)
            assert device.arcade.switch_off() == ""
    device = handheld("desktop", save=path)
    device.play_card("DIG")
    device.run(30)
    device.arcade.switch_off()
    first = device.scene.game.list_modes(device.arcade.device.specs)[0].title
    modes = [("blocks", "DIG", True), ("blocks", first, True), ("pit", "CUSTOM", True)]
    assert kept(path) == sorted(modes)
    device = handheld("desktop", save=path)
    device.pick("CONTINUE (3)", "BLOCKS DIG")
    assert device.scene.game.ticks > 30


def test_a_save_that_was_asked_for_is_never_replaced_unasked(handheld, tmp_path):
    path = tmp_path / "save"
    device = handheld("desktop", "pit", save=path)
    device.run(5)
    device.arcade.switch_off()
    device.press("menu")
    device.pick("SAVE AND QUIT", "CONTINUE PIT")
    device.arcade.switch_off()
    assert kept(path) == [("pit", "NORMAL", False)]
    device = handheld("desktop", "pit", save=path)
    device.run(5)
    device.arcade.switch_off()
    assert kept(path) == [("pit", "NORMAL", False), ("pit", "NORMAL", True)]


@pytest.mark.parametrize("ending", ["quit", "over", "out", "watching"])
def test_a_game_that_is_over_for_its_player_has_none(handheld, tmp_path, ending):
    match = {"players": 3, "cpu": 2} if ending in ("out", "watching") else {"width": 8}
    device = handheld("pybadge", "blocks", save=tmp_path / "save", **match)
    device.run(5)
    device.arcade.switch_off()
    assert len(kept(tmp_path / "save")) == 1
    if ending == "quit":
        device.press("menu")
        device.quit()
    while ending != "quit" and device.showing == "Session":
        device.press("up")
    if ending == "watching":
        device.run(40)
        device.pick("WATCH")
    device.arcade.switch_off()
    assert kept(tmp_path / "save") == []


def test_the_oldest_automatic_save_goes_first_whatever_its_slot():
    nvm = full_of(
        ("a", 3, 900, True), ("b", 1, 900, False), ("c", 4, 900, True), ("d", 2, 900, True)
    )
    assert write(nvm, True, {"suspended": record("e", 5, 900, True)}, bytearray()) == ["D"]
    assert write(nvm, True, {"scores x": [bytes(900)]}, bytearray()) == ["A"]
    assert titles(nvm) == "bce"


def test_a_game_too_large_replaces_nothing_and_blocks_nothing():
    nvm = full_of(("a", 1, 900, False), ("b", 2, 900, True), ("c", 3, 900, False))
    unsaved = {"suspended 9": record("x", 4, 3500, False)}
    assert write(nvm, True, unsaved, bytearray()) == [] and titles(nvm) == "abc"
    for slot, title in (("suspended", "d"), ("suspended 99", "e")):
        unsaved[slot] = record(title, 5, 500, False)
        write(nvm, True, unsaved, bytearray())
    assert titles(nvm) == "abcde" and list(unsaved) == ["suspended 9"]


def test_nothing_gives_way_to_a_write_that_fails():
    nvm = full_of(("a", 1, 3000, True))
    unsaved = {"scores x": [bytes(5000)]}
    with pytest.raises(OSError, match="full"):
        write(nvm, True, unsaved, bytearray())
    assert list(unsaved) == ["scores x"] and titles(nvm) == "a"


def test_what_gave_way_as_a_host_closed_is_named_then_and_at_the_next_start(handheld, tmp_path):
    body = "def start(self, options):\n    self.map = bytearray(b'xy' * 750)"
    games = [write_game(tmp_path, body, f"{name}.py") for name in ("one", "two", "three")]
    given = {"games": games, "save": tmp_path / "save"}
    for game in games:
        device = handheld("desktop", game.name, **given)
        device.run(5)
        said = device.arcade.switch_off()
    assert "automatic save of ONE is gone" in said
    device = handheld("desktop", **given)
    assert device.scene.text == said
    device.press("a")
    assert handheld("desktop", **given).showing == "Launcher"


def test_rows_under_continue_show_mode_score_and_time(handheld, tmp_path):
    for game, start in (("pit", {"score": 77}), ("blocks", {"score": 1234})):
        device = handheld("pybadge", game, save=tmp_path / "save", start=start)
        device.run(65 * (1 + (game == "pit")))
        device.arcade.switch_off()
    device = handheld("tinycircuits_thumby_color", save=tmp_path / "save")
    watcher = TextWatcher(device)
    device.pick("CONTINUE (2)")
    assert watcher.shows("1234 0:01 PIT NORMAL 77 0:02")


@pytest.mark.parametrize("hidden", [False, True])
def test_a_record_is_written_before_its_initials_and_only_once(handheld, tmp_path, hidden):
    def entries():
        return Table(Saves(Nvm("rp2", tmp_path / "save"), {}), "blocks", "modern endless").entries

    device = handheld("desktop", "blocks", save=tmp_path / "save", up_drops=True)
    while not device.scene.game.over:
        device.press("up")
    score = device.scene.game.score
    for _ in range(2):
        assert not (hidden and device.arcade.switch_off())
        device.run(100)
    assert device.showing == "Initials" and entries() == [(b"AAA", score)]
    device.press("up a a a")
    assert entries() == [(b"BAA", score)] and device.scene.text == "NEW RECORD!"


def test_an_option_in_effect_is_kept_though_its_menu_is_open(handheld, tmp_path):
    def settings():
        found = handheld("desktop", save=tmp_path / "save").arcade.settings
        return found["theme"], found["volume"]

    device = handheld("desktop", save=tmp_path / "save")
    device.pick("OPTIONS", "DEVICE", "THEME")
    device.arcade.switch_off()
    assert settings() == ("paper", 60)
    device.press("left b")
    assert settings() == ("dusk", 60)
    device = handheld("desktop", "pit", save=tmp_path / "save")
    device.press("menu")
    device.pick("VOLUME")
    device.arcade.switch_off()
    assert settings() == ("dusk", 70)
