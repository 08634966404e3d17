"""What the window shows and does."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from bytecade_sim import importer, keys
from bytecade_sim.sdl import pygame
from bytecade_sim.user_files import UserError
from bytecade_tools import play, scenario
from bytecade_tools.cli import main
from desks import desk_fixture  # noqa: F401
from support import DESKTOP, end_state


def test_keys_start_a_game_move_a_piece_and_quit(desk):
    window = desk(game="")
    window.type("return return")
    x = window.piece_x
    window.type("left left")
    assert window.piece_x == x - 2
    window.type("space c escape")
    assert (
        window.scene.title == "PAUSED" and window.machine.arcade.session.game.players[0].pieces == 1
    )
    window.post(pygame.QUIT)
    assert not window.open


def test_the_second_layout_and_a_board_with_few_buttons(desk):
    window = desk("meowbit_v121", keys="letters")
    player = window.scene.game.players[0]
    x, y = player.x, player.y
    window.type("a a d z")
    assert (player.x, player.y) == (x - 1, y - 1)
    window.type("space s escape")
    assert (player.pieces, player.shape % 16) == (1, 4) and window.scene.title == "PAUSED"


@pytest.mark.parametrize("size", [(700, 500), (1333, 777)])
@pytest.mark.parametrize("press", ["", "f2", "f11"])
def test_pixels_stay_crisp_at_any_size(desk, size, press):
    window = desk("pybadge")
    pygame.display.set_mode(size, pygame.RESIZABLE)
    window.type(press or "f10")
    box = window.body.display
    scale = box.width // 160
    shown = window.picture().crop((box.left, box.top, box.right, box.bottom))
    expected = window.machine.panel.image().resize((160 * scale, 128 * scale), Image.NEAREST)
    assert scale > 1 and shown.tobytes() == expected.tobytes()


def test_buttons_can_be_clicked_and_light_up(desk):
    window = desk("pybadge")
    window.frame()
    x = window.piece_x
    centre, radius = window.body.circles()[window.inputs.button(0, "right")]
    edge = (centre.x, centre.y - radius + 4)
    unlit = window.picture().getpixel(edge)
    window.post(pygame.MOUSEBUTTONDOWN, button=1, pos=centre)
    assert window.piece_x == x + 1 and window.picture().getpixel(edge) != unlit
    window.post(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
    assert not window.machine.hardware.pressed


def test_losing_focus_pauses_and_releases_keys(desk):
    window = desk()
    window.post(pygame.KEYDOWN, key=pygame.K_LEFT, scancode=pygame.KSCAN_LEFT)
    window.post(pygame.WINDOWFOCUSLOST)
    assert window.scene.title == "PAUSED" and not window.machine.hardware.pressed


def test_capture_keys(desk):
    window = desk()
    window.type("left space x f7 f7 f8 f5 f9")
    assert Image.open("bytecade-1.png").size == Image.open("bytecade-2.png").size == (320, 240)
    assert Image.open("bytecade-1.gif").n_frames > 2
    _, state = scenario.play_file(Path("bytecade-1.toml"), DESKTOP)
    assert state == end_state(window.scene.game)


def test_freeze_step_and_the_overlays(desk):
    window = desk()
    window.type("left f5")
    ticks = window.scene.game.ticks
    pictures = {window.picture().tobytes()}
    for key in ("f1", "f3", "f4"):
        window.type(key)
        pictures.add(window.picture().tobytes())
    window.type("f6 f6")
    assert len(pictures) == 4 and window.scene.game.ticks == ticks + 2
    assert (
        "at 31.25 MHz" in window._traffic.lines()[1]
        and " 0 tiles" not in window._traffic.lines()[1]
    )


def test_it_restarts_when_a_source_file_changes(desk, tmp_path, monkeypatch):
    shutil.copy(importer.code_py(), tmp_path / "code.py")
    monkeypatch.setattr("bytecade_sim.machine.code_py", lambda: tmp_path / "code.py")
    window = desk()
    machine = window.machine
    window.type("f10 " * 10)
    assert window.machine is machine
    os.utime(tmp_path / "code.py", (1, 1))
    window.type("f10 " * 10)
    assert window.machine is not machine and window.scene.game.ticks < 40


@pytest.mark.parametrize("driver", ["dummy", "nothing-of-the-kind"])
def test_music_reaches_the_mixer_if_there_is_one(desk, monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    window = desk()
    window.type("f10")
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == (driver == "dummy")


def test_the_save_is_a_file_in_the_data_folder(desk, tmp_path):
    desk().type("escape down down x")
    assert (tmp_path / "data/bytecade/desktop.sav").read_bytes().startswith(b"BCAD")


@pytest.mark.parametrize("options", ["", "[options]\nplayers = 2"])
def test_watch_shows_the_scenario_to_its_end(tmp_path, monkeypatch, capsys, options):
    path = tmp_path / "game.toml"
    path.write_text(
        f'game = "blocks"\ninput = "cw left*2 drop"\nstart = {{queue = ["L"]}}\n{options}'
    )
    watched = []
    monkeypatch.setattr(
        play, "_keep", lambda visit, request: watched.append(visit.machine.arcade.scene)
    )
    assert main(["run", str(path), "--watch"]) == 0
    state = end_state(watched[0].game)
    assert state == scenario.play_file(path, DESKTOP)[1] and '"tick": 8' in capsys.readouterr().out
    assert watched[0].setup.table is None


KEYS = 'layout = "letters"\n[player1]\nleft = ["j", "kp4"]\ndrop = "Enter"\n'


@pytest.mark.parametrize(
    "saved", [KEYS.encode(), KEYS.upper().replace("\n", " \r\n").encode("utf-16")]
)
def test_a_keys_file(tmp_path, saved):
    path = tmp_path / "config/bytecade/keys.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(saved)
    changed = {(0, "left"): ["j", "kp4"], (0, "drop"): ["return"]}
    assert keys.load("") == keys.load(str(path)) == keys.layout("letters") | changed


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('[player1]\nleft = "spcae"', "player1.left: unknown key 'spcae' .did you mean 'space'"),
        ('[player1]\nlft = "a"', "did you mean 'left'"),
        ('left = "a"', "expected one of layout, player1"),
        ("player1 = 3", "expected a table"),
        ("[player1]\nleft = a", "line 2"),
    ],
)
def test_a_wrong_keys_file_says_where(tmp_path, text, says):
    (tmp_path / "keys.toml").write_text(text)
    with pytest.raises(UserError, match="keys.toml: .*" + says):
        keys.load(str(tmp_path / "keys.toml"))
