"""The real code.py on each virtual board."""

import errno
import os
from dataclasses import replace
from importlib import import_module

import pytest
from PIL import Image

from bytecade import GAMES, TICKS_PER_SECOND
from bytecade.screen import Screen
from bytecade.text import Pen
from bytecade_firmware.profile import button
from bytecade_firmware.save_file import SaveFile
from bytecade_sim import blinka
from bytecade_sim.hardware import Hardware
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.panel import Panel
from bytecade_sim.spi import SPI
from bytecade_tools import boards
from bytecade_tools.compiler import compile_module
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
SPRIG = MODELS["hack_club_sprig"]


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


def plain_board(board, game, tmp_path):
    """The simplest wiring there is, with the size and button names of this board's model."""
    model = MODELS[board]
    keys = {b.place: (b.place, f"P1_{b.place.upper()}", b.label) for b in reversed(model.buttons)}
    spare = boards.profile(board).has_memory_to_spare
    profile = f"NAME = 'Plain'\nSIZE = {model.size}\nKEYS = {tuple(keys.values())}\n"
    profile += f"MEMORY_TO_SPARE = {spare}\n"

    def start(arcade):
        arcade.seed = 1
        arcade.start(game, True)

    return booted(replace(MODELS["desktop"], size=model.size), profile, tmp_path, start)


@pytest.mark.parametrize("board", boards.IDS)
def test_a_test_card_is_seen_upright_whole_and_in_its_colours(handheld, board):
    device = handheld(board)
    specs, send = device.arcade.device.specs, device.arcade.device.send
    screen = Screen(specs.width, specs.height, send)
    screen.fill(0, 0, specs.width, specs.height, 0x0000FF)
    screen.fill(1, 2, 40, 8, 0xFF0000)
    screen.fill(specs.width - 3, specs.height - 9, 3, 9, 0x00FF00)
    width, height = MODELS[board].size
    expected = Image.new("RGB", (width, height), "blue")
    expected.paste("red", (1, 2, 41, 10))
    expected.paste("lime", (width - 3, height - 9, width, height))
    assert device.panel.image().tobytes() == expected.tobytes()
    assert device.brightness() > 0.5


@pytest.mark.parametrize("board", boards.IDS)
def test_every_board_plays_every_game_upright_and_with_sound(handheld, board, tmp_path):
    model = MODELS[board]
    for game in set(GAMES) - set(boards.profile(board).without):
        device = handheld(board, game, demo=True)
        first = device.panel.image().tobytes()
        tones = set()
        with plain_board(board, game, tmp_path) as reference:
            for _ in range(300):
                device.run(1)
                reference.frame()
                tones.add(round(device.hardware.tone()[0]))
            assert first != device.panel.image().tobytes() == reference.panel.image().tobytes()
        assert len(device.panel.image().getcolors(999)) > 8
        assert len(tones) > 4 if model.speaker else tones == {0}
        assert max(tones) < 3000 and not device.hardware.console
    if model.battery[0]:
        assert abs(device.arcade.device.battery_millivolts() - 3900) < 10
    assert (device.arcade.device.open_link() is not None) == bool(model.uart)


@pytest.mark.parametrize(
    ("board", "lights"),
    [("pybadge", [0.1, 0.8, 0]), ("seeeduino_wio_terminal", [1, 1, 0]), ("ugame22", [1, 1, 1])],
)
def test_a_backlight_is_dark_only_when_it_is_meant_to_be(handheld, board, lights):
    device = handheld(board)
    for percent, light in zip((10, 80, 0), lights):
        device.arcade.device.set_brightness(percent)
        assert device.brightness() == light


@pytest.mark.parametrize("board", boards.IDS)
def test_brightness_is_offered_only_where_it_works(board):
    assert boards.profile(board).has_backlight == (MODELS[board].backlight == "dims")


@pytest.mark.parametrize("board", [b for b in boards.IDS if len(MODELS[b].speaker) == 3])
def test_an_i2s_buffer_is_shorter_than_the_shortest_note(handheld, board):
    device = handheld(board)
    hardware = device.hardware
    device.arcade.device.speaker.play(440, 0)
    assert hardware.model.audio_buffer / hardware.voice.source.sample_rate <= 1 / TICKS_PER_SECOND


def test_a_full_disk_keeps_the_old_save_and_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "saves").mkdir()
    nvm = SaveFile(str(tmp_path / "saves/mine"))
    nvm[0:3] = b"old"
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError) as refusal:
        nvm[0:3] = b"new"
    assert refusal.value.strerror == os.strerror(errno.ENOSPC)
    assert nvm[0:3] == b"old" and os.listdir(tmp_path / "saves") == ["mine"]


@pytest.mark.parametrize("board", ["raspberry_pi_pico", "raspberry_pi_bonnet"])
def test_the_panel_model_agrees_with_adafruits_documented_arguments(tmp_path, board):
    hardware = Hardware(MODELS[board], tmp_path / "save", 1)
    clock, mosi, select, command = hardware.display_pins
    displayio = blinka.MODULES["displayio"]
    blinka.forget_displays()
    bus = blinka.MODULES["fourwire"].FourWire(
        SPI(clock, mosi), command=command, chip_select=None if select.in_use else select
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


@pytest.mark.parametrize("board", ["pybadge", "raspberry_pi_bonnet"])
def test_a_full_queue_of_events_leaves_no_key_stuck_or_dead(handheld, board):
    device = handheld(board, "snake")
    device.hardware.set_button(device.button("up"), True)
    for down in (True, False) * 50:
        device.hardware.set_button(device.button("left"), down)
    device.hardware.set_button(device.button("up"), False)
    device.run(100)
    assert device.arcade.device.pads[0] == 0
    device.hardware.set_button(device.button("down"), True)
    device.run(1)
    assert device.arcade.device.pads[0] == button("down")


@pytest.mark.parametrize("extra_ms", [0, 7, 90])
def test_speed_holds_through_slow_frames_and_the_tick_wrap(handheld, extra_ms):
    device = handheld("pimoroni_picosystem", "snake", mice=0)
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


def stopped(model, error):
    """A board whose firmware has opened its devices, and then met this."""

    def start(arcade):
        raise error

    return booted(model, start=start)


def test_the_error_page_is_upright_on_a_turned_display():
    error = ValueError("which way up")
    with stopped(MODELS["pybadge"], error) as plain, stopped(SPRIG, error) as turned:
        assert shows_an_error_page(turned)
        assert turned.panel.image().tobytes() == plain.panel.image().tobytes()
        assert turned.hardware.voice.source is None


def test_a_turned_display_is_handed_back_as_it_was_found():
    """Ctrl-C and a reload also end the program with something that is not an Exception."""
    with booted(SPRIG) as machine:
        assert machine.panel.madctl != SPRIG.turn.madctl
    assert machine.panel.madctl == SPRIG.turn.madctl


@pytest.mark.parametrize("board", ["pybadge", "hack_club_sprig"])
def test_the_error_page_needs_no_terminalio(board):
    model = replace(MODELS[board], modules=MODELS[board].modules.replace("terminalio", ""))
    with stopped(model, MemoryError("メモリ " + "x" * 2000)) as machine:
        assert shows_an_error_page(machine) and len(machine.hardware.errors) == 1
        seen = machine.panel.image()
    words = Panel(model.size)

    def send(command, data):
        words.command(command)
        words.data(bytes(data))

    Pen(Screen(*model.size, send), 1, 0xFFFFFF, 0x301018, True).write(3, 15, b"MEMORYERROR: ???")
    box = words.image().getbbox()
    assert seen.crop(box).tobytes() == words.image().crop(box).tobytes()


def test_another_mpy_format_is_explained_before_any_is_imported():
    assert compile_module("", "empty")[1] == PICOSYSTEM.mpy_version
    with booted(replace(PICOSYSTEM, mpy_version=7)) as machine:
        assert "CircuitPython 10" in machine.hardware.console[0] and machine.running
        assert not [name for name in machine.importer.modules if name != "bytecade_start"]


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
