"""The parts of `bench --firmware` that need no firmware."""

import struct

import pytest

from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import cli
from bytecade_tools.bench import firmware, least_heap, screens
from bytecade_tools.bench.emulator import BoardError, Emulator
from bytecade_tools.bench.full_save import full_save
from bytecade_tools.bench.presses import Presses

SAMD51, RP2040 = 0x4000, 0x10000000
PLACES = {"left", "right", "up", "down", "a", "b", "menu"}
KB = 1024


def uf2(name, address=SAMD51, version="10.2.1"):
    """The banner lies across two blocks, as it may in a real image."""
    banner = f"Adafruit CircuitPython {version} on 2026-05-13; {name} with chip\0".encode()
    program = (bytes(230) + banner).ljust(768, b"\0")
    return b"".join(
        struct.pack("<8s6I", b"UF2\nWQ]\x9e", 0, address + 256 * n, 256, n, 3, 0)
        + program[256 * n : 256 * n + 256].ljust(480, b"\0")
        for n in range(3)
    )


@pytest.mark.parametrize(
    ("name", "address", "board_id", "chip"),
    [
        ("Adafruit Pybadge", SAMD51, "pybadge", "samd51"),
        ("Adafruit PyGamer", SAMD51, "pygamer", "samd51"),
        ("Seeeduino Wio Terminal", SAMD51, "seeeduino_wio_terminal", "samd51"),
        ("Pimoroni PicoSystem", RP2040, "pimoroni_picosystem", "rp2040"),
    ],
)
def test_the_board_is_recognised_from_its_image(tmp_path, name, address, board_id, chip):
    (tmp_path / "f.uf2").write_bytes(uf2(name, address, "9.2.9"))
    found = firmware.read(tmp_path / "f.uf2")
    assert (found.board_id, found.chip, found.version) == (board_id, chip, "9.2.9")
    assert min(found.blocks) == address and board_id in MODELS


REFUSED = {
    "for the Raspberry Pi Pico, which is not emulated": uf2("Raspberry Pi Pico", RP2040),
    "for the Adafruit Pybadge AirLift, which": uf2("Adafruit Pybadge AirLift"),
    "CircuitPython 8.2.10, and Bytecade needs 9": uf2("Adafruit Pybadge", version="8.2.10"),
    "does not fit": uf2("Adafruit Pybadge", RP2040),
    "does not say that it is CircuitPython": uf2("x").replace(b"Adafruit", b"Somebody"),
    "cut short": uf2("Adafruit Pybadge")[:1024],
    "is cut short": uf2("Adafruit Pybadge")[:20],
    "damaged at byte 512": uf2("x")[:512] + bytes(1024),
    "not a UF2": b"",
}


@pytest.mark.parametrize("why", REFUSED)
def test_any_other_image_is_refused_before_anything_runs(tmp_path, capsys, why):
    (tmp_path / "f.uf2").write_bytes(REFUSED[why])
    assert cli.main(["bench", "--firmware", str(tmp_path / "f.uf2")]) == 1
    out, error = capsys.readouterr()
    assert not out and why in error and "PyBadge, PyGamer, Wio Terminal or PicoSystem" in error


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--tour", "go with --firmware"),
        ("--firmware F --free 120", "go with --sitting"),
        ("--firmware F --sitting 0", "at least one second"),
        ("--firmware F --sitting 9 --only pit", "full save"),
        ("--firmware F --least-heap --only chess", "snake"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(tmp_path, monkeypatch, capsys, flags, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "F").write_bytes(uf2("Adafruit Pybadge"))
    assert cli.main(["bench", *flags.split()]) == 1
    assert why in capsys.readouterr().err


class Console(Emulator):
    """A board that only prints, a byte each millisecond."""

    ms = 0
    nvm = drive = boot = inherit = receive = _after = _hold = _read_ram = _write_ram = None

    def __init__(self, text):
        super().__init__(MODELS["pybadge"])
        self.text = text

    def _step(self):
        self._print(self.text[self.ms : self.ms + 1])
        self.ms += 1


@pytest.mark.parametrize(
    "fault",
    [
        "Traceback (most recent call last):\r\nMemoryError: allocating 8193 bytes",
        "Bytecade ran out of memory in Pit",
        "Bytecade: no profile for this board",
        "Code done running.",
    ],
)
def test_a_fault_on_the_console_stops_the_run_with_its_words(fault):
    console = Console(b"fine\r\n\x1b]0;code.py | 10.2.1\x1b\\" + fault.encode() + b"\r\n")
    console.run(10)
    assert [line.text for line in console.lines] == ["fine"]
    with pytest.raises(BoardError) as error:
        console.run(500)
    assert isinstance(error.value, UserError) and " ".join(fault.split()) in str(error.value)


def moves(seed, kind, count):
    presses = Presses(seed, PLACES)
    return [[press.places for press in presses.move(kind, kind)] for _ in range(count)]


@pytest.mark.parametrize("kind", ["Launcher", "Session", "Dialog"])
def test_presses_follow_the_seed_and_use_only_the_boards_buttons(kind):
    assert moves(1, kind, 30) == moves(1, kind, 30) != moves(2, kind, 30)
    used = {places for move in moves(1, kind, 30) for places in move}
    assert used <= PLACES | {"a+b", ""}


@pytest.mark.parametrize("seed", range(3))
def test_every_row_of_a_menu_is_tried_before_any_is_tried_again(seed):
    tried = moves(seed, "Dialog", 8)
    assert all(["down"] * rows + ["a"] in tried for rows in range(5)) and ["b"] in tried


def test_a_game_is_paused_both_ways_and_played_to_its_end():
    tried = moves(1, "Session", 5)
    assert {"menu", "a+b"} <= {move[-2] for move in tried}
    assert any(len(move) > 100 and not {"menu", "a+b"} & set(move) for move in tried)


@pytest.mark.parametrize(
    ("enough", "failing", "expected"),
    [(90, (), 90), (90, (94,), 96), (80, (88, 114), 80), (140, (), 140), (150, (), None)],
)
def test_the_least_heap_has_working_sizes_above_it(enough, failing, expected):
    found = least_heap.least(
        lambda free: free >= enough * KB and free // KB not in failing, 141 * KB
    )
    assert found == (expected and expected * KB)


def test_the_screens_are_found_in_the_source():
    source = """
class Menu:
    def tick(self): ...
    def draw(self): ...
class Dialog(Menu):
    def __init__(self, arcade, title, text): ...
class Lobby(Dialog):
    def __init__(self, arcade):
        super().__init__(arcade, "LINK", "words")
def notice(arcade, text, title):
    Dialog(arcade, "PAUSED", "words")
    arcade.open(notice, "words", "SORRY")
    arcade.open(Lobby)
"""
    assert screens.in_source([source]) == ({"Dialog", "Lobby"}, {"LINK", "PAUSED", "SORRY"})
    assert {"Launcher", "Session", "Pages"} <= set(screens.not_reached([]))


def test_the_full_save_opens_with_no_notice(handheld):
    save = full_save("pybadge")
    assert 3800 < len(save) <= 3877
    device = handheld("pybadge")
    device.hardware.nvm.data[: len(save)] = save
    device.arcade.start()
    device.run(1)
    device.pick("CONTINUE BLOCKS")
    assert device.scene.game.seats == 4


@pytest.mark.parametrize("mended", [False, True])
def test_the_rp2040_wakes_for_an_interrupt_that_came_just_before_it_slept(mended):
    rp2040 = pytest.importorskip("bytecade_tools.bench.chips.rp2040", exc_type=ImportError)
    simulator = rp2040.Simulator()
    core = simulator.rp2040.core
    if mended:
        rp2040.end_missed_sleeps(simulator)
    core.enabled_interrupts, core.pm = 1, True
    core.set_interrupt(0, True)
    core.waiting = True
    simulator.clock.tick(1e6)
    assert core.waiting != mended
