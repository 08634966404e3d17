"""The real code.py on each virtual board."""

from dataclasses import replace
from importlib import import_module

import pytest

from bytecade import GAMES
from bytecade_firmware.profile import button
from bytecade_sim import blinka, pins
from bytecade_sim.hardware import Hardware
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools import boards
from support import Handheld

OWN_PROFILE = """
NAME = "Mine"
SIZE = (240, 240)
KEYS = (
    ("left", "SW_LEFT", "Left"), ("right", "SW_RIGHT", "Right"), ("up", "SW_UP", "Up"),
    ("down", "SW_DOWN", "Down"), ("a", "SW_X", "X"), ("b", "SW_Y", "Y"),
)
"""
PICOSYSTEM = MODELS["pimoroni_picosystem"]


def booted(model=PICOSYSTEM, profile=None, tmp_path=None, start=None):
    machine = Machine(model, start)
    if profile is not None:
        (tmp_path / "bytecade_board.py").write_text(profile)
        machine.importer.files["bytecade_board"] = tmp_path / "bytecade_board.py"
    machine.frame()
    return machine


def shows_an_error_page(machine):
    counts = sorted(machine.panel.image().getcolors())
    return len(counts) == 3 and counts[-1][1][0] > counts[-1][1][1] and counts[0][0] > 100


@pytest.mark.parametrize("board", boards.IDS)
def test_every_button_of_every_board_is_what_its_label_says(handheld, board):
    device = handheld(board, "snake")
    device.scene.pause = lambda: None
    for physical in device.hardware.model.buttons:
        device.hardware.set_button(physical, True)
        device.run(1)
        expected = [0] * 4
        expected[physical.seat] = button(physical.place)
        assert device.arcade.device.pads == expected
        first = device.button(physical.place, physical.seat)
        assert device.arcade.device.label(button(physical.place), physical.seat) == first.label
        device.hardware.set_button(physical, False)
        device.run(1)
    assert device.arcade.device.pads == [0] * 4 and not device.hardware.console


@pytest.mark.parametrize("board", boards.IDS)
def test_every_board_plays_every_game_upright_and_with_sound(handheld, board):
    model = MODELS[board]
    kinds = {b: (MODELS[b].size, boards.profile(b).has_memory_to_spare) for b in boards.IDS}
    twin = next(b for b in boards.IDS if kinds[b] == kinds[board] and not MODELS[b].hat)
    for game in set(GAMES) - set(boards.profile(board).without):
        device, reference = (handheld(name, game, demo=True) for name in (board, twin))
        tones = set()
        for _ in range(300):
            device.run(1)
            reference.run(1)
            tones.add(round(device.hardware.tone()[0]))
        assert device.panel.image().tobytes() == reference.panel.image().tobytes()
        assert len(device.panel.image().getcolors(999)) > 8
        assert len(tones) > 4 if model.speaker else tones == {0}
        assert max(tones) < 3000 and not device.hardware.console
    if model.battery[0]:
        assert abs(device.arcade.device.battery_millivolts() - 3900) < 10
    assert (device.arcade.device.open_link() is not None) == bool(model.uart)


@pytest.mark.parametrize("board", ["raspberry_pi_pico", "raspberry_pi_bonnet"])
def test_the_panel_model_agrees_with_adafruits_documented_arguments(tmp_path, board):
    hardware = Hardware(MODELS[board], tmp_path / "save", 1)
    clock, mosi, select, command = hardware.display_pins
    displayio = blinka.MODULES["displayio"]
    blinka.forget_displays()
    bus = blinka.MODULES["fourwire"].FourWire(
        pins.SPI(clock, mosi), command=command, chip_select=select
    )
    display = import_module("adafruit_st7789").ST7789(
        bus,
        width=240,
        height=240,
        rowstart=80,
        rotation=hardware.model.hat.rotation,
        auto_refresh=False,
    )
    palette = displayio.Palette(1)
    palette[0] = 0xFFFFFF
    display.root_group = displayio.Group()
    display.root_group.append(displayio.TileGrid(displayio.Bitmap(40, 8, 1), pixel_shader=palette))
    display.refresh()
    assert hardware.panel.image().getbbox() == (0, 0, 40, 8)


def test_the_stick_has_a_dead_zone_and_does_not_chatter(handheld):
    device = handheld("pygamer", "snake")
    seen = []
    for x in (32768, 45000, 50000, 45000, 40000, 10000):
        device.hardware.stick[0] = x
        device.run(1)
        seen.append(device.arcade.device.pads[0])
    assert seen == [0, 0, 2, 2, 0, 1]


def test_taps_shorter_than_a_frame_all_count(handheld):
    device = handheld("pybadge", "blocks")
    player = device.scene.game.players[0]
    x = player.x
    for down in (True, False) * 3:
        device.hardware.set_button(device.button("right"), down)
    device.run(7)
    assert player.x == x + 3


def test_a_full_queue_of_events_leaves_no_key_stuck(handheld):
    device = handheld("pybadge", "snake")
    device.hardware.set_button(device.button("up"), True)
    for down in (True, False) * 50:
        device.hardware.set_button(device.button("left"), down)
    device.hardware.set_button(device.button("up"), False)
    device.run(100)
    assert device.arcade.device.pads[0] == 0


@pytest.mark.parametrize("extra_ms", [0, 7, 90])
def test_speed_holds_through_slow_frames_and_the_tick_wrap(handheld, extra_ms):
    device = handheld("pimoroni_picosystem", "snake")
    while device.hardware.ms < 70_000:
        device.hardware.ms += extra_ms
        began = device.hardware.ms
        device.run(1)
    assert device.scene.game.ticks == began * 60 // 1000


@pytest.mark.parametrize(
    ("board", "presses"), [("meowbit_v121", "a+b"), ("pybadge", "c"), ("desktop", "c")]
)
def test_hold_with_two_buttons_or_one_of_its_own(handheld, board, presses):
    device = handheld(board, "blocks")
    player = device.scene.game.players[0]
    card = player.card
    device.press(presses)
    assert player.held_card == card and player.shape % 16 == 0


def test_pausing_with_the_chord_neither_turns_nor_holds(handheld):
    device = handheld("meowbit_v121", "blocks")
    player = device.scene.game.players[0]
    device.pause()
    device.press("b")
    assert (device.showing, player.held_card, player.shape % 16) == ("Session", 0, 0)


@pytest.mark.parametrize(
    ("options", "press", "turns", "pieces"),
    [({}, "a", 1, 0), ({}, "b", 3, 0), ({}, "up", 0, 1), ({"swap_turns": True}, "a", 3, 0),
     ({"up_drops": False}, "up", 1, 0), ({"up_drops": False}, "a", 0, 1)],
)  # fmt: skip
def test_button_layouts(handheld, options, press, turns, pieces):
    device = handheld("ugame22", "blocks", start={"queue": ["T"]}, **options)
    device.press(press)
    player = device.scene.game.players[0]
    assert (player.shape % 16 // 4, player.pieces) == (turns, pieces)


@pytest.mark.parametrize("board", ["pybadge", "raspberry_pi_pico"])
def test_an_exception_gets_a_page_a_traceback_and_silence(board):
    with Handheld(board, "blocks") as device:
        device.run(2)
        assert device.hardware.tone()[0] or not device.hardware.model.speaker
        device.scene.game.tick = lambda actions: 1 // 0
        device.frame()
        assert "ZeroDivisionError" in device.hardware.console[0]
        assert "Traceback" in device.hardware.console[0]
        assert shows_an_error_page(device) and device.hardware.tone() == (0, 0)


def test_the_error_page_works_without_the_engine():
    with Machine(PICOSYSTEM) as machine:
        del machine.importer.folders["bytecade"]
        machine.frame()
        assert "no module named 'bytecade'" in machine.hardware.console[0]
        assert shows_an_error_page(machine)


def test_an_unknown_board_is_told_so():
    with booted(replace(PICOSYSTEM, board_id="new_handheld")) as machine:
        assert machine.hardware.console[0].startswith("Bytecade: Unknown board 'new_handheld'")
        assert shows_an_error_page(machine)


def test_an_owners_profile_comes_first(tmp_path):
    with booted(profile=OWN_PROFILE, tmp_path=tmp_path) as machine:
        assert (machine.arcade.device.name, machine.arcade.device.label(16)) == ("Mine", "X")
    with booted(profile=OWN_PROFILE.replace('"b"', '"bee"'), tmp_path=tmp_path) as machine:
        assert "has a key 'bee'" in machine.hardware.console[0]


def test_missing_extras_never_stop_play(tmp_path):
    extras = 'SPEAKER = ("dac", "AUDIO")\nBATTERY = ("SW_X", 2)\nLINK = ("TX", "NONE")\n'
    with booted(profile=OWN_PROFILE + extras, tmp_path=tmp_path) as machine:
        assert machine.arcade.device.open_link() is None
        assert len(machine.hardware.console) == 3 and not machine.hardware.errors
        assert type(machine.arcade.scene).__name__ == "Launcher"


def test_the_thumbys_speaker_cannot_have_pwm(tmp_path):
    text = OWN_PROFILE.replace("SW_X", "SW_A").replace("SW_Y", "SW_B").replace("SW_", "BUTTON_")
    text = text.replace("240", "128") + 'SPEAKER = ("pwm", "SPEAKER")'
    with booted(MODELS["tinycircuits_thumby_color"], text, tmp_path) as machine:
        assert "in use" in machine.hardware.console[0]
