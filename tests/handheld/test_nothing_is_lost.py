"""When memory runs out, a window closes, two share a save, or a save holds something odd."""

import errno
import shutil
from pathlib import Path
from struct import pack
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade import GAMES
from bytecade.link.frames import Frames
from bytecade.storage import saves, snapshot
from bytecade.storage.damage import report
from bytecade.storage.saves import Saves
from bytecade.storage.scores import Table
from bytecade.storage.writing import write
from bytecade_sim.nvm import Nvm
from bytecade_sim.sdl import pygame
from bytecade_tools.cli import main
from support import SIZES, Handheld, begin, end_state

DATA = Path(__file__).parents[1] / "data"


def stored(path):
    return Saves(Nvm("rp2", path), {})


def results(path, game="blocks", words="modern endless"):
    return [result for _, result in Table(stored(path), game, words).entries]


def starve(device, name, times=1):
    """Calling that function or class of the shell fails for lack of memory."""
    modules = [m for key, m in device.importer.modules.items() if key.startswith("bytecade.shell.")]
    users = [module for module in modules if hasattr(module, name)]
    real = getattr(users[0], name)

    def failing(*arguments):
        nonlocal times
        if times:
            times -= 1
            raise MemoryError("memory allocation failed")
        return real(*arguments)

    for module in users:
        setattr(module, name, failing)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("presses", ["menu", "menu b"])
def test_out_of_memory_keeps_the_game_beside_an_earlier_one(handheld, game, presses):
    device = handheld("pybadge", "blocks")
    device.press("menu")
    device.pick("SAVE AND QUIT")
    device.arcade.start(game)
    device.run(100)
    playing = device.scene.game
    if presses == "menu":
        starve(device, "Pause")
    else:
        playing.build = Mock(side_effect=MemoryError)
    device.press(presses)
    assert device.showing == "OUT OF MEMORY" and "Continue" in device.scene.text
    resumed = []
    device.arcade.on_game = lambda session: resumed.append(end_state(session.game))
    device.press("a a a")
    assert resumed == [end_state(playing)]
    assert len(Saves(device.hardware.nvm, {}).names("suspended")) == 2


@pytest.mark.parametrize("name", ["take_stock", "Initials", "write"])
def test_out_of_memory_after_a_game_keeps_its_score_once(handheld, tmp_path, name):
    device = handheld("desktop", "blocks", save=tmp_path / "save", up_drops=True)
    playing = device.scene.game
    starve(device, name)
    device.drop_until_over()
    device.press("a a a" * (device.showing == "Initials"))
    assert device.showing == "OUT OF MEMORY"
    assert results(tmp_path / "save") == [playing.players[0].score]


def test_with_no_room_even_to_suspend_it_the_launcher_still_comes_back(handheld):
    device = handheld("pybadge", "blocks")
    device.run(10)
    starve(device, "Pause")
    starve(device, "keep_if_able")
    device.press("menu")
    assert device.showing == "OUT OF MEMORY" and "Continue" not in device.scene.text
    device.press("a")
    assert device.showing == "Launcher"


def test_a_game_that_leaves_no_room_for_the_way_out_is_emptied(handheld):
    device = handheld("pybadge", "blocks")
    playing = device.scene.game
    starve(device, "Opening", 2)
    device.press("menu")
    assert device.showing == "OUT OF MEMORY" and playing.players is None
    device.press("a")
    assert device.showing == "Launcher"


def test_a_lack_that_never_ends_gets_the_error_page(handheld):
    device = handheld("pybadge", "blocks")
    starve(device, "Pause")
    starve(device, "after_error", 99)
    with pytest.raises(MemoryError):
        device.press("menu")


def test_two_windows_keep_each_others_scores_options_and_games(handheld, tmp_path):
    path = tmp_path / "save"
    windows = [handheld("desktop", "blocks", save=path, start={"score": n}) for n in (500, 900)]
    for window in windows:
        window.press("menu")
        window.pick("RESTART", "RESTART")
    for window in windows:
        window.press("a a a menu")
    for window, keep in zip(windows, ([], ["KEEP BOTH"])):
        window.pick("SAVE AND QUIT", *keep)
        window.pick("OPTIONS", "BLOCKS")
    for window, label in zip(windows, ("LEVEL", "GHOST")):
        window.pick(label)
        window.press("b")
    assert results(path) == [900, 500] and len(stored(path).names("suspended")) == 2
    assert stored(path).get("options blocks") == b"ghost=false level=2"


def test_closing_the_window_keeps_the_game_in_progress(tmp_path, monkeypatch):
    frames = iter(range(999))
    closing = [pygame.event.Event(pygame.QUIT)]
    monkeypatch.setattr(pygame.event, "get", lambda: closing * (next(frames) == 100))
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    assert main(["play", "pit", "--save", str(tmp_path / "save")]) == 0
    with Handheld("desktop", save=tmp_path / "save") as device:
        device.pick("CONTINUE PIT")
        assert device.scene.game.ticks > 20


@pytest.mark.parametrize("frames", [0, 95])
def test_closing_keeps_a_record_that_has_no_initials_yet(handheld, tmp_path, frames):
    device = handheld("desktop", "blocks", save=tmp_path / "save", up_drops=True)
    playing = device.scene.game
    while not playing.over:
        device.press("up")
    device.run(frames)
    for _ in range(2):
        device.arcade.switch_off()
    assert results(tmp_path / "save") == [playing.players[0].score]
    assert not stored(tmp_path / "save").names("suspended")


def test_a_damaged_batch_that_later_ones_replaced_costs_nothing(handheld, tmp_path):
    shutil.copy(DATA / "bit-flipped-in-the-middle.sav", tmp_path / "save")
    whole, damaged = stored(DATA / "before-the-flip.sav"), stored(tmp_path / "save")
    assert [damaged.get(name) for name in whole.names()] == list(map(whole.get, whole.names()))
    assert "Nothing is lost" in handheld("desktop", save=tmp_path / "save").scene.text


def test_a_damaged_batch_in_the_middle_costs_only_itself_and_is_named(handheld, tmp_path):
    path = tmp_path / "save"
    for name in ("initials", "options pit", "options snake"):
        write(Nvm("rp2", path), True, {name: [name.upper().encode()]}, bytearray())
    path.write_bytes(path.read_bytes().replace(b"PIT", b"PUT"))
    assert stored(path).names() == ["initials", "options snake"]
    assert "Lost: a change to options pit. The rest" in handheld("desktop", save=path).scene.text


@pytest.mark.parametrize("board", SIZES)
def test_no_stored_value_stops_the_device(handheld, tmp_path, board):
    entry = pack("<3sI", b"\xff\0~", 2**32 - 1)
    long = b"W" * 200
    records = {
        "scores blocks modern lines": entry * 9,
        "scores blocks " + "x" * 200: entry + b"???",
        "scores snake": entry + b"T",
        "scores pit flat": entry * 5,
        "options blocks": b"mode=lines rules=" + long,
        "options device": b"theme=" + long + b" \xff\xfe=1",
        "mode blocks": b"last=computer computer.skill=" + long,
        "initials": b"\xff",
        "suspended": b"game=" + long + b"\n\xff",
        "suspended 2": b"game=pit\n" + b"\xff" * 50,
        "suspended 3": b"no newline",
    }
    unsaved = {name: [value] for name, value in records.items()}
    write(Nvm("rp2", tmp_path / "save"), True, unsaved, bytearray())
    device = handheld(board, save=tmp_path / "save")
    device.press("a")
    for game in ("BLOCKS", "PIT", "SNAKE"):
        device.pick("SCORES", game)
        device.press("right right b b")
    for row in range(3):
        device.pick("CONTINUE (3)")
        device.press("down " * row + "a")
        assert "cannot go on" in device.scene.text
        device.press("a")
    device.press("a a")
    assert device.scene.game.seats == 2


def test_a_game_suspended_with_large_cells_goes_on_on_a_small_board(handheld, tmp_path):
    large = handheld("desktop", "blocks", save=tmp_path / "save", cell=11)
    large.run(30)
    large.press("menu")
    large.pick("SAVE AND QUIT")
    small = handheld("tinycircuits_thumby_color", save=tmp_path / "save")
    small.pick("CONTINUE BLOCKS")
    assert small.scene.game.ticks > 30 and small.scene.setup.table == "modern endless"


def test_a_full_disk_is_said_in_words(handheld):
    device = handheld("desktop")

    def full(*written):
        raise OSError(errno.ENOSPC, "No space left on device")

    device.hardware.nvm.on_write = full
    device.pick("OPTIONS", "BLOCKS", "RULES")
    device.press("b")
    assert device.scene.text.startswith("No space left on device.")


@given(
    st.sampled_from([b"", b"BCAD\x01"]), st.binary(max_size=80), st.sampled_from([b"\xff", b"\0"])
)
def test_any_bytes_open_as_a_save_and_can_be_written_over(header, data, blank):
    nvm = Nvm("rp2")
    nvm.data[:] = (header + data).ljust(len(nvm), blank)
    found = Saves(nvm, {})
    assert found.state not in (saves.TORN, saves.DAMAGED, saves.LOST) or report(found)
    write(nvm, True, {"later": [b"works"]}, bytearray())
    assert Saves(nvm, {}).get("later") == b"works"


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=60)
@given(
    changes=st.dictionaries(st.integers(0, 150), st.integers(0, 255), max_size=3),
    cut=st.integers(0, 1),
)
def test_any_snapshot_is_restored_or_refused(game, changes, cut):
    run = begin(game, "wait*30")
    run.finish()
    state = bytearray(snapshot.freeze(run.game, run.pilots))
    for at, byte in changes.items():
        state[at % len(state)] = byte
    fresh = begin(game)
    try:
        snapshot.thaw(fresh.game, fresh.pilots, bytes(state[: len(state) - cut]))
    except ValueError as error:
        assert "does not fit" in str(error) and (changes or cut)
    else:
        assert changes or fresh.state() == run.state()


@given(st.binary(max_size=120), st.binary(min_size=11, max_size=11))
def test_a_link_frame_is_found_after_any_noise(noise, body):
    class Loop(bytearray):
        write = bytearray.extend

        def readinto(self, buffer):
            count = min(len(buffer), len(self))
            buffer[:count] = self[:count]
            del self[:count]
            return count

    link = Frames(Loop(noise), 7)
    link.outgoing[6:17] = body
    link.send(3)
    assert [bytes(link.incoming) for _ in range(20) if link.receive()] == [bytes(link.outgoing)]
